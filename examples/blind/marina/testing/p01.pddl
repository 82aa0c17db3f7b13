(define (problem marina-testing-1) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 boat5 boat6 boat7 boat8 boat9 boat10 boat11 boat12 boat13 boat14 boat15 boat16 boat17
    boat18 boat19 boat20 - boat
    berth1 berth2 berth3 berth4 berth5 berth6 berth7 berth8 berth9 berth10 berth11 berth12 berth13 berth14 berth15
    berth16 berth17 berth18 berth19 berth20 berth21 berth22 berth23 berth24 - berth)
  (:init
    (tug-idle) (berthed boat1 berth4) (berthed boat2 berth11) (berthed boat3 berth22) (berthed boat4 berth5)
    (berthed boat5 berth12) (berthed boat6 berth9) (berthed boat7 berth14) (berthed boat8 berth23)
    (berthed boat9 berth2) (berthed boat10 berth6) (berthed boat11 berth21) (berthed boat12 berth10)
    (berthed boat13 berth15) (berthed boat14 berth24) (berthed boat15 berth1) (berthed boat16 berth17)
    (berthed boat17 berth8) (berthed boat18 berth19) (berthed boat19 berth7) (berthed boat20 berth18) (tied boat1)
    (tied boat2) (tied boat3) (tied boat4) (tied boat5) (tied boat6) (tied boat7) (tied boat8) (tied boat9)
    (adrift boat10) (adrift boat11) (tied boat12) (tied boat13) (adrift boat14) (tied boat15) (adrift boat16)
    (tied boat17) (adrift boat18) (adrift boat19) (tied boat20) (vacant berth3) (vacant berth13) (vacant berth16)
    (vacant berth20))
  (:goal (and
    (berthed boat1 berth21) (berthed boat2 berth13) (berthed boat3 berth15) (berthed boat4 berth6)
    (berthed boat5 berth24) (berthed boat6 berth19) (berthed boat7 berth20) (berthed boat8 berth23)
    (berthed boat9 berth10) (berthed boat10 berth5) (berthed boat11 berth14) (berthed boat12 berth11)
    (berthed boat13 berth4) (berthed boat14 berth16) (berthed boat15 berth22) (berthed boat16 berth2)
    (berthed boat17 berth9) (berthed boat18 berth8) (berthed boat19 berth18) (berthed boat20 berth3) (tied boat1)
    (tied boat2) (tied boat3) (tied boat4) (tied boat5) (tied boat6) (tied boat7) (tied boat8) (tied boat9)
    (tied boat10) (tied boat11) (tied boat12) (tied boat13) (tied boat14) (tied boat15) (tied boat16) (tied boat17)
    (tied boat18) (tied boat19) (tied boat20))))
