(define (problem bakery-training-7)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 shop4 - shop)
  (:init
    (van-at shop4) (= (on-shelf) 1) (= (in-van) 0) (= (capacity) 5) (= (ordered shop1) 3) (= (ordered shop2) 5)
    (= (ordered shop3) 4) (= (ordered shop4) 5))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
