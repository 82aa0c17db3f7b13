(define (problem aquarium-training-3) (:domain aquarium)
  (:objects
    animal1 animal2 - animal
    tank1 - tank)
  (:init
    (swims animal1 tank1) (swims animal2 tank1) (lid-on tank1) (sick animal1) (delicate animal2))
  (:goal (and
    (swims animal1 tank1) (swims animal2 tank1) (lid-on tank1)
    (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
