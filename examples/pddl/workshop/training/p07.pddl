(define (problem workshop-training-7)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 - good
    tool1 tool2 - tool)
  (:init
    (made-with good1 tool2) (made-with good2 tool2) (made-with good6 tool2) (mounted tool1) (raw good3) (raw good4)
    (raw good5) (recipe good1 good5 good4) (recipe good2 good3 good5) (recipe good6 good4 good3))
  (:goal (and
    (stocked good1) (stocked good6))))
