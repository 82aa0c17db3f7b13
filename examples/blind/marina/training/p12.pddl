(define (problem marina-training-12) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 boat5 boat6 - boat
    berth1 berth2 berth3 berth4 berth5 berth6 berth7 berth8 - berth)
  (:init
    (tug-idle) (berthed boat1 berth8) (berthed boat2 berth5) (berthed boat3 berth1) (berthed boat4 berth6)
    (berthed boat5 berth2) (berthed boat6 berth4) (tied boat1) (tied boat2) (tied boat3) (adrift boat4)
    (adrift boat5) (adrift boat6) (vacant berth3) (vacant berth7))
  (:goal (and
    (berthed boat1 berth4) (berthed boat2 berth7) (berthed boat3 berth8) (berthed boat4 berth1)
    (berthed boat5 berth6) (berthed boat6 berth2) (tied boat1) (tied boat2) (tied boat3) (tied boat4) (tied boat5)
    (tied boat6))))
