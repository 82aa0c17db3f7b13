(define (problem aquarium-testing-1) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 animal5 animal6 animal7 animal8 animal9 animal10 animal11 animal12 animal13
    animal14 animal15 animal16 animal17 animal18 animal19 animal20 - animal
    tank1 tank2 tank3 tank4 tank5 tank6 tank7 - tank)
  (:init
    (swims animal1 tank5) (swims animal2 tank4) (swims animal3 tank6) (swims animal4 tank5) (swims animal5 tank5)
    (swims animal6 tank2) (swims animal7 tank2) (swims animal8 tank7) (swims animal9 tank1) (swims animal10 tank2)
    (swims animal11 tank4) (swims animal12 tank1) (swims animal13 tank4) (swims animal14 tank4)
    (swims animal15 tank1) (swims animal16 tank5) (swims animal17 tank6) (swims animal18 tank4)
    (swims animal19 tank6) (swims animal20 tank5) (lid-on tank1) (lid-on tank2) (lid-on tank3) (lid-on tank4)
    (lid-on tank5) (lid-on tank6) (lid-on tank7) (sick animal1) (delicate animal2) (sick animal3) (delicate animal5)
    (delicate animal7) (sick animal8) (delicate animal9) (delicate animal10) (delicate animal14) (delicate animal15)
    (delicate animal16) (sick animal18) (sick animal19) (sick animal20))
  (:goal (and
    (swims animal1 tank5) (swims animal2 tank4) (swims animal3 tank6) (swims animal4 tank5) (swims animal5 tank5)
    (swims animal6 tank2) (swims animal7 tank2) (swims animal8 tank7) (swims animal9 tank1) (swims animal10 tank2)
    (swims animal11 tank4) (swims animal12 tank1) (swims animal13 tank4) (swims animal14 tank4)
    (swims animal15 tank1) (swims animal16 tank5) (swims animal17 tank6) (swims animal18 tank4)
    (swims animal19 tank6) (swims animal20 tank5) (lid-on tank1) (lid-on tank2) (lid-on tank3) (lid-on tank4)
    (lid-on tank5) (lid-on tank6) (lid-on tank7) (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
