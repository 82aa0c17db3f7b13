(define (problem workshop-training-8)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 - good
    tool1 tool2 - tool)
  (:init
    (bench-free) (made-with good1 tool2) (made-with good3 tool2) (made-with good4 tool2) (raw good2) (raw good5)
    (raw good6) (raw good7) (recipe good1 good2 good5) (recipe good3 good2 good5) (recipe good4 good3 good1))
  (:goal (and
    (stocked good1) (stocked good4))))
