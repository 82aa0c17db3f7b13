(define (problem till-training-8) (:domain till)
  (:objects
    customer1 customer2 customer3 - customer
    coin1 coin5 - coin)
  (:init
    (at-counter customer1) (last customer2) (behind customer3 customer1) (behind customer2 customer3)
    (= (owed customer1) 11) (= (owed customer3) 9) (= (owed customer2) 5) (= (worth coin1) 1) (= (worth coin5) 5)
    (= (in-drawer coin1) 2) (= (in-drawer coin5) 1))
  (:goal (and
    (served customer1) (served customer3) (served customer2))))
