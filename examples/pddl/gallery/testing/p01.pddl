(define (problem gallery-testing-1)
  (:domain gallery)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 room9 room10 - room
    window1 window2 window3 window4 window5 window6 window7 window8 window9 window10 - window
    lamp1 lamp2 lamp3 lamp4 lamp5 lamp6 lamp7 lamp8 lamp9 lamp10 lamp11 - lamp
    switch1 switch2 switch3 switch4 switch5 - switch)
  (:init
    (guard-in room3) (door room2 room1) (door room3 room1) (door room4 room3) (door room5 room3) (door room6 room5)
    (door room7 room5) (door room8 room7) (door room9 room8) (door room10 room7) (window-in window1 room9)
    (window-in window2 room8) (window-in window3 room4) (window-in window4 room7) (window-in window5 room8)
    (window-in window6 room5) (window-in window7 room5) (window-in window8 room3) (window-in window9 room5)
    (window-in window10 room2) (ajar window1) (ajar window3) (ajar window5) (ajar window6) (ajar window8)
    (ajar window9) (switch-in switch1 room5) (switch-in switch2 room5) (switch-in switch3 room5)
    (switch-in switch4 room4) (switch-in switch5 room6) (lamp-in lamp1 room7) (wired lamp1 switch5) (lit lamp1)
    (lamp-in lamp2 room1) (wired lamp2 switch2) (lit lamp2) (lamp-in lamp3 room9) (wired lamp3 switch4) (lit lamp3)
    (lamp-in lamp4 room6) (wired lamp4 switch1) (lamp-in lamp5 room3) (wired lamp5 switch5) (lamp-in lamp6 room10)
    (wired lamp6 switch2) (lit lamp6) (lamp-in lamp7 room3) (wired lamp7 switch5) (lit lamp7) (lamp-in lamp8 room7)
    (wired lamp8 switch1) (lit lamp8) (lamp-in lamp9 room5) (wired lamp9 switch5) (lit lamp9)
    (lamp-in lamp10 room10) (wired lamp10 switch3) (lit lamp10) (lamp-in lamp11 room9) (wired lamp11 switch3))
  (:goal (forall (?room - room) (armed ?room))))
