(define (problem crypt-training-4)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 - room
    key1 - key)
  (:init
    (in room4) (lies key1 room1) (locked room3 room2 key1) (passage room1 room4) (passage room3 room4)
    (passage room4 room1) (passage room4 room3))
  (:goal (and
    (in room3) (mapped room1) (mapped room2))))
