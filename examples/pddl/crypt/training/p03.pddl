(define (problem crypt-training-3)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 - room)
  (:init
    (chute room3 room1) (in room4) (passage room1 room2) (passage room2 room1) (passage room3 room4)
    (passage room4 room3))
  (:goal (and
    (in room2) (mapped room4))))
