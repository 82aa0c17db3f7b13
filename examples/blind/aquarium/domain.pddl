; Medicine cures everything that swims in a tank, but kills what is delicate.
; A delicate animal can wait in the bucket until the water has been changed.
(define (domain aquarium)
  (:requirements :adl)
  (:types animal tank)
  (:predicates (swims ?a - animal ?t - tank) (in-bucket ?a - animal) (delicate ?a - animal)
               (sick ?a - animal) (dead ?a - animal) (medicated ?t - tank) (lid-on ?t - tank))

  (:action lift-lid
    :parameters (?t - tank)
    :precondition (and (lid-on ?t) (forall (?other - tank) (lid-on ?other)))
    :effect (not (lid-on ?t)))

  (:action close-lid
    :parameters (?t - tank)
    :precondition (not (lid-on ?t))
    :effect (lid-on ?t))

  (:action net
    :parameters (?a - animal ?t - tank)
    :precondition (and (swims ?a ?t) (not (lid-on ?t)))
    :effect (and (in-bucket ?a) (not (swims ?a ?t))))

  (:action release
    :parameters (?a - animal ?t - tank)
    :precondition (and (in-bucket ?a) (not (lid-on ?t)))
    :effect (and (swims ?a ?t) (not (in-bucket ?a))
                 (when (and (delicate ?a) (medicated ?t)) (dead ?a))))

  (:action dose
    :parameters (?t - tank)
    :precondition (and (not (lid-on ?t)) (not (medicated ?t)))
    :effect (and (medicated ?t)
                 (forall (?a - animal) (when (swims ?a ?t) (not (sick ?a))))
                 (forall (?a - animal) (when (and (swims ?a ?t) (delicate ?a)) (dead ?a)))))

  (:action change-water
    :parameters (?t - tank)
    :precondition (and (medicated ?t) (not (lid-on ?t)))
    :effect (not (medicated ?t))))
