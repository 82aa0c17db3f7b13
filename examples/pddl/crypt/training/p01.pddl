(define (problem crypt-training-1)
  (:domain crypt)
  (:objects
    room1 room2 - room)
  (:init
    (in room2) (passage room1 room2) (passage room2 room1))
  (:goal (and
    (in room1) (mapped room1))))
