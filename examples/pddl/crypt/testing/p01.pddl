(define (problem crypt-testing-1)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 room9 room10 room11 room12 room13 room14 room15 room16 room17
    room18 room19 room20 room21 room22 room23 room24 - room
    key1 key2 key3 key4 key5 key6 - key)
  (:init
    (chute room16 room7) (chute room12 room23) (in room21) (lies key1 room3) (lies key2 room1) (lies key3 room2)
    (lies key6 room8) (lies key4 room12) (lies key5 room12) (locked room2 room9 key3) (locked room12 room5 key5)
    (locked room21 room6 key6) (locked room3 room15 key1) (locked room5 room11 key2) (locked room15 room14 key4)
    (passage room3 room7) (passage room4 room8) (passage room7 room3) (passage room8 room4) (passage room1 room16)
    (passage room10 room3) (passage room13 room2) (passage room16 room1) (passage room16 room8)
    (passage room2 room13) (passage room2 room22) (passage room2 room23) (passage room21 room8)
    (passage room22 room2) (passage room23 room2) (passage room3 room10) (passage room8 room16)
    (passage room8 room21) (passage room10 room12) (passage room12 room10) (passage room13 room18)
    (passage room16 room20) (passage room17 room23) (passage room18 room13) (passage room19 room21)
    (passage room20 room16) (passage room21 room19) (passage room23 room17) (passage room23 room24)
    (passage room24 room23))
  (:goal (and
    (in room22) (mapped room5) (mapped room6) (mapped room9) (mapped room12) (mapped room13) (mapped room15)
    (mapped room20) (mapped room24))))
