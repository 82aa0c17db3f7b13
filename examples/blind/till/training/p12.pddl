(define (problem till-training-12) (:domain till)
  (:objects
    customer1 customer2 customer3 customer4 customer5 - customer
    coin1 coin2 coin10 - coin)
  (:init
    (at-counter customer1) (last customer3) (behind customer5 customer1) (behind customer2 customer5)
    (behind customer4 customer2) (behind customer3 customer4) (= (owed customer1) 4) (= (owed customer5) 8)
    (= (owed customer2) 12) (= (owed customer4) 10) (= (owed customer3) 10) (= (worth coin1) 1) (= (worth coin2) 2)
    (= (worth coin10) 10) (= (in-drawer coin1) 1) (= (in-drawer coin2) 3) (= (in-drawer coin10) 3))
  (:goal (and
    (served customer1) (served customer5) (served customer2) (served customer4) (served customer3))))
