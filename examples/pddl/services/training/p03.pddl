(define (problem services-training-3)
  (:domain services)
  (:objects
    svc1 svc2 - service
    n1 n2 - count)
  (:init
    (guests svc1 none) (guests svc2 none) (guests hardware n2) (one-more n1 n2) (one-more none n1) (running svc1)
    (running svc2) (running hardware) (runs-on svc1 hardware) (runs-on svc2 hardware))
  (:goal (and
    (patched svc1) (patched svc2) (running svc1) (running svc2))))
