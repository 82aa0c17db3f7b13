(define (problem till-training-11) (:domain till)
  (:objects
    customer1 customer2 customer3 customer4 - customer
    coin1 coin5 - coin)
  (:init
    (at-counter customer3) (last customer4) (behind customer2 customer3) (behind customer1 customer2)
    (behind customer4 customer1) (= (owed customer3) 5) (= (owed customer2) 12) (= (owed customer1) 8)
    (= (owed customer4) 5) (= (worth coin1) 1) (= (worth coin5) 5) (= (in-drawer coin1) 3) (= (in-drawer coin5) 1))
  (:goal (and
    (served customer3) (served customer2) (served customer1) (served customer4))))
