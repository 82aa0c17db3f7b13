(define (problem services-training-8)
  (:domain services)
  (:objects
    svc1 svc2 svc3 svc4 - service
    n1 - count)
  (:init
    (guests svc1 none) (guests svc2 none) (guests svc3 none) (guests svc4 none) (guests hardware none)
    (one-more none n1) (running hardware) (runs-on svc1 svc4) (runs-on svc2 svc1) (runs-on svc3 svc2)
    (runs-on svc4 hardware))
  (:goal (and
    (patched svc3) (patched svc4) (running svc1) (running svc2) (running svc3) (running svc4))))
