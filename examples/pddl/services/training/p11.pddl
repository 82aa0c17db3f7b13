(define (problem services-training-11)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 - service
    n1 n2 - count)
  (:init
    (guests svc1 none) (guests svc2 none) (guests svc3 none) (guests svc4 none) (guests svc5 none)
    (guests hardware n1) (one-more n1 n2) (one-more none n1) (running svc2) (running hardware) (runs-on svc1 svc3)
    (runs-on svc3 svc4) (runs-on svc4 svc2) (runs-on svc5 svc3) (runs-on svc2 hardware))
  (:goal (and
    (not (running svc4)) (patched svc3) (patched svc5) (running svc2))))
