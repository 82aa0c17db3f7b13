(define (problem workshop-testing-2)
  (:domain workshop)
  (:objects
    good1 good2 good3 good4 good5 good6 good7 good8 good9 good10 good11 good12 good13 good14 good15 good16 good17
    good18 good19 good20 good21 good22 good23 good24 good25 good26 good27 good28 good29 good30 good31 good32 good33
    good34 good35 good36 good37 good38 good39 good40 good41 good42 good43 good44 good45 good46 good47 good48 good49
    good50 good51 good52 - good
    tool1 tool2 tool3 tool4 tool5 - tool)
  (:init
    (bench-free) (made-with good1 tool2) (made-with good2 tool3) (made-with good3 tool3) (made-with good4 tool2)
    (made-with good5 tool3) (made-with good6 tool3) (made-with good9 tool4) (made-with good11 tool2)
    (made-with good12 tool5) (made-with good13 tool5) (made-with good15 tool2) (made-with good16 tool3)
    (made-with good17 tool2) (made-with good19 tool4) (made-with good20 tool1) (made-with good21 tool5)
    (made-with good22 tool1) (made-with good23 tool2) (made-with good24 tool3) (made-with good25 tool1)
    (made-with good26 tool4) (made-with good27 tool4) (made-with good28 tool5) (made-with good31 tool2)
    (made-with good33 tool3) (made-with good35 tool2) (made-with good36 tool5) (made-with good37 tool3)
    (made-with good38 tool2) (made-with good39 tool4) (made-with good40 tool2) (made-with good41 tool2)
    (made-with good42 tool3) (made-with good43 tool5) (made-with good44 tool2) (made-with good47 tool2)
    (made-with good48 tool2) (made-with good49 tool2) (made-with good50 tool4) (made-with good51 tool5) (raw good7)
    (raw good8) (raw good10) (raw good14) (raw good18) (raw good29) (raw good30) (raw good32) (raw good34)
    (raw good45) (raw good46) (raw good52) (recipe good5 good7 good8) (recipe good1 good48 good9)
    (recipe good16 good1 good5) (recipe good9 good43 good6) (recipe good12 good23 good8)
    (recipe good13 good3 good22) (recipe good2 good22 good39) (recipe good21 good38 good8)
    (recipe good22 good27 good1) (recipe good3 good20 good24) (recipe good4 good52 good44)
    (recipe good42 good9 good14) (recipe good44 good48 good7) (recipe good48 good9 good18)
    (recipe good49 good7 good45) (recipe good51 good17 good1) (recipe good6 good14 good30)
    (recipe good11 good23 good34) (recipe good15 good40 good21) (recipe good17 good10 good33)
    (recipe good19 good43 good21) (recipe good20 good43 good14) (recipe good23 good20 good46)
    (recipe good24 good42 good22) (recipe good25 good27 good16) (recipe good26 good34 good31)
    (recipe good27 good52 good30) (recipe good28 good30 good27) (recipe good31 good52 good22)
    (recipe good33 good21 good42) (recipe good35 good30 good22) (recipe good36 good28 good41)
    (recipe good37 good51 good38) (recipe good38 good22 good28) (recipe good39 good24 good12)
    (recipe good40 good32 good41) (recipe good41 good49 good19) (recipe good43 good46 good34)
    (recipe good47 good35 good18) (recipe good50 good39 good21) (stocked good15) (stocked good16) (stocked good23)
    (stocked good29) (stocked good34) (stocked good37) (stocked good38) (stocked good40) (stocked good41)
    (stocked good42) (stocked good50) (stocked good51))
  (:goal (and
    (stocked good2) (stocked good5) (stocked good6) (stocked good15) (stocked good20) (stocked good23)
    (stocked good31) (stocked good37) (stocked good42) (stocked good47) (stocked good49) (stocked good51))))
