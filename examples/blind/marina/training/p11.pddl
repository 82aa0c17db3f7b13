(define (problem marina-training-11) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 boat5 - boat
    berth1 berth2 berth3 berth4 berth5 berth6 - berth)
  (:init
    (tug-idle) (berthed boat1 berth6) (berthed boat2 berth5) (berthed boat3 berth4) (berthed boat4 berth2)
    (berthed boat5 berth3) (adrift boat1) (tied boat2) (tied boat3) (adrift boat4) (tied boat5) (vacant berth1))
  (:goal (and
    (berthed boat1 berth3) (berthed boat2 berth5) (berthed boat3 berth2) (berthed boat4 berth4)
    (berthed boat5 berth6) (tied boat1) (tied boat2) (tied boat3) (tied boat4) (tied boat5))))
