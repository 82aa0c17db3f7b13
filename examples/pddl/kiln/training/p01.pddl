(define (problem kiln-training-1)
  (:domain kiln)
  (:objects
    pot1 - pot)
  (:init
    (kiln-empty) (on-rack pot1) (wet pot1))
  (:goal (forall (?pot - pot) (fired ?pot))))
