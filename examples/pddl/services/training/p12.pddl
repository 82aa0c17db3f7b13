(define (problem services-training-12)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 svc5 svc6 - service
    n1 n2 n3 - count)
  (:init
    (guests svc2 n2) (guests svc1 none) (guests svc3 none) (guests svc4 none) (guests svc5 none) (guests svc6 none)
    (guests hardware n3) (one-more n1 n2) (one-more n2 n3) (one-more none n1) (running svc1) (running svc2)
    (running svc4) (running svc5) (running svc6) (running hardware) (runs-on svc1 svc2) (runs-on svc3 svc1)
    (runs-on svc5 svc2) (runs-on svc2 hardware) (runs-on svc4 hardware) (runs-on svc6 hardware))
  (:goal (and
    (patched svc3) (patched svc4) (running svc1) (running svc3) (running svc4) (running svc5) (running svc6))))
