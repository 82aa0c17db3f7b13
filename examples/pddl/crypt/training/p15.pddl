(define (problem crypt-training-15)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 room9 room10 room11 room12 - room
    key1 key2 key3 key4 - key)
  (:init
    (chute room3 room7) (chute room6 room10) (in room6) (lies key1 room3) (lies key2 room1) (lies key3 room6)
    (lies key4 room10) (locked room1 room2 key2) (locked room6 room9 key3) (locked room7 room8 key1)
    (locked room10 room3 key4) (passage room1 room8) (passage room5 room6) (passage room6 room5)
    (passage room8 room1) (passage room10 room4) (passage room11 room3) (passage room12 room5)
    (passage room3 room11) (passage room4 room10) (passage room5 room12))
  (:goal (and
    (in room8) (mapped room2) (mapped room3) (mapped room9))))
