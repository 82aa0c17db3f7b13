(define (problem services-training-13)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 svc6 - service
    n1 n2 - count)
  (:init
    (guests svc1 n1) (guests svc2 n2) (guests svc3 n2) (guests svc4 none) (guests svc5 none) (guests svc6 none)
    (guests hardware n1) (one-more n1 n2) (one-more none n1) (running svc1) (running svc2) (running svc3)
    (running svc4) (running svc5) (running svc6) (running hardware) (runs-on svc1 svc3) (runs-on svc3 svc2)
    (runs-on svc4 svc2) (runs-on svc5 svc3) (runs-on svc6 svc1) (runs-on svc2 hardware))
  (:goal (and
    (patched svc1) (patched svc3) (patched svc6) (running svc2) (running svc4) (running svc5) (running svc6))))
