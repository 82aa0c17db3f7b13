(define (problem till-training-4) (:domain till)
  (:objects
    customer1 customer2 - customer
    coin1 coin10 - coin)
  (:init
    (at-counter customer1) (last customer2) (behind customer2 customer1) (= (owed customer1) 11)
    (= (owed customer2) 5) (= (worth coin1) 1) (= (worth coin10) 10) (= (in-drawer coin1) 2)
    (= (in-drawer coin10) 0))
  (:goal (and
    (served customer1) (served customer2))))
