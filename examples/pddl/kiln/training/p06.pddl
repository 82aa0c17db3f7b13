(define (problem kiln-training-6)
  (:domain kiln)
  (:objects
    pot1 pot2 pot3 pot4 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (on-rack pot2) (on-rack pot3) (on-rack pot4) (wet pot1) (wet pot2) (wet pot3)
    (wet pot4))
  (:goal (forall (?pot - pot) (fired ?pot))))
