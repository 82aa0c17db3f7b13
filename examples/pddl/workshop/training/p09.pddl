(define (problem workshop-training-9)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 - good
    tool1 tool2 - tool)
  (:init
    (made-with good2 tool2) (made-with good4 tool2) (made-with good5 tool1) (made-with good7 tool1) (mounted tool2)
    (raw good1) (raw good3) (raw good6) (recipe good2 good5 good4) (recipe good4 good6 good1)
    (recipe good5 good1 good6) (recipe good7 good3 good4) (stocked good1))
  (:goal (and
    (stocked good7))))
