(define (problem aquarium-training-6) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 - animal
    tank1 tank2 - tank)
  (:init
    (swims animal1 tank1) (swims animal2 tank2) (swims animal3 tank2) (swims animal4 tank2) (lid-on tank1)
    (lid-on tank2) (delicate animal2) (sick animal3) (delicate animal4))
  (:goal (and
    (swims animal1 tank1) (swims animal2 tank2) (swims animal3 tank2) (swims animal4 tank2) (lid-on tank1)
    (lid-on tank2) (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
