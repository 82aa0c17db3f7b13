(define (problem services-training-10)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 - service
    n1 n2 - count)
  (:init
    (guests svc2 n1) (guests svc4 n2) (guests svc5 n1) (guests svc1 none) (guests svc3 none) (guests hardware n1)
    (one-more n1 n2) (one-more none n1) (running svc1) (running svc2) (running svc3) (running svc4) (running svc5)
    (running hardware) (runs-on svc1 svc2) (runs-on svc2 svc4) (runs-on svc3 svc4) (runs-on svc4 svc5)
    (runs-on svc5 hardware))
  (:goal (and
    (patched svc5) (running svc1) (running svc3))))
