(define (problem crypt-training-10)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 - room
    key1 key2 - key)
  (:init
    (chute room3 room6) (chute room4 room3) (in room4) (lies key1 room4) (lies key2 room2) (locked room3 room5 key2)
    (locked room4 room2 key1) (passage room1 room6) (passage room6 room1))
  (:goal (and
    (in room1) (mapped room2) (mapped room3))))
