(define (problem gallery-training-1)
  (:domain gallery)
  (:objects
    room1 - room
    window1 - window
    lamp1 lamp2 - lamp
    switch1 - switch)
  (:init
    (guard-in room1) (window-in window1 room1) (ajar window1) (switch-in switch1 room1) (lamp-in lamp1 room1)
    (wired lamp1 switch1) (lit lamp1) (lamp-in lamp2 room1) (wired lamp2 switch1) (lit lamp2))
  (:goal (forall (?room - room) (armed ?room))))
