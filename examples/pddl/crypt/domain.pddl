; A surveyor maps rooms of a crypt, and leaves by its lowest level. Passages run both ways, and unlocking a door
; makes a new one. A chute leads down to the next level, and there is no way back: a room left unmapped, or a key
; left behind that a deeper door needs, is a dead end.
(define (domain crypt)
  (:requirements :strips :typing)
  (:types room key)
  (:predicates (in ?room - room)
               (passage ?from ?to - room)
               (chute ?from ?to - room)
               (locked ?from ?to - room ?key - key)
               (lies ?key - key ?room - room)
               (has ?key - key)
               (mapped ?room - room))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (in ?from) (passage ?from ?to))
    :effect (and (in ?to) (not (in ?from))))

  (:action slide
    :parameters (?from ?to - room)
    :precondition (and (in ?from) (chute ?from ?to))
    :effect (and (in ?to) (not (in ?from))))

  (:action take
    :parameters (?key - key ?room - room)
    :precondition (and (in ?room) (lies ?key ?room))
    :effect (and (has ?key) (not (lies ?key ?room))))

  (:action unlock
    :parameters (?from ?to - room ?key - key)
    :precondition (and (in ?from) (locked ?from ?to ?key) (has ?key))
    :effect (and (passage ?from ?to) (passage ?to ?from) (not (locked ?from ?to ?key))))

  (:action map
    :parameters (?room - room)
    :precondition (in ?room)
    :effect (mapped ?room)))
