; A guard closes a gallery for the night. A room's alarm can be set once its windows are shut and its lamps are out.
; A switch puts out every lamp that is wired to it, in whichever room.
(define (domain gallery)
  (:requirements :adl :derived-predicates)
  (:types room window lamp switch)
  (:predicates (door ?a ?b - room)
               (guard-in ?room - room)
               (window-in ?window - window ?room - room)
               (lamp-in ?lamp - lamp ?room - room)
               (switch-in ?switch - switch ?room - room)
               (wired ?lamp - lamp ?switch - switch)
               (ajar ?window - window)
               (lit ?lamp - lamp)
               (dark ?room - room)
               (armed ?room - room))

  (:derived (dark ?room - room)
    (not (exists (?lamp - lamp) (and (lamp-in ?lamp ?room) (lit ?lamp)))))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (guard-in ?from) (or (door ?from ?to) (door ?to ?from)))
    :effect (and (not (guard-in ?from)) (guard-in ?to)))

  (:action shut
    :parameters (?window - window ?room - room)
    :precondition (and (ajar ?window) (window-in ?window ?room) (guard-in ?room))
    :effect (not (ajar ?window)))

  (:action switch-off
    :parameters (?switch - switch ?room - room)
    :precondition (and (switch-in ?switch ?room) (guard-in ?room))
    :effect (forall (?lamp - lamp) (when (wired ?lamp ?switch) (not (lit ?lamp)))))

  (:action arm
    :parameters (?room - room)
    :precondition (and (guard-in ?room) (dark ?room)
                       (forall (?window - window) (imply (window-in ?window ?room) (not (ajar ?window)))))
    :effect (armed ?room)))
