(define (problem crypt-training-6)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 - room
    key1 key2 - key)
  (:init
    (in room1) (lies key1 room2) (lies key2 room1) (locked room1 room2 key2) (locked room1 room3 key1)
    (passage room3 room4) (passage room4 room3))
  (:goal (and
    (in room3) (mapped room2))))
