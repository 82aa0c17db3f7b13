(define (problem services-training-14)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 svc6 svc7 - service
    n1 n2 - count)
  (:init
    (guests svc1 none) (guests svc2 none) (guests svc3 none) (guests svc4 none) (guests svc5 none)
    (guests svc6 none) (guests svc7 none) (guests hardware none) (one-more n1 n2) (one-more none n1)
    (running hardware) (runs-on svc1 svc3) (runs-on svc2 svc1) (runs-on svc3 svc6) (runs-on svc6 svc4)
    (runs-on svc7 svc6) (runs-on svc4 hardware) (runs-on svc5 hardware))
  (:goal (and
    (patched svc3) (patched svc6) (running svc2) (running svc5) (running svc7))))
