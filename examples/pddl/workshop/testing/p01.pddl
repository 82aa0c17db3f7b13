(define (problem workshop-testing-1)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 good9 good10 good11 good12 good13 good14 good15 good16 good17
    good18 good19 good20 good21 good22 good23 good24 good25 good26 good27 good28 - good
    tool1 tool2 tool3 tool4 - tool)
  (:init
    (bench-free) (made-with good2 tool4) (made-with good3 tool4) (made-with good4 tool1) (made-with good5 tool1)
    (made-with good7 tool2) (made-with good8 tool3) (made-with good9 tool3) (made-with good10 tool3)
    (made-with good12 tool4) (made-with good13 tool4) (made-with good15 tool4) (made-with good17 tool2)
    (made-with good18 tool3) (made-with good19 tool2) (made-with good20 tool3) (made-with good21 tool4)
    (made-with good23 tool2) (made-with good25 tool1) (made-with good26 tool1) (made-with good28 tool1) (raw good1)
    (raw good6) (raw good11) (raw good14) (raw good16) (raw good22) (raw good24) (raw good27)
    (recipe good8 good11 good1) (recipe good13 good10 good2) (recipe good18 good22 good8)
    (recipe good2 good16 good12) (recipe good20 good1 good23) (recipe good25 good4 good26)
    (recipe good26 good16 good4) (recipe good28 good13 good1) (recipe good3 good23 good14)
    (recipe good4 good19 good16) (recipe good5 good12 good13) (recipe good7 good19 good22)
    (recipe good9 good19 good25) (recipe good10 good11 good19) (recipe good12 good22 good24)
    (recipe good15 good28 good18) (recipe good17 good26 good11) (recipe good19 good16 good14)
    (recipe good21 good22 good16) (recipe good23 good13 good15) (stocked good2) (stocked good3) (stocked good4)
    (stocked good17) (stocked good26))
  (:goal (and
    (stocked good2) (stocked good4) (stocked good7) (stocked good13) (stocked good17) (stocked good25))))
