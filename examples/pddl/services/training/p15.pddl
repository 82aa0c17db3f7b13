(define (problem services-training-15)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 svc6 svc7 svc8 - service
    n1 n2 - count)
  (:init
    (guests svc2 n1) (guests svc1 none) (guests svc3 none) (guests svc4 none) (guests svc5 none) (guests svc6 none)
    (guests svc7 none) (guests svc8 none) (guests hardware n1) (one-more n1 n2) (one-more none n1) (running svc2)
    (running svc8) (running hardware) (runs-on svc1 svc7) (runs-on svc3 svc4) (runs-on svc5 svc7)
    (runs-on svc6 svc1) (runs-on svc7 svc3) (runs-on svc8 svc2) (runs-on svc2 hardware) (runs-on svc4 hardware))
  (:goal (and
    (patched svc2) (patched svc3) (patched svc7) (running svc1) (running svc5) (running svc6) (running svc7)
    (running svc8))))
