(define (problem aquarium-testing-2) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 animal5 animal6 animal7 animal8 animal9 animal10 animal11 animal12 animal13
    animal14 animal15 animal16 animal17 animal18 animal19 animal20 animal21 animal22 animal23 animal24 animal25
    animal26 animal27 animal28 animal29 animal30 - animal
    tank1 tank2 tank3 tank4 tank5 tank6 tank7 tank8 tank9 tank10 tank11 - tank)
  (:init
    (swims animal1 tank2) (swims animal2 tank7) (swims animal3 tank5) (swims animal4 tank3) (swims animal5 tank9)
    (swims animal6 tank4) (swims animal7 tank7) (swims animal8 tank7) (swims animal9 tank6) (swims animal10 tank2)
    (swims animal11 tank7) (swims animal12 tank2) (swims animal13 tank9) (swims animal14 tank1)
    (swims animal15 tank6) (swims animal16 tank11) (swims animal17 tank7) (swims animal18 tank9)
    (swims animal19 tank1) (swims animal20 tank4) (swims animal21 tank5) (swims animal22 tank4)
    (swims animal23 tank9) (swims animal24 tank10) (swims animal25 tank7) (swims animal26 tank2)
    (swims animal27 tank3) (swims animal28 tank7) (swims animal29 tank1) (swims animal30 tank6) (lid-on tank1)
    (lid-on tank2) (lid-on tank3) (lid-on tank4) (lid-on tank5) (lid-on tank6) (lid-on tank7) (lid-on tank8)
    (lid-on tank9) (lid-on tank10) (lid-on tank11) (delicate animal1) (delicate animal2) (delicate animal3)
    (delicate animal5) (sick animal6) (sick animal7) (delicate animal8) (sick animal9) (delicate animal10)
    (delicate animal12) (delicate animal14) (delicate animal15) (sick animal18) (sick animal19) (sick animal20)
    (delicate animal21) (delicate animal22) (delicate animal23) (delicate animal24) (sick animal25)
    (delicate animal27) (delicate animal28) (sick animal29) (sick animal30))
  (:goal (and
    (swims animal1 tank2) (swims animal2 tank7) (swims animal3 tank5) (swims animal4 tank3) (swims animal5 tank9)
    (swims animal6 tank4) (swims animal7 tank7) (swims animal8 tank7) (swims animal9 tank6) (swims animal10 tank2)
    (swims animal11 tank7) (swims animal12 tank2) (swims animal13 tank9) (swims animal14 tank1)
    (swims animal15 tank6) (swims animal16 tank11) (swims animal17 tank7) (swims animal18 tank9)
    (swims animal19 tank1) (swims animal20 tank4) (swims animal21 tank5) (swims animal22 tank4)
    (swims animal23 tank9) (swims animal24 tank10) (swims animal25 tank7) (swims animal26 tank2)
    (swims animal27 tank3) (swims animal28 tank7) (swims animal29 tank1) (swims animal30 tank6) (lid-on tank1)
    (lid-on tank2) (lid-on tank3) (lid-on tank4) (lid-on tank5) (lid-on tank6) (lid-on tank7) (lid-on tank8)
    (lid-on tank9) (lid-on tank10) (lid-on tank11) (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
