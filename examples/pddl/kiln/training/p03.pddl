(define (problem kiln-training-3)
  (:domain kiln)
  (:objects
    pot1 pot2 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (on-rack pot2) (wet pot1))
  (:goal (forall (?pot - pot) (fired ?pot))))
