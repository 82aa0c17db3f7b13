(define (problem till-training-1) (:domain till)
  (:objects
    customer1 - customer
    coin1 coin5 - coin)
  (:init
    (at-counter customer1) (last customer1) (= (owed customer1) 8) (= (worth coin1) 1) (= (worth coin5) 5)
    (= (in-drawer coin1) 1) (= (in-drawer coin5) 3))
  (:goal (and
    (served customer1))))
