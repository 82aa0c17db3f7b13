(define (problem till-training-7) (:domain till)
  (:objects
    customer1 customer2 customer3 - customer
    coin1 coin2 coin5 - coin)
  (:init
    (at-counter customer3) (last customer1) (behind customer2 customer3) (behind customer1 customer2)
    (= (owed customer3) 12) (= (owed customer2) 2) (= (owed customer1) 3) (= (worth coin1) 1) (= (worth coin2) 2)
    (= (worth coin5) 5) (= (in-drawer coin1) 0) (= (in-drawer coin2) 0) (= (in-drawer coin5) 0))
  (:goal (and
    (served customer3) (served customer2) (served customer1))))
