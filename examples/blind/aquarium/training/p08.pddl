(define (problem aquarium-training-8) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 animal5 - animal
    tank1 tank2 - tank)
  (:init
    (swims animal1 tank1) (swims animal2 tank2) (swims animal3 tank1) (swims animal4 tank2) (swims animal5 tank1)
    (lid-on tank1) (lid-on tank2) (delicate animal1) (delicate animal2) (sick animal4) (sick animal5))
  (:goal (and
    (swims animal1 tank1) (swims animal2 tank2) (swims animal3 tank1) (swims animal4 tank2) (swims animal5 tank1)
    (lid-on tank1) (lid-on tank2) (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
