(define (problem bakery-training-2)
  (:domain bakery)
  (:objects
    shop1 shop2 - shop)
  (:init
    (van-at bakery) (= (on-shelf) 1) (= (in-van) 0) (= (capacity) 2) (= (ordered shop1) 2) (= (ordered shop2) 3))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
