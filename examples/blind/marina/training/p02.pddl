(define (problem marina-training-2) (:domain marina)
  (:objects
    boat1 boat2 - boat
    berth1 berth2 berth3 - berth)
  (:init
    (tug-idle) (berthed boat1 berth2) (berthed boat2 berth3) (tied boat1) (tied boat2) (vacant berth1))
  (:goal (and
    (berthed boat1 berth3) (berthed boat2 berth2) (tied boat1) (tied boat2))))
