(define (problem workshop-training-2)
  (:domain workshop)
  (:objects
    good1 good2 good3 - good
    tool1 tool2 - tool)
  (:init
    (bench-free) (made-with good1 tool1) (raw good2) (raw good3) (recipe good1 good3 good2))
  (:goal (and
    (stocked good1))))
