(define (problem aquarium-training-5) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 - animal
    tank1 tank2 - tank)
  (:init
    (swims animal1 tank2) (swims animal2 tank1) (swims animal3 tank2) (lid-on tank1) (lid-on tank2) (sick animal1)
    (delicate animal2) (sick animal3))
  (:goal (and
    (swims animal1 tank2) (swims animal2 tank1) (swims animal3 tank2) (lid-on tank1) (lid-on tank2)
    (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
