(define (problem gallery-training-3)
  (:domain gallery)
  (:objects
    room1 room2 - room
    window1 window2 - window
    lamp1 lamp2 lamp3 - lamp
    switch1 - switch)
  (:init
    (guard-in room2) (door room2 room1) (window-in window1 room2) (window-in window2 room1)
    (switch-in switch1 room1) (lamp-in lamp1 room1) (wired lamp1 switch1) (lit lamp1) (lamp-in lamp2 room1)
    (wired lamp2 switch1) (lamp-in lamp3 room2) (wired lamp3 switch1) (lit lamp3))
  (:goal (forall (?room - room) (armed ?room))))
