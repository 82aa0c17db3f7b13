(define (problem workshop-training-5)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 - good
    tool1 tool2 - tool)
  (:init
    (made-with good1 tool1) (made-with good4 tool1) (mounted tool2) (raw good2) (raw good3)
    (recipe good1 good2 good3) (recipe good4 good1 good3) (stocked good1) (stocked good3))
  (:goal (and
    (stocked good1) (stocked good4))))
