(define (problem till-testing-1) (:domain till)
  (:objects
    customer1 customer2 customer3 customer4 customer5 customer6 customer7 customer8 customer9 customer10 customer11
    customer12 customer13 customer14 customer15 customer16 customer17 customer18 customer19 customer20 - customer
    coin1 coin2 coin5 coin10 coin50 - coin)
  (:init
    (at-counter customer7) (last customer14) (behind customer20 customer7) (behind customer1 customer20)
    (behind customer10 customer1) (behind customer11 customer10) (behind customer12 customer11)
    (behind customer8 customer12) (behind customer15 customer8) (behind customer6 customer15)
    (behind customer5 customer6) (behind customer16 customer5) (behind customer9 customer16)
    (behind customer13 customer9) (behind customer18 customer13) (behind customer2 customer18)
    (behind customer4 customer2) (behind customer3 customer4) (behind customer17 customer3)
    (behind customer19 customer17) (behind customer14 customer19) (= (owed customer7) 46) (= (owed customer20) 1)
    (= (owed customer1) 70) (= (owed customer10) 24) (= (owed customer11) 10) (= (owed customer12) 63)
    (= (owed customer8) 74) (= (owed customer15) 44) (= (owed customer6) 89) (= (owed customer5) 1)
    (= (owed customer16) 23) (= (owed customer9) 1) (= (owed customer13) 74) (= (owed customer18) 31)
    (= (owed customer2) 88) (= (owed customer4) 42) (= (owed customer3) 36) (= (owed customer17) 69)
    (= (owed customer19) 64) (= (owed customer14) 75) (= (worth coin1) 1) (= (worth coin2) 2) (= (worth coin5) 5)
    (= (worth coin10) 10) (= (worth coin50) 50) (= (in-drawer coin1) 1) (= (in-drawer coin2) 3)
    (= (in-drawer coin5) 0) (= (in-drawer coin10) 3) (= (in-drawer coin50) 1))
  (:goal (and
    (served customer7) (served customer20) (served customer1) (served customer10) (served customer11)
    (served customer12) (served customer8) (served customer15) (served customer6) (served customer5)
    (served customer16) (served customer9) (served customer13) (served customer18) (served customer2)
    (served customer4) (served customer3) (served customer17) (served customer19) (served customer14))))
