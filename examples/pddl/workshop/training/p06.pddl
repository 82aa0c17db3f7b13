(define (problem workshop-training-6)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 - good
    tool1 tool2 - tool)
  (:init
    (made-with good1 tool1) (made-with good3 tool1) (made-with good4 tool2) (mounted tool2) (raw good2) (raw good5)
    (raw good6) (recipe good1 good4 good6) (recipe good3 good4 good6) (recipe good4 good6 good2) (stocked good3))
  (:goal (and
    (stocked good1))))
