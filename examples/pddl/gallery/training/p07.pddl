(define (problem gallery-training-7)
  (:domain gallery)
  (:objects
    room1 room2 room3 room4 - room
    window1 window2 window3 window4 - window
    lamp1 lamp2 lamp3 lamp4 lamp5 - lamp
    switch1 switch2 - switch)
  (:init
    (guard-in room2) (door room2 room1) (door room3 room1) (door room4 room2) (window-in window1 room2)
    (window-in window2 room4) (window-in window3 room2) (window-in window4 room2) (ajar window1) (ajar window2)
    (ajar window3) (ajar window4) (switch-in switch1 room3) (switch-in switch2 room1) (lamp-in lamp1 room2)
    (wired lamp1 switch2) (lamp-in lamp2 room1) (wired lamp2 switch2) (lamp-in lamp3 room2) (wired lamp3 switch2)
    (lit lamp3) (lamp-in lamp4 room1) (wired lamp4 switch2) (lit lamp4) (lamp-in lamp5 room3) (wired lamp5 switch1))
  (:goal (forall (?room - room) (armed ?room))))
