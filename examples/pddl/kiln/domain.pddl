; A potter fires pots, one at a time. Airing a pot may dry it, and the kiln may need several tries to light.
; A pot that is fired wet may crack, and is then lost.
(define (domain kiln)
  (:requirements :typing :negative-preconditions :conditional-effects :probabilistic-effects)
  (:types pot)
  (:predicates (on-rack ?pot - pot) (in-kiln ?pot - pot) (wet ?pot - pot) (fired ?pot - pot) (cracked ?pot - pot)
               (kiln-empty) (kiln-lit))

  (:action air
    :parameters (?pot - pot)
    :precondition (and (on-rack ?pot) (wet ?pot))
    :effect (probabilistic 0.6 (not (wet ?pot))))

  (:action put-in
    :parameters (?pot - pot)
    :precondition (and (on-rack ?pot) (kiln-empty))
    :effect (and (in-kiln ?pot) (not (on-rack ?pot)) (not (kiln-empty))))

  (:action light
    :parameters ()
    :precondition (not (kiln-lit))
    :effect (probabilistic 3/4 (kiln-lit)))

  (:action fire
    :parameters (?pot - pot)
    :precondition (and (in-kiln ?pot) (kiln-lit))
    :effect (and (not (in-kiln ?pot)) (kiln-empty) (not (kiln-lit))
                 (when (not (wet ?pot)) (fired ?pot))
                 (when (wet ?pot) (probabilistic 0.7 (fired ?pot) 0.3 (cracked ?pot))))))
