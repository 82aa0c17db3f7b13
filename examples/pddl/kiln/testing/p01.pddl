(define (problem kiln-testing-1)
  (:domain kiln)
  (:objects
    pot1 pot2 pot3 pot4 pot5 pot6 pot7 pot8 pot9 pot10 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (on-rack pot2) (on-rack pot3) (on-rack pot4) (on-rack pot5) (on-rack pot6)
    (on-rack pot7) (on-rack pot8) (on-rack pot9) (on-rack pot10) (wet pot1) (wet pot2) (wet pot4) (wet pot5)
    (wet pot6) (wet pot7) (wet pot8) (wet pot9))
  (:goal (forall (?pot - pot) (fired ?pot))))
