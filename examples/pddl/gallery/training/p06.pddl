(define (problem gallery-training-6)
  (:domain gallery)
  (:objects
    room1 room2 room3 - room
    window1 window2 window3 - window
    lamp1 lamp2 lamp3 lamp4 - lamp
    switch1 switch2 - switch)
  (:init
    (guard-in room3) (door room2 room1) (door room3 room1) (window-in window1 room2) (window-in window2 room1)
    (window-in window3 room3) (ajar window1) (switch-in switch1 room3) (switch-in switch2 room3)
    (lamp-in lamp1 room2) (wired lamp1 switch1) (lamp-in lamp2 room2) (wired lamp2 switch2) (lit lamp2)
    (lamp-in lamp3 room3) (wired lamp3 switch2) (lit lamp3) (lamp-in lamp4 room2) (wired lamp4 switch2))
  (:goal (forall (?room - room) (armed ?room))))
