(define (problem marina-training-8) (:domain marina)
  (:objects
    boat1 boat2 boat3 boat4 - boat
    berth1 berth2 berth3 berth4 berth5 - berth)
  (:init
    (tug-idle) (berthed boat1 berth5) (berthed boat2 berth1) (berthed boat3 berth3) (berthed boat4 berth2)
    (tied boat1) (tied boat2) (adrift boat3) (tied boat4) (vacant berth4))
  (:goal (and
    (berthed boat1 berth4) (berthed boat2 berth3) (berthed boat3 berth2) (berthed boat4 berth5) (tied boat1)
    (tied boat2) (tied boat3) (tied boat4))))
