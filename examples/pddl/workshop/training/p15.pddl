(define (problem workshop-training-15)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 good9 good10 good11 - good
    tool1 tool2 tool3 - tool)
  (:init
    (made-with good1 tool1) (made-with good4 tool1) (made-with good6 tool1) (made-with good8 tool2)
    (made-with good10 tool2) (made-with good11 tool1) (mounted tool2) (raw good2) (raw good3) (raw good5)
    (raw good7) (raw good9) (recipe good4 good6 good7) (recipe good10 good9 good3) (recipe good11 good2 good3)
    (recipe good6 good11 good1) (recipe good1 good11 good10) (recipe good8 good11 good10) (stocked good8)
    (stocked good11))
  (:goal (and
    (stocked good4) (stocked good10) (stocked good11))))
