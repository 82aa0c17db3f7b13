(define (problem marina-training-1) (:domain marina)
  (:objects
    boat1 - boat
    berth1 berth2 - berth)
  (:init
    (tug-idle) (berthed boat1 berth1) (adrift boat1) (vacant berth2))
  (:goal (and
    (berthed boat1 berth2) (tied boat1))))
