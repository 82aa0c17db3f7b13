(define (problem workshop-training-14)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 good9 good10 good11 - good
    tool1 tool2 tool3 - tool)
  (:init
    (bench-free) (made-with good5 tool1) (made-with good6 tool2) (made-with good7 tool1) (made-with good8 tool3)
    (made-with good9 tool2) (made-with good11 tool3) (raw good1) (raw good2) (raw good3) (raw good4) (raw good10)
    (recipe good5 good6 good7) (recipe good6 good2 good1) (recipe good7 good3 good4) (recipe good8 good6 good5)
    (recipe good9 good6 good7) (recipe good11 good4 good9) (stocked good3))
  (:goal (and
    (stocked good5) (stocked good11))))
