(define (problem gallery-testing-2)
  (:domain gallery)
  (:objects
    room1 room2 room3 room4 room5 room6 room7 room8 room9 room10 room11 room12 room13 room14 room15 room16 room17
    room18 room19 room20 room21 room22 room23 room24 room25 - room
    window1 window2 window3 window4 window5 window6 window7 window8 window9 window10 window11 window12 window13
    window14 window15 window16 window17 window18 window19 window20 window21 window22 window23 window24
    window25 - window
    lamp1 lamp2 lamp3 lamp4 lamp5 lamp6 lamp7 lamp8 lamp9 lamp10 lamp11 lamp12 lamp13 lamp14 lamp15 lamp16 lamp17
    lamp18 lamp19 lamp20 lamp21 lamp22 lamp23 lamp24 lamp25 lamp26 - lamp
    switch1 switch2 switch3 switch4 switch5 switch6 switch7 switch8 switch9 switch10 switch11 switch12
    switch13 - switch)
  (:init
    (guard-in room22) (door room2 room1) (door room3 room1) (door room4 room3) (door room5 room3) (door room6 room4)
    (door room7 room4) (door room8 room7) (door room9 room6) (door room10 room9) (door room11 room8)
    (door room12 room9) (door room13 room11) (door room14 room11) (door room15 room13) (door room16 room14)
    (door room17 room14) (door room18 room16) (door room19 room17) (door room20 room18) (door room21 room20)
    (door room22 room20) (door room23 room20) (door room24 room22) (door room25 room23) (window-in window1 room20)
    (window-in window2 room9) (window-in window3 room3) (window-in window4 room6) (window-in window5 room19)
    (window-in window6 room6) (window-in window7 room16) (window-in window8 room15) (window-in window9 room21)
    (window-in window10 room16) (window-in window11 room20) (window-in window12 room24) (window-in window13 room6)
    (window-in window14 room8) (window-in window15 room13) (window-in window16 room8) (window-in window17 room23)
    (window-in window18 room12) (window-in window19 room19) (window-in window20 room6) (window-in window21 room13)
    (window-in window22 room11) (window-in window23 room2) (window-in window24 room5) (window-in window25 room20)
    (ajar window1) (ajar window2) (ajar window3) (ajar window4) (ajar window5) (ajar window6) (ajar window7)
    (ajar window9) (ajar window11) (ajar window12) (ajar window13) (ajar window14) (ajar window15) (ajar window17)
    (ajar window18) (ajar window19) (ajar window24) (ajar window25) (switch-in switch1 room15)
    (switch-in switch2 room17) (switch-in switch3 room22) (switch-in switch4 room12) (switch-in switch5 room12)
    (switch-in switch6 room25) (switch-in switch7 room8) (switch-in switch8 room15) (switch-in switch9 room20)
    (switch-in switch10 room17) (switch-in switch11 room23) (switch-in switch12 room18) (switch-in switch13 room18)
    (lamp-in lamp1 room1) (wired lamp1 switch1) (lit lamp1) (lamp-in lamp2 room19) (wired lamp2 switch13)
    (lamp-in lamp3 room21) (wired lamp3 switch9) (lit lamp3) (lamp-in lamp4 room17) (wired lamp4 switch3)
    (lamp-in lamp5 room18) (wired lamp5 switch5) (lit lamp5) (lamp-in lamp6 room6) (wired lamp6 switch7) (lit lamp6)
    (lamp-in lamp7 room3) (wired lamp7 switch1) (lamp-in lamp8 room24) (wired lamp8 switch3) (lit lamp8)
    (lamp-in lamp9 room18) (wired lamp9 switch9) (lamp-in lamp10 room18) (wired lamp10 switch10) (lit lamp10)
    (lamp-in lamp11 room3) (wired lamp11 switch1) (lamp-in lamp12 room21) (wired lamp12 switch8) (lit lamp12)
    (lamp-in lamp13 room17) (wired lamp13 switch9) (lit lamp13) (lamp-in lamp14 room4) (wired lamp14 switch12)
    (lit lamp14) (lamp-in lamp15 room8) (wired lamp15 switch6) (lit lamp15) (lamp-in lamp16 room11)
    (wired lamp16 switch3) (lit lamp16) (lamp-in lamp17 room19) (wired lamp17 switch12) (lamp-in lamp18 room23)
    (wired lamp18 switch6) (lit lamp18) (lamp-in lamp19 room19) (wired lamp19 switch3) (lit lamp19)
    (lamp-in lamp20 room6) (wired lamp20 switch5) (lit lamp20) (lamp-in lamp21 room6) (wired lamp21 switch8)
    (lit lamp21) (lamp-in lamp22 room1) (wired lamp22 switch8) (lit lamp22) (lamp-in lamp23 room12)
    (wired lamp23 switch13) (lit lamp23) (lamp-in lamp24 room2) (wired lamp24 switch7) (lit lamp24)
    (lamp-in lamp25 room16) (wired lamp25 switch3) (lit lamp25) (lamp-in lamp26 room20) (wired lamp26 switch1)
    (lit lamp26))
  (:goal (forall (?room - room) (armed ?room))))
