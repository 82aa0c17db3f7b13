(define (problem bakery-testing-2)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 shop4 shop5 shop6 shop7 shop8 shop9 shop10 shop11 shop12 shop13 shop14 shop15 shop16 shop17
    shop18 shop19 shop20 shop21 shop22 shop23 shop24 shop25 - shop)
  (:init
    (van-at shop15) (= (on-shelf) 0) (= (in-van) 0) (= (capacity) 21) (= (ordered shop1) 3) (= (ordered shop2) 3)
    (= (ordered shop3) 7) (= (ordered shop4) 7) (= (ordered shop5) 7) (= (ordered shop6) 9) (= (ordered shop7) 1)
    (= (ordered shop8) 4) (= (ordered shop9) 1) (= (ordered shop10) 4) (= (ordered shop11) 6) (= (ordered shop12) 9)
    (= (ordered shop13) 7) (= (ordered shop14) 5) (= (ordered shop15) 7) (= (ordered shop16) 8)
    (= (ordered shop17) 2) (= (ordered shop18) 5) (= (ordered shop19) 7) (= (ordered shop20) 3)
    (= (ordered shop21) 4) (= (ordered shop22) 4) (= (ordered shop23) 5) (= (ordered shop24) 3)
    (= (ordered shop25) 2))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
