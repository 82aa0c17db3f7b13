(define (problem bakery-training-8)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 shop4 - shop)
  (:init
    (van-at bakery) (= (on-shelf) 0) (= (in-van) 0) (= (capacity) 1) (= (ordered shop1) 4) (= (ordered shop2) 5)
    (= (ordered shop3) 3) (= (ordered shop4) 1))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
