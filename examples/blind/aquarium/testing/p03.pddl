(define (problem aquarium-testing-3) (:domain aquarium)
  (:objects
    animal1 animal2 animal3 animal4 animal5 animal6 animal7 animal8 animal9 animal10 animal11 animal12 animal13
    animal14 animal15 animal16 animal17 animal18 animal19 animal20 animal21 animal22 animal23 animal24 animal25
    animal26 animal27 animal28 animal29 animal30 animal31 animal32 animal33 animal34 animal35 animal36 animal37
    animal38 animal39 animal40 - animal
    tank1 tank2 tank3 tank4 tank5 tank6 tank7 tank8 tank9 tank10 tank11 tank12 tank13 tank14 - tank)
  (:init
    (swims animal1 tank1) (swims animal2 tank14) (swims animal3 tank14) (swims animal4 tank9) (swims animal5 tank9)
    (swims animal6 tank7) (swims animal7 tank12) (swims animal8 tank10) (swims animal9 tank9)
    (swims animal10 tank14) (swims animal11 tank1) (swims animal12 tank7) (swims animal13 tank2)
    (swims animal14 tank6) (swims animal15 tank7) (swims animal16 tank4) (swims animal17 tank13)
    (swims animal18 tank9) (swims animal19 tank7) (swims animal20 tank5) (swims animal21 tank3)
    (swims animal22 tank8) (swims animal23 tank3) (swims animal24 tank4) (swims animal25 tank10)
    (swims animal26 tank6) (swims animal27 tank2) (swims animal28 tank13) (swims animal29 tank6)
    (swims animal30 tank14) (swims animal31 tank12) (swims animal32 tank14) (swims animal33 tank12)
    (swims animal34 tank13) (swims animal35 tank2) (swims animal36 tank11) (swims animal37 tank2)
    (swims animal38 tank13) (swims animal39 tank2) (swims animal40 tank12) (lid-on tank1) (lid-on tank2)
    (lid-on tank3) (lid-on tank4) (lid-on tank5) (lid-on tank6) (lid-on tank7) (lid-on tank8) (lid-on tank9)
    (lid-on tank10) (lid-on tank11) (lid-on tank12) (lid-on tank13) (lid-on tank14) (delicate animal1)
    (sick animal2) (sick animal3) (sick animal4) (sick animal5) (sick animal6) (sick animal7) (sick animal9)
    (delicate animal10) (delicate animal12) (sick animal13) (sick animal14) (delicate animal15) (delicate animal16)
    (delicate animal18) (sick animal19) (sick animal20) (delicate animal21) (delicate animal22) (sick animal24)
    (sick animal26) (sick animal27) (sick animal28) (delicate animal29) (delicate animal30) (sick animal31)
    (sick animal32) (delicate animal36) (delicate animal37) (delicate animal38))
  (:goal (and
    (swims animal1 tank1) (swims animal2 tank14) (swims animal3 tank14) (swims animal4 tank9) (swims animal5 tank9)
    (swims animal6 tank7) (swims animal7 tank12) (swims animal8 tank10) (swims animal9 tank9)
    (swims animal10 tank14) (swims animal11 tank1) (swims animal12 tank7) (swims animal13 tank2)
    (swims animal14 tank6) (swims animal15 tank7) (swims animal16 tank4) (swims animal17 tank13)
    (swims animal18 tank9) (swims animal19 tank7) (swims animal20 tank5) (swims animal21 tank3)
    (swims animal22 tank8) (swims animal23 tank3) (swims animal24 tank4) (swims animal25 tank10)
    (swims animal26 tank6) (swims animal27 tank2) (swims animal28 tank13) (swims animal29 tank6)
    (swims animal30 tank14) (swims animal31 tank12) (swims animal32 tank14) (swims animal33 tank12)
    (swims animal34 tank13) (swims animal35 tank2) (swims animal36 tank11) (swims animal37 tank2)
    (swims animal38 tank13) (swims animal39 tank2) (swims animal40 tank12) (lid-on tank1) (lid-on tank2)
    (lid-on tank3) (lid-on tank4) (lid-on tank5) (lid-on tank6) (lid-on tank7) (lid-on tank8) (lid-on tank9)
    (lid-on tank10) (lid-on tank11) (lid-on tank12) (lid-on tank13) (lid-on tank14)
    (forall (?a - animal) (and (not (sick ?a)) (not (dead ?a)))))))
