(define (problem crypt-training-2)
  (:domain crypt)
  (:objects
    room1 room2 room3 - room
    key1 - key)
  (:init
    (in room1) (lies key1 room3) (locked room3 room2 key1) (passage room1 room3) (passage room3 room1))
  (:goal (and
    (in room2) (mapped room2))))
