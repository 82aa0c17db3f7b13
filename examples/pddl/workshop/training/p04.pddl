(define (problem workshop-training-4)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 - good
    tool1 tool2 - tool)
  (:init
    (bench-free) (made-with good1 tool2) (made-with good4 tool2) (raw good2) (raw good3) (raw good5)
    (recipe good1 good5 good3) (recipe good4 good1 good5) (stocked good2) (stocked good5))
  (:goal (and
    (stocked good4))))
