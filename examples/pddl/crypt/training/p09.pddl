(define (problem crypt-training-9)
  (:domain crypt)
  (:objects
    room1 room2 room3 room4 room5 room6 - room
    key1 key2 key3 - key)
  (:init
    (in room4) (lies key1 room1) (lies key2 room6) (lies key3 room1) (locked room1 room2 key3)
    (locked room4 room1 key2) (locked room4 room5 key1) (passage room2 room3) (passage room3 room2)
    (passage room4 room6) (passage room6 room4))
  (:goal (and
    (in room3) (mapped room2) (mapped room3))))
