(define (problem bakery-testing-1)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 shop4 shop5 shop6 shop7 shop8 shop9 shop10 - shop)
  (:init
    (van-at shop9) (= (on-shelf) 2) (= (in-van) 0) (= (capacity) 1) (= (ordered shop1) 5) (= (ordered shop2) 6)
    (= (ordered shop3) 7) (= (ordered shop4) 8) (= (ordered shop5) 4) (= (ordered shop6) 4) (= (ordered shop7) 1)
    (= (ordered shop8) 8) (= (ordered shop9) 3) (= (ordered shop10) 4))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
