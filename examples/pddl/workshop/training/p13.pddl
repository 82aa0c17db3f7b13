(define (problem workshop-training-13)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 good9 - good
    tool1 tool2 - tool)
  (:init
    (made-with good1 tool2) (made-with good3 tool2) (made-with good6 tool1) (made-with good8 tool1)
    (made-with good9 tool2) (mounted tool1) (raw good2) (raw good4) (raw good5) (raw good7)
    (recipe good1 good8 good6) (recipe good3 good8 good7) (recipe good6 good7 good4) (recipe good8 good9 good2)
    (recipe good9 good4 good5) (stocked good4))
  (:goal (and
    (stocked good1) (stocked good3) (stocked good6))))
