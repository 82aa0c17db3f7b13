(define (problem till-testing-2) (:domain till)
  (:objects
    customer1 customer2 customer3 customer4 customer5 customer6 customer7 customer8 customer9 customer10 customer11
    customer12 customer13 customer14 customer15 customer16 customer17 customer18 customer19 customer20 customer21
    customer22 customer23 customer24 customer25 customer26 customer27 customer28 customer29 customer30 - customer
    coin1 coin5 coin10 coin20 coin50 - coin)
  (:init
    (at-counter customer7) (last customer14) (behind customer1 customer7) (behind customer28 customer1)
    (behind customer6 customer28) (behind customer19 customer6) (behind customer3 customer19)
    (behind customer25 customer3) (behind customer30 customer25) (behind customer16 customer30)
    (behind customer29 customer16) (behind customer9 customer29) (behind customer8 customer9)
    (behind customer4 customer8) (behind customer23 customer4) (behind customer12 customer23)
    (behind customer10 customer12) (behind customer17 customer10) (behind customer22 customer17)
    (behind customer21 customer22) (behind customer2 customer21) (behind customer24 customer2)
    (behind customer11 customer24) (behind customer20 customer11) (behind customer27 customer20)
    (behind customer15 customer27) (behind customer13 customer15) (behind customer5 customer13)
    (behind customer18 customer5) (behind customer26 customer18) (behind customer14 customer26)
    (= (owed customer7) 66) (= (owed customer1) 16) (= (owed customer28) 66) (= (owed customer6) 9)
    (= (owed customer19) 24) (= (owed customer3) 49) (= (owed customer25) 57) (= (owed customer30) 77)
    (= (owed customer16) 2) (= (owed customer29) 10) (= (owed customer9) 49) (= (owed customer8) 83)
    (= (owed customer4) 15) (= (owed customer23) 6) (= (owed customer12) 17) (= (owed customer10) 11)
    (= (owed customer17) 82) (= (owed customer22) 63) (= (owed customer21) 96) (= (owed customer2) 14)
    (= (owed customer24) 74) (= (owed customer11) 79) (= (owed customer20) 41) (= (owed customer27) 64)
    (= (owed customer15) 89) (= (owed customer13) 70) (= (owed customer5) 74) (= (owed customer18) 98)
    (= (owed customer26) 88) (= (owed customer14) 19) (= (worth coin1) 1) (= (worth coin5) 5) (= (worth coin10) 10)
    (= (worth coin20) 20) (= (worth coin50) 50) (= (in-drawer coin1) 2) (= (in-drawer coin5) 2)
    (= (in-drawer coin10) 0) (= (in-drawer coin20) 3) (= (in-drawer coin50) 2))
  (:goal (and
    (served customer7) (served customer1) (served customer28) (served customer6) (served customer19)
    (served customer3) (served customer25) (served customer30) (served customer16) (served customer29)
    (served customer9) (served customer8) (served customer4) (served customer23) (served customer12)
    (served customer10) (served customer17) (served customer22) (served customer21) (served customer2)
    (served customer24) (served customer11) (served customer20) (served customer27) (served customer15)
    (served customer13) (served customer5) (served customer18) (served customer26) (served customer14))))
