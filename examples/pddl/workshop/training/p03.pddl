(define (problem workshop-training-3)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 - good
    tool1 - tool)
  (:init
    (made-with good2 tool1) (made-with good4 tool1) (mounted tool1) (raw good1) (raw good3)
    (recipe good2 good1 good3) (recipe good4 good2 good1))
  (:goal (and
    (stocked good4))))
