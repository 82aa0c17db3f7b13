(define (problem marina-testing-3) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 boat5 boat6 boat7 boat8 boat9 boat10 boat11 boat12 boat13 boat14 boat15 boat16 boat17
    boat18 boat19 boat20 boat21 boat22 boat23 boat24 boat25 boat26 boat27 boat28 boat29 boat30 boat31 boat32 boat33
    boat34 boat35 boat36 boat37 boat38 boat39 boat40 - boat
    berth1 berth2 berth3 berth4 berth5 berth6 berth7 berth8 berth9 berth10 berth11 berth12 berth13 berth14 berth15
    berth16 berth17 berth18 berth19 berth20 berth21 berth22 berth23 berth24 berth25 berth26 berth27 berth28 berth29
    berth30 berth31 berth32 berth33 berth34 berth35 berth36 berth37 berth38 berth39 berth40 berth41 berth42 berth43
    berth44 berth45 berth46 berth47 berth48 - berth)
  (:init
    (tug-idle) (berthed boat1 berth41) (berthed boat2 berth24) (berthed boat3 berth28) (berthed boat4 berth4)
    (berthed boat5 berth43) (berthed boat6 berth22) (berthed boat7 berth45) (berthed boat8 berth39)
    (berthed boat9 berth46) (berthed boat10 berth26) (berthed boat11 berth8) (berthed boat12 berth38)
    (berthed boat13 berth42) (berthed boat14 berth33) (berthed boat15 berth18) (berthed boat16 berth19)
    (berthed boat17 berth29) (berthed boat18 berth2) (berthed boat19 berth3) (berthed boat20 berth14)
    (berthed boat21 berth10) (berthed boat22 berth25) (berthed boat23 berth16) (berthed boat24 berth12)
    (berthed boat25 berth5) (berthed boat26 berth21) (berthed boat27 berth6) (berthed boat28 berth17)
    (berthed boat29 berth13) (berthed boat30 berth15) (berthed boat31 berth20) (berthed boat32 berth23)
    (berthed boat33 berth48) (berthed boat34 berth9) (berthed boat35 berth37) (berthed boat36 berth34)
    (berthed boat37 berth31) (berthed boat38 berth44) (berthed boat39 berth27) (berthed boat40 berth7) (tied boat1)
    (tied boat2) (tied boat3) (tied boat4) (tied boat5) (tied boat6) (tied boat7) (tied boat8) (tied boat9)
    (tied boat10) (tied boat11) (tied boat12) (tied boat13) (adrift boat14) (tied boat15) (tied boat16)
    (tied boat17) (tied boat18) (tied boat19) (tied boat20) (tied boat21) (tied boat22) (tied boat23) (tied boat24)
    (tied boat25) (tied boat26) (tied boat27) (tied boat28) (tied boat29) (tied boat30) (tied boat31) (tied boat32)
    (tied boat33) (tied boat34) (tied boat35) (tied boat36) (tied boat37) (tied boat38) (tied boat39)
    (adrift boat40) (vacant berth1) (vacant berth11) (vacant berth30) (vacant berth32) (vacant berth35)
    (vacant berth36) (vacant berth40) (vacant berth47))
  (:goal (and
    (berthed boat1 berth35) (berthed boat2 berth37) (berthed boat3 berth10) (berthed boat4 berth41)
    (berthed boat5 berth27) (berthed boat6 berth4) (berthed boat7 berth31) (berthed boat8 berth16)
    (berthed boat9 berth1) (berthed boat10 berth6) (berthed boat11 berth48) (berthed boat12 berth13)
    (berthed boat13 berth40) (berthed boat14 berth29) (berthed boat15 berth20) (berthed boat16 berth45)
    (berthed boat17 berth24) (berthed boat18 berth30) (berthed boat19 berth19) (berthed boat20 berth28)
    (berthed boat21 berth47) (berthed boat22 berth17) (berthed boat23 berth38) (berthed boat24 berth11)
    (berthed boat25 berth23) (berthed boat26 berth39) (berthed boat27 berth25) (berthed boat28 berth14)
    (berthed boat29 berth9) (berthed boat30 berth7) (berthed boat31 berth22) (berthed boat32 berth2)
    (berthed boat33 berth42) (berthed boat34 berth8) (berthed boat35 berth15) (berthed boat36 berth46)
    (berthed boat37 berth33) (berthed boat38 berth34) (berthed boat39 berth12) (berthed boat40 berth26) (tied boat1)
    (tied boat2) (tied boat3) (tied boat4) (tied boat5) (tied boat6) (tied boat7) (tied boat8) (tied boat9)
    (tied boat10) (tied boat11) (tied boat12) (tied boat13) (tied boat14) (tied boat15) (tied boat16) (tied boat17)
    (tied boat18) (tied boat19) (tied boat20) (tied boat21) (tied boat22) (tied boat23) (tied boat24) (tied boat25)
    (tied boat26) (tied boat27) (tied boat28) (tied boat29) (tied boat30) (tied boat31) (tied boat32) (tied boat33)
    (tied boat34) (tied boat35) (tied boat36) (tied boat37) (tied boat38) (tied boat39) (tied boat40))))
