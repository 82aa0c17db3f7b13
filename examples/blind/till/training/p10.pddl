(define (problem till-training-10) (:domain till)
  (:objects
    customer1 customer2 customer3 customer4 - customer
    coin1 coin10 - coin)
  (:init
    (at-counter customer2) (last customer3) (behind customer4 customer2) (behind customer1 customer4)
    (behind customer3 customer1) (= (owed customer2) 6) (= (owed customer4) 4) (= (owed customer1) 1)
    (= (owed customer3) 9) (= (worth coin1) 1) (= (worth coin10) 10) (= (in-drawer coin1) 1)
    (= (in-drawer coin10) 0))
  (:goal (and
    (served customer2) (served customer4) (served customer1) (served customer3))))
