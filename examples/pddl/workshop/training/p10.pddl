(define (problem workshop-training-10)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 - good
    tool1 tool2 tool3 - tool)
  (:init
    (bench-free) (made-with good1 tool2) (made-with good2 tool3) (made-with good4 tool1) (made-with good7 tool2)
    (raw good3) (raw good5) (raw good6) (recipe good1 good3 good6) (recipe good2 good3 good7)
    (recipe good4 good7 good5) (recipe good7 good5 good6) (stocked good3))
  (:goal (and
    (stocked good1) (stocked good2))))
