(define (problem bakery-training-6)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 - shop)
  (:init
    (van-at shop1) (= (on-shelf) 1) (= (in-van) 0) (= (capacity) 1) (= (ordered shop1) 1) (= (ordered shop2) 1)
    (= (ordered shop3) 3))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
