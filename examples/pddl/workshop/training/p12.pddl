(define (problem workshop-training-12)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 good9 - good
    tool1 tool2 tool3 - tool)
  (:init
    (made-with good1 tool1) (made-with good3 tool3) (made-with good6 tool3) (made-with good7 tool2)
    (made-with good8 tool2) (mounted tool2) (raw good2) (raw good4) (raw good5) (raw good9)
    (recipe good1 good4 good7) (recipe good3 good5 good6) (recipe good6 good1 good4) (recipe good7 good4 good8)
    (recipe good8 good4 good5) (stocked good7) (stocked good9))
  (:goal (and
    (stocked good3) (stocked good6))))
