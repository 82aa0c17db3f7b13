(define (problem crypt-training-12)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 room9 - room
    key1 key2 - key)
  (:init
    (chute room3 room8) (chute room5 room7) (in room6) (lies key1 room7) (lies key2 room5) (locked room8 room1 key2)
    (locked room8 room4 key1) (passage room2 room3) (passage room3 room2) (passage room3 room7)
    (passage room5 room6) (passage room6 room5) (passage room6 room9) (passage room7 room3) (passage room9 room6))
  (:goal (and
    (in room1) (mapped room4) (mapped room7))))
