(define (problem services-training-9)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 - service
    n1 n2 - count)
  (:init
    (guests svc1 n1) (guests svc4 n1) (guests svc2 none) (guests svc3 none) (guests hardware n2) (one-more n1 n2)
    (one-more none n1) (running svc1) (running svc2) (running svc3) (running svc4) (running hardware)
    (runs-on svc3 svc4) (runs-on svc4 svc1) (runs-on svc1 hardware) (runs-on svc2 hardware))
  (:goal (and
    (patched svc1) (patched svc3) (patched svc4) (running svc2) (running svc3))))
