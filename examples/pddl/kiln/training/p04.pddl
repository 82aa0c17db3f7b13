(define (problem kiln-training-4)
  (:domain kiln)
  (:objects
    pot1 pot2 pot3 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (on-rack pot2) (on-rack pot3) (wet pot1) (wet pot3))
  (:goal (forall (?pot - pot) (fired ?pot))))
