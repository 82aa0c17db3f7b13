(define (problem till-training-3) (:domain till)
  (:objects
    customer1 - customer
    coin1 coin2 - coin)
  (:init
    (at-counter customer1) (last customer1) (= (owed customer1) 6) (= (worth coin1) 1) (= (worth coin2) 2)
    (= (in-drawer coin1) 2) (= (in-drawer coin2) 2))
  (:goal (and
    (served customer1))))
