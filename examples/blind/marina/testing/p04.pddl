(define (problem marina-testing-4) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 boat5 boat6 boat7 boat8 boat9 boat10 boat11 boat12 boat13 boat14 boat15 boat16 boat17
    boat18 boat19 boat20 boat21 boat22 boat23 boat24 boat25 boat26 boat27 boat28 boat29 boat30 boat31 boat32 boat33
    boat34 boat35 boat36 boat37 boat38 boat39 boat40 boat41 boat42 boat43 boat44 boat45 boat46 boat47 boat48 boat49
    boat50 boat51 boat52 boat53 boat54 boat55 boat56 boat57 boat58 boat59 boat60 - boat
    berth1 berth2 berth3 berth4 berth5 berth6 berth7 berth8 berth9 berth10 berth11 berth12 berth13 berth14 berth15
    berth16 berth17 berth18 berth19 berth20 berth21 berth22 berth23 berth24 berth25 berth26 berth27 berth28 berth29
    berth30 berth31 berth32 berth33 berth34 berth35 berth36 berth37 berth38 berth39 berth40 berth41 berth42 berth43
    berth44 berth45 berth46 berth47 berth48 berth49 berth50 berth51 berth52 berth53 berth54 berth55 berth56 berth57
    berth58 berth59 berth60 berth61 berth62 berth63 berth64 berth65 berth66 berth67 berth68 berth69 berth70 berth71
    berth72 - berth)
  (:init
    (tug-idle) (berthed boat1 berth25) (berthed boat2 berth49) (berthed boat3 berth27) (berthed boat4 berth57)
    (berthed boat5 berth5) (berthed boat6 berth23) (berthed boat7 berth2) (berthed boat8 berth54)
    (berthed boat9 berth47) (berthed boat10 berth36) (berthed boat11 berth28) (berthed boat12 berth60)
    (berthed boat13 berth70) (berthed boat14 berth46) (berthed boat15 berth44) (berthed boat16 berth42)
    (berthed boat17 berth8) (berthed boat18 berth39) (berthed boat19 berth62) (berthed boat20 berth52)
    (berthed boat21 berth20) (berthed boat22 berth4) (berthed boat23 berth32) (berthed boat24 berth12)
    (berthed boat25 berth14) (berthed boat26 berth67) (berthed boat27 berth40) (berthed boat28 berth37)
    (berthed boat29 berth59) (berthed boat30 berth53) (berthed boat31 berth38) (berthed boat32 berth1)
    (berthed boat33 berth41) (berthed boat34 berth7) (berthed boat35 berth17) (berthed boat36 berth22)
    (berthed boat37 berth26) (berthed boat38 berth61) (berthed boat39 berth45) (berthed boat40 berth33)
    (berthed boat41 berth43) (berthed boat42 berth15) (berthed boat43 berth51) (berthed boat44 berth69)
    (berthed boat45 berth50) (berthed boat46 berth34) (berthed boat47 berth6) (berthed boat48 berth58)
    (berthed boat49 berth10) (berthed boat50 berth64) (berthed boat51 berth3) (berthed boat52 berth66)
    (berthed boat53 berth18) (berthed boat54 berth55) (berthed boat55 berth11) (berthed boat56 berth68)
    (berthed boat57 berth9) (berthed boat58 berth35) (berthed boat59 berth19) (berthed boat60 berth71)
    (adrift boat1) (tied boat2) (tied boat3) (tied boat4) (tied boat5) (tied boat6) (tied boat7) (tied boat8)
    (tied boat9) (tied boat10) (tied boat11) (adrift boat12) (tied boat13) (tied boat14) (tied boat15) (tied boat16)
    (adrift boat17) (tied boat18) (tied boat19) (tied boat20) (tied boat21) (tied boat22) (tied boat23)
    (tied boat24) (adrift boat25) (tied boat26) (tied boat27) (tied boat28) (adrift boat29) (tied boat30)
    (tied boat31) (adrift boat32) (tied boat33) (tied boat34) (tied boat35) (tied boat36) (tied boat37)
    (adrift boat38) (tied boat39) (tied boat40) (adrift boat41) (tied boat42) (tied boat43) (adrift boat44)
    (adrift boat45) (tied boat46) (tied boat47) (tied boat48) (tied boat49) (tied boat50) (tied boat51)
    (tied boat52) (tied boat53) (tied boat54) (tied boat55) (tied boat56) (adrift boat57) (tied boat58)
    (adrift boat59) (tied boat60) (vacant berth13) (vacant berth16) (vacant berth21) (vacant berth24)
    (vacant berth29) (vacant berth30) (vacant berth31) (vacant berth48) (vacant berth56) (vacant berth63)
    (vacant berth65) (vacant berth72))
  (:goal (and
    (berthed boat1 berth21) (berthed boat2 berth64) (berthed boat3 berth15) (berthed boat4 berth67)
    (berthed boat5 berth22) (berthed boat6 berth24) (berthed boat7 berth60) (berthed boat8 berth32)
    (berthed boat9 berth33) (berthed boat10 berth27) (berthed boat11 berth61) (berthed boat12 berth40)
    (berthed boat13 berth52) (berthed boat14 berth65) (berthed boat15 berth66) (berthed boat16 berth9)
    (berthed boat17 berth35) (berthed boat18 berth13) (berthed boat19 berth3) (berthed boat20 berth57)
    (berthed boat21 berth59) (berthed boat22 berth71) (berthed boat23 berth2) (berthed boat24 berth49)
    (berthed boat25 berth50) (berthed boat26 berth45) (berthed boat27 berth63) (berthed boat28 berth19)
    (berthed boat29 berth10) (berthed boat30 berth23) (berthed boat31 berth5) (berthed boat32 berth70)
    (berthed boat33 berth29) (berthed boat34 berth36) (berthed boat35 berth6) (berthed boat36 berth54)
    (berthed boat37 berth68) (berthed boat38 berth44) (berthed boat39 berth12) (berthed boat40 berth25)
    (berthed boat41 berth34) (berthed boat42 berth8) (berthed boat43 berth31) (berthed boat44 berth43)
    (berthed boat45 berth39) (berthed boat46 berth11) (berthed boat47 berth17) (berthed boat48 berth30)
    (berthed boat49 berth7) (berthed boat50 berth69) (berthed boat51 berth1) (berthed boat52 berth72)
    (berthed boat53 berth56) (berthed boat54 berth14) (berthed boat55 berth47) (berthed boat56 berth46)
    (berthed boat57 berth26) (berthed boat58 berth41) (berthed boat59 berth4) (berthed boat60 berth20) (tied boat1)
    (tied boat2) (tied boat3) (tied boat4) (tied boat5) (tied boat6) (tied boat7) (tied boat8) (tied boat9)
    (tied boat10) (tied boat11) (tied boat12) (tied boat13) (tied boat14) (tied boat15) (tied boat16) (tied boat17)
    (tied boat18) (tied boat19) (tied boat20) (tied boat21) (tied boat22) (tied boat23) (tied boat24) (tied boat25)
    (tied boat26) (tied boat27) (tied boat28) (tied boat29) (tied boat30) (tied boat31) (tied boat32) (tied boat33)
    (tied boat34) (tied boat35) (tied boat36) (tied boat37) (tied boat38) (tied boat39) (tied boat40) (tied boat41)
    (tied boat42) (tied boat43) (tied boat44) (tied boat45) (tied boat46) (tied boat47) (tied boat48) (tied boat49)
    (tied boat50) (tied boat51) (tied boat52) (tied boat53) (tied boat54) (tied boat55) (tied boat56) (tied boat57)
    (tied boat58) (tied boat59) (tied boat60))))
