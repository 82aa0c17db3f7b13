(define (problem marina-training-6) (:domain marina)
  (:objects
    boat1 boat2 boat3 - boat
    berth1 berth2 berth3 berth4 - berth)
  (:init
    (tug-idle) (berthed boat1 berth3) (berthed boat2 berth4) (berthed boat3 berth2) (tied boat1) (tied boat2)
    (tied boat3) (vacant berth1))
  (:goal (and
    (berthed boat1 berth2) (berthed boat2 berth3) (berthed boat3 berth1) (tied boat1) (tied boat2) (tied boat3))))
