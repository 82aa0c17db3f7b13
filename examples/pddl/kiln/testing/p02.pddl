(define (problem kiln-testing-2)
  (:domain kiln)
  (:objects
    pot1 pot2 pot3 pot4 pot5 pot6 pot7 pot8 pot9 pot10 pot11 pot12 pot13 pot14 pot15 pot16 pot17 pot18 pot19 pot20
    pot21 pot22 pot23 pot24 pot25 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (on-rack pot2) (on-rack pot3) (on-rack pot4) (on-rack pot5) (on-rack pot6)
    (on-rack pot7) (on-rack pot8) (on-rack pot9) (on-rack pot10) (on-rack pot11) (on-rack pot12) (on-rack pot13)
    (on-rack pot14) (on-rack pot15) (on-rack pot16) (on-rack pot17) (on-rack pot18) (on-rack pot19) (on-rack pot20)
    (on-rack pot21) (on-rack pot22) (on-rack pot23) (on-rack pot24) (on-rack pot25) (wet pot1) (wet pot2) (wet pot4)
    (wet pot5) (wet pot6) (wet pot7) (wet pot9) (wet pot11) (wet pot12) (wet pot15) (wet pot16) (wet pot17)
    (wet pot18) (wet pot19) (wet pot21) (wet pot23))
  (:goal (forall (?pot - pot) (fired ?pot))))
