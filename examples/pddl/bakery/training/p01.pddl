(define (problem bakery-training-1)
  (:domain bakery)
  (:objects
    shop1 - shop)
  (:init
    (van-at shop1) (= (on-shelf) 0) (= (in-van) 0) (= (capacity) 1) (= (ordered shop1) 2))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
