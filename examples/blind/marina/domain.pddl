; Boats lie in berths, and each must end up tied in the berth that its owner rents.
; The harbour has one tug, and a boat on tow keeps its berth until it reaches another.
(define (domain marina)
  (:requirements :strips :typing)
  (:types boat berth)
  (:predicates (berthed ?b - boat ?p - berth) (vacant ?p - berth)
               (tied ?b - boat) (adrift ?b - boat) (on-tow ?b - boat) (tug-idle))

  (:action cast-off
    :parameters (?b - boat)
    :precondition (tied ?b)
    :effect (and (adrift ?b) (not (tied ?b))))

  (:action tie-up
    :parameters (?b - boat)
    :precondition (adrift ?b)
    :effect (and (tied ?b) (not (adrift ?b))))

  (:action hitch
    :parameters (?b - boat)
    :precondition (and (adrift ?b) (tug-idle))
    :effect (and (on-tow ?b) (not (adrift ?b)) (not (tug-idle))))

  (:action tow
    :parameters (?b - boat ?from ?to - berth)
    :precondition (and (on-tow ?b) (berthed ?b ?from) (vacant ?to))
    :effect (and (berthed ?b ?to) (vacant ?from) (adrift ?b) (tug-idle)
                 (not (berthed ?b ?from)) (not (vacant ?to)) (not (on-tow ?b)))))
