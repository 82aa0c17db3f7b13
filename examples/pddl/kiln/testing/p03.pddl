(define (problem kiln-testing-3)
  (:domain kiln)
  (:objects
    pot1 pot2 pot3 pot4 pot5 pot6 pot7 pot8 pot9 pot10 pot11 pot12 pot13 pot14 pot15 pot16 pot17 pot18 pot19 pot20
    pot21 pot22 pot23 pot24 pot25 pot26 pot27 pot28 pot29 pot30 pot31 pot32 pot33 pot34 pot35 pot36 pot37 pot38
    pot39 pot40 pot41 pot42 pot43 pot44 pot45 pot46 pot47 pot48 pot49 pot50 pot51 pot52 pot53 pot54 pot55 pot56
    pot57 pot58 pot59 pot60 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (on-rack pot2) (on-rack pot3) (on-rack pot4) (on-rack pot5) (on-rack pot6)
    (on-rack pot7) (on-rack pot8) (on-rack pot9) (on-rack pot10) (on-rack pot11) (on-rack pot12) (on-rack pot13)
    (on-rack pot14) (on-rack pot15) (on-rack pot16) (on-rack pot17) (on-rack pot18) (on-rack pot19) (on-rack pot20)
    (on-rack pot21) (on-rack pot22) (on-rack pot23) (on-rack pot24) (on-rack pot25) (on-rack pot26) (on-rack pot27)
    (on-rack pot28) (on-rack pot29) (on-rack pot30) (on-rack pot31) (on-rack pot32) (on-rack pot33) (on-rack pot34)
    (on-rack pot35) (on-rack pot36) (on-rack pot37) (on-rack pot38) (on-rack pot39) (on-rack pot40) (on-rack pot41)
    (on-rack pot42) (on-rack pot43) (on-rack pot44) (on-rack pot45) (on-rack pot46) (on-rack pot47) (on-rack pot48)
    (on-rack pot49) (on-rack pot50) (on-rack pot51) (on-rack pot52) (on-rack pot53) (on-rack pot54) (on-rack pot55)
    (on-rack pot56) (on-rack pot57) (on-rack pot58) (on-rack pot59) (on-rack pot60) (wet pot1) (wet pot3) (wet pot4)
    (wet pot5) (wet pot6) (wet pot7) (wet pot9) (wet pot10) (wet pot11) (wet pot12) (wet pot16) (wet pot18)
    (wet pot23) (wet pot28) (wet pot31) (wet pot34) (wet pot35) (wet pot36) (wet pot38) (wet pot39) (wet pot40)
    (wet pot42) (wet pot43) (wet pot45) (wet pot49) (wet pot50) (wet pot51) (wet pot52) (wet pot54) (wet pot57)
    (wet pot59) (wet pot60))
  (:goal (forall (?pot - pot) (fired ?pot))))
