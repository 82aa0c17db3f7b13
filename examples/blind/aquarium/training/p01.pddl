(define (problem aquarium-training-1) (:domain aquarium)
  (:objects
    animal1 - animal
    tank1 - tank)
  (:init
    (swims animal1 tank1) (lid-on tank1) (sick animal1))
  (:goal (and
    (swims animal1 tank1) (lid-on tank1) (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
