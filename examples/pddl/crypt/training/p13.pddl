(define (problem crypt-training-13)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 - room
    key1 key2 key3 - key)
  (:init
    (chute room7 room6) (in room7) (lies key1 room6) (lies key2 room8) (lies key3 room7) (locked room6 room1 key1)
    (locked room6 room4 key2) (locked room7 room2 key3) (passage room1 room3) (passage room3 room1)
    (passage room5 room7) (passage room7 room5) (passage room7 room8) (passage room8 room7))
  (:goal (and
    (in room6) (mapped room1) (mapped room2))))
