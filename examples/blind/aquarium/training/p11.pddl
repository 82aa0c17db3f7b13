(define (problem aquarium-training-11) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 animal5 animal6 - animal
    tank1 tank2 tank3 - tank)
  (:init
    (swims animal1 tank2) (swims animal2 tank3) (swims animal3 tank2) (swims animal4 tank2) (swims animal5 tank1)
    (swims animal6 tank3) (lid-on tank1) (lid-on tank2) (lid-on tank3) (sick animal1) (delicate animal2)
    (delicate animal3) (sick animal4) (delicate animal5))
  (:goal (and
    (swims animal1 tank2) (swims animal2 tank3) (swims animal3 tank2) (swims animal4 tank2) (swims animal5 tank1)
    (swims animal6 tank3) (lid-on tank1) (lid-on tank2) (lid-on tank3)
    (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
