(define (problem workshop-training-1)
  (:domain workshop)
  (:objects
    good1 good2 good3 - good
    tool1 - tool)
  (:init
    (bench-free) (made-with good3 tool1) (raw good1) (raw good2) (recipe good3 good1 good2) (stocked good2))
  (:goal (and
    (stocked good3))))
