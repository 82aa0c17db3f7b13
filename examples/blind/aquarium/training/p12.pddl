(define (problem aquarium-training-12) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 animal5 animal6 animal7 - animal
    tank1 tank2 tank3 - tank)
  (:init
    (swims animal1 tank3) (swims animal2 tank3) (swims animal3 tank1) (swims animal4 tank2) (swims animal5 tank1)
    (swims animal6 tank3) (swims animal7 tank1) (lid-on tank1) (lid-on tank2) (lid-on tank3) (sick animal1)
    (sick animal3) (sick animal4) (delicate animal5) (sick animal6) (sick animal7))
  (:goal (and
    (swims animal1 tank3) (swims animal2 tank3) (swims animal3 tank1) (swims animal4 tank2) (swims animal5 tank1)
    (swims animal6 tank3) (swims animal7 tank1) (lid-on tank1) (lid-on tank2) (lid-on tank3)
    (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
