(define (problem services-testing-1)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 svc6 svc7 svc8 svc9 svc10 svc11 svc12 svc13 svc14 svc15 svc16 svc17 svc18 svc19 svc20
    - service
    n1 n2 n3 - count)
  (:init
    (guests svc5 n2) (guests svc7 n1) (guests svc8 n1) (guests svc10 n1) (guests svc12 n1) (guests svc14 n2)
    (guests svc15 n2) (guests svc18 n2) (guests svc19 n2) (guests svc20 n1) (guests svc1 none) (guests svc2 none)
    (guests svc3 none) (guests svc4 none) (guests svc6 none) (guests svc9 none) (guests svc11 none)
    (guests svc13 none) (guests svc16 none) (guests svc17 none) (guests hardware n1) (one-more n1 n2)
    (one-more n2 n3) (one-more none n1) (running svc2) (running svc3) (running svc5) (running svc7) (running svc8)
    (running svc9) (running svc10) (running svc11) (running svc12) (running svc13) (running svc14) (running svc15)
    (running svc16) (running svc18) (running svc19) (running svc20) (running hardware) (runs-on svc2 svc5)
    (runs-on svc1 svc13) (runs-on svc12 svc8) (runs-on svc15 svc5) (runs-on svc18 svc7) (runs-on svc3 svc10)
    (runs-on svc4 svc16) (runs-on svc6 svc13) (runs-on svc7 svc15) (runs-on svc8 svc19) (runs-on svc9 svc12)
    (runs-on svc10 svc15) (runs-on svc11 svc14) (runs-on svc13 svc20) (runs-on svc14 svc19) (runs-on svc16 svc18)
    (runs-on svc17 svc13) (runs-on svc19 svc18) (runs-on svc20 svc14) (runs-on svc5 hardware))
  (:goal (and
    (not (running svc8)) (patched svc1) (patched svc8) (patched svc11) (patched svc12) (patched svc13)
    (patched svc17) (running svc1) (running svc2) (running svc3) (running svc4) (running svc6) (running svc11)
    (running svc17))))
