(define (problem crypt-training-7)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 - room
    key1 - key)
  (:init
    (chute room1 room5) (in room3) (lies key1 room5) (locked room5 room6 key1) (passage room1 room3)
    (passage room2 room5) (passage room3 room1) (passage room3 room4) (passage room4 room3) (passage room5 room2))
  (:goal (and
    (in room2) (mapped room2) (mapped room6))))
