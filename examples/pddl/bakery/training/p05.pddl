(define (problem bakery-training-5)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 - shop)
  (:init
    (van-at shop2) (= (on-shelf) 0) (= (in-van) 0) (= (capacity) 1) (= (ordered shop1) 4) (= (ordered shop2) 4)
    (= (ordered shop3) 1))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
