(define (problem crypt-training-8)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 - room
    key1 key2 - key)
  (:init
    (chute room3 room1) (in room4) (lies key1 room1) (lies key2 room4) (locked room1 room2 key1)
    (locked room4 room5 key2) (passage room2 room6) (passage room3 room4) (passage room4 room3)
    (passage room6 room2))
  (:goal (and
    (in room1) (mapped room4) (mapped room5))))
