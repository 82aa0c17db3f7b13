(define (problem services-training-1)
  (:domain services)
  (:objects
    svc1 - service
    n1 - count)
  (:init
    (guests svc1 none) (guests hardware none) (one-more none n1) (running hardware) (runs-on svc1 hardware))
  (:goal (and
    (patched svc1) (running svc1))))
