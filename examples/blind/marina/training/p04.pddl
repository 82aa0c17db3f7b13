(define (problem marina-training-4) (:domain marina)
  (:objects
    boat1 boat2 boat3 - boat
    berth1 berth2 berth3 berth4 - berth)
  (:init
    (tug-idle) (berthed boat1 berth4) (berthed boat2 berth2) (berthed boat3 berth3) (tied boat1) (adrift boat2)
    (tied boat3) (vacant berth1))
  (:goal (and
    (berthed boat1 berth2) (berthed boat2 berth1) (berthed boat3 berth4) (tied boat1) (tied boat2) (tied boat3))))
