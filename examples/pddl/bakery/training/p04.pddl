(define (problem bakery-training-4)
  (:domain bakery)
  (:objects
    shop1 shop2 - shop)
  (:init
    (van-at bakery) (= (on-shelf) 2) (= (in-van) 0) (= (capacity) 3) (= (ordered shop1) 2) (= (ordered shop2) 3))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
