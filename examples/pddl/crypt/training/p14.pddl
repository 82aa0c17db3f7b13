(define (problem crypt-training-14)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 room9 - room
    key1 key2 key3 - key)
  (:init
    (chute room6 room8) (chute room8 room5) (in room2) (lies key1 room5) (lies key2 room4) (lies key3 room6)
    (locked room2 room4 key3) (locked room5 room9 key1) (locked room8 room3 key2) (passage room1 room8)
    (passage room2 room6) (passage room5 room7) (passage room6 room2) (passage room7 room5) (passage room8 room1))
  (:goal (and
    (in room7) (mapped room2) (mapped room3) (mapped room4))))
