(define (problem crypt-training-11)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 - room
    key1 key2 - key)
  (:init
    (chute room2 room8) (in room6) (lies key1 room6) (lies key2 room8) (locked room6 room2 key1)
    (locked room8 room5 key2) (passage room1 room6) (passage room3 room5) (passage room4 room8)
    (passage room5 room3) (passage room6 room1) (passage room6 room7) (passage room7 room6) (passage room8 room4))
  (:goal (and
    (in room8) (mapped room2) (mapped room3) (mapped room5))))
