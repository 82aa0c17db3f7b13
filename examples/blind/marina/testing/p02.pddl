(define (problem marina-testing-2) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 boat5 boat6 boat7 boat8 boat9 boat10 boat11 boat12 boat13 boat14 boat15 boat16 boat17
    boat18 boat19 boat20 boat21 boat22 boat23 boat24 boat25 boat26 boat27 boat28 boat29 boat30 - boat
    berth1 berth2 berth3 berth4 berth5 berth6 berth7 berth8 berth9 berth10 berth11 berth12 berth13 berth14 berth15
    berth16 berth17 berth18 berth19 berth20 berth21 berth22 berth23 berth24 berth25 berth26 berth27 berth28 berth29
    berth30 berth31 berth32 berth33 berth34 - berth)
  (:init
    (tug-idle) (berthed boat1 berth11) (berthed boat2 berth10) (berthed boat3 berth32) (berthed boat4 berth6)
    (berthed boat5 berth23) (berthed boat6 berth12) (berthed boat7 berth29) (berthed boat8 berth34)
    (berthed boat9 berth27) (berthed boat10 berth30) (berthed boat11 berth9) (berthed boat12 berth22)
    (berthed boat13 berth31) (berthed boat14 berth20) (berthed boat15 berth15) (berthed boat16 berth14)
    (berthed boat17 berth5) (berthed boat18 berth25) (berthed boat19 berth33) (berthed boat20 berth21)
    (berthed boat21 berth28) (berthed boat22 berth17) (berthed boat23 berth2) (berthed boat24 berth19)
    (berthed boat25 berth4) (berthed boat26 berth24) (berthed boat27 berth26) (berthed boat28 berth1)
    (berthed boat29 berth7) (berthed boat30 berth3) (tied boat1) (tied boat2) (tied boat3) (tied boat4) (tied boat5)
    (tied boat6) (tied boat7) (adrift boat8) (adrift boat9) (tied boat10) (tied boat11) (tied boat12) (tied boat13)
    (tied boat14) (tied boat15) (tied boat16) (tied boat17) (adrift boat18) (tied boat19) (adrift boat20)
    (tied boat21) (tied boat22) (tied boat23) (adrift boat24) (tied boat25) (adrift boat26) (tied boat27)
    (tied boat28) (tied boat29) (adrift boat30) (vacant berth8) (vacant berth13) (vacant berth16) (vacant berth18))
  (:goal (and
    (berthed boat1 berth3) (berthed boat2 berth13) (berthed boat3 berth33) (berthed boat4 berth20)
    (berthed boat5 berth6) (berthed boat6 berth34) (berthed boat7 berth29) (berthed boat8 berth28)
    (berthed boat9 berth27) (berthed boat10 berth10) (berthed boat11 berth31) (berthed boat12 berth18)
    (berthed boat13 berth2) (berthed boat14 berth19) (berthed boat15 berth24) (berthed boat16 berth4)
    (berthed boat17 berth23) (berthed boat18 berth21) (berthed boat19 berth30) (berthed boat20 berth22)
    (berthed boat21 berth7) (berthed boat22 berth17) (berthed boat23 berth12) (berthed boat24 berth9)
    (berthed boat25 berth15) (berthed boat26 berth25) (berthed boat27 berth1) (berthed boat28 berth14)
    (berthed boat29 berth11) (berthed boat30 berth5) (tied boat1) (tied boat2) (tied boat3) (tied boat4)
    (tied boat5) (tied boat6) (tied boat7) (tied boat8) (tied boat9) (tied boat10) (tied boat11) (tied boat12)
    (tied boat13) (tied boat14) (tied boat15) (tied boat16) (tied boat17) (tied boat18) (tied boat19) (tied boat20)
    (tied boat21) (tied boat22) (tied boat23) (tied boat24) (tied boat25) (tied boat26) (tied boat27) (tied boat28)
    (tied boat29) (tied boat30))))
