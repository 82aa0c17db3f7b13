(define (problem services-training-7)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 - service
    n1 n2 - count)
  (:init
    (guests svc3 n1) (guests svc4 n2) (guests svc1 none) (guests svc2 none) (guests hardware n1) (one-more n1 n2)
    (one-more none n1) (running svc1) (running svc2) (running svc3) (running svc4) (running hardware)
    (runs-on svc1 svc4) (runs-on svc2 svc3) (runs-on svc3 svc4) (runs-on svc4 hardware))
  (:goal (and
    (patched svc4) (running svc1) (running svc2))))
