(define (problem crypt-training-5)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 - room
    key1 - key)
  (:init
    (chute room4 room3) (in room4) (lies key1 room4) (locked room4 room1 key1) (passage room2 room3)
    (passage room3 room2))
  (:goal (and
    (in room3) (mapped room1))))
