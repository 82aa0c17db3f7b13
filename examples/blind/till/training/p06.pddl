(define (problem till-training-6) (:domain till)
  (:objects
    customer1 customer2 - customer
    coin1 coin5 coin10 - coin)
  (:init
    (at-counter customer2) (last customer1) (behind customer1 customer2) (= (owed customer2) 6)
    (= (owed customer1) 9) (= (worth coin1) 1) (= (worth coin5) 5) (= (worth coin10) 10) (= (in-drawer coin1) 1)
    (= (in-drawer coin5) 2) (= (in-drawer coin10) 1))
  (:goal (and
    (served customer2) (served customer1))))
