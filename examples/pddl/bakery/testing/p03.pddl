(define (problem bakery-testing-3)
  (:domain bakery)
  (:objects
    shop1 shop2 shop3 shop4 shop5 shop6 shop7 shop8 shop9 shop10 shop11 shop12 shop13 shop14 shop15 shop16 shop17
    shop18 shop19 shop20 shop21 shop22 shop23 shop24 shop25 shop26 shop27 shop28 shop29 shop30 shop31 shop32 shop33
    shop34 shop35 shop36 shop37 shop38 shop39 shop40 shop41 shop42 shop43 shop44 shop45 shop46 shop47 shop48 shop49
    shop50 shop51 shop52 shop53 shop54 shop55 shop56 shop57 shop58 shop59 shop60 - shop)
  (:init
    (van-at shop54) (= (on-shelf) 1) (= (in-van) 0) (= (capacity) 27) (= (ordered shop1) 9) (= (ordered shop2) 6)
    (= (ordered shop3) 1) (= (ordered shop4) 1) (= (ordered shop5) 4) (= (ordered shop6) 7) (= (ordered shop7) 6)
    (= (ordered shop8) 4) (= (ordered shop9) 2) (= (ordered shop10) 6) (= (ordered shop11) 1) (= (ordered shop12) 2)
    (= (ordered shop13) 6) (= (ordered shop14) 1) (= (ordered shop15) 1) (= (ordered shop16) 2)
    (= (ordered shop17) 6) (= (ordered shop18) 8) (= (ordered shop19) 3) (= (ordered shop20) 8)
    (= (ordered shop21) 6) (= (ordered shop22) 6) (= (ordered shop23) 1) (= (ordered shop24) 4)
    (= (ordered shop25) 9) (= (ordered shop26) 4) (= (ordered shop27) 7) (= (ordered shop28) 3)
    (= (ordered shop29) 2) (= (ordered shop30) 7) (= (ordered shop31) 9) (= (ordered shop32) 9)
    (= (ordered shop33) 1) (= (ordered shop34) 9) (= (ordered shop35) 4) (= (ordered shop36) 1)
    (= (ordered shop37) 1) (= (ordered shop38) 7) (= (ordered shop39) 2) (= (ordered shop40) 2)
    (= (ordered shop41) 6) (= (ordered shop42) 2) (= (ordered shop43) 2) (= (ordered shop44) 4)
    (= (ordered shop45) 5) (= (ordered shop46) 8) (= (ordered shop47) 1) (= (ordered shop48) 2)
    (= (ordered shop49) 1) (= (ordered shop50) 4) (= (ordered shop51) 7) (= (ordered shop52) 4)
    (= (ordered shop53) 4) (= (ordered shop54) 3) (= (ordered shop55) 1) (= (ordered shop56) 1)
    (= (ordered shop57) 9) (= (ordered shop58) 2) (= (ordered shop59) 2) (= (ordered shop60) 1))
  (:goal (forall (?shop - shop) (= (ordered ?shop) 0))))
