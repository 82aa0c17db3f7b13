; Each service runs on a host, which is another service or the hardware. It starts only while its host runs,
; and stops only when nothing runs on it. It can be patched only while stopped, so patching one service means
; taking down everything above it, and bringing that up again afterwards.
(define (domain services)
  (:requirements :strips :typing :negative-preconditions)
  (:types service - host
          host count)
  (:constants hardware - host
              none - count)
  (:predicates (runs-on ?service - service ?host - host)
               (running ?host - host)
               (guests ?host - host ?count - count)
               (one-more ?fewer ?more - count)
               (patched ?service - service))

  (:action start
    :parameters (?service - service ?host - host ?fewer ?more - count)
    :precondition (and (runs-on ?service ?host) (running ?host) (not (running ?service))
                       (guests ?host ?fewer) (one-more ?fewer ?more))
    :effect (and (running ?service) (guests ?host ?more) (not (guests ?host ?fewer))))

  (:action stop
    :parameters (?service - service ?host - host ?fewer ?more - count)
    :precondition (and (runs-on ?service ?host) (running ?service) (guests ?service none)
                       (guests ?host ?more) (one-more ?fewer ?more))
    :effect (and (not (running ?service)) (guests ?host ?fewer) (not (guests ?host ?more))))

  (:action patch
    :parameters (?service - service)
    :precondition (and (not (running ?service)) (not (patched ?service)))
    :effect (patched ?service)))
