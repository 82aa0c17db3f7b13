(define (problem services-training-4)
  (:domain services)
  (:objects
    svc1 svc2 svc3 - service
    n1 n2 - count)
  (:init
    (guests svc2 n1) (guests svc1 none) (guests svc3 none) (guests hardware n2) (one-more n1 n2) (one-more none n1)
    (running svc1) (running svc2) (running svc3) (running hardware) (runs-on svc3 svc2) (runs-on svc1 hardware)
    (runs-on svc2 hardware))
  (:goal (and
    (patched svc3) (running svc1) (running svc3))))
