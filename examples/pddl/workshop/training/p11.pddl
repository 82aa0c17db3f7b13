(define (problem workshop-training-11)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 - good
    tool1 tool2 - tool)
  (:init
    (bench-free) (made-with good1 tool1) (made-with good2 tool2) (made-with good4 tool1) (made-with good7 tool2)
    (raw good3) (raw good5) (raw good6) (raw good8) (recipe good1 good2 good7) (recipe good2 good3 good5)
    (recipe good4 good2 good1) (recipe good7 good2 good8))
  (:goal (and
    (stocked good1) (stocked good4) (stocked good7))))
