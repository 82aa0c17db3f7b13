; A workshop makes each good from two others, which are used up, with the right tool on its one bench.
; Raw goods are ordered in. The store has room for one of each good, so an ingredient that two recipes share
; has to be made twice, and making one good that is wanted can use up another.
(define (domain workshop)
  (:requirements :strips :typing :negative-preconditions)
  (:types good tool)
  (:predicates (raw ?good - good)
               (recipe ?product ?base ?fitting - good)
               (made-with ?product - good ?tool - tool)
               (stocked ?good - good)
               (mounted ?tool - tool)
               (bench-free))

  (:action order
    :parameters (?good - good)
    :precondition (and (raw ?good) (not (stocked ?good)))
    :effect (stocked ?good))

  (:action mount
    :parameters (?tool - tool)
    :precondition (bench-free)
    :effect (and (mounted ?tool) (not (bench-free))))

  (:action unmount
    :parameters (?tool - tool)
    :precondition (mounted ?tool)
    :effect (and (bench-free) (not (mounted ?tool))))

  (:action make
    :parameters (?product ?base ?fitting - good ?tool - tool)
    :precondition (and (recipe ?product ?base ?fitting) (made-with ?product ?tool)
                       (stocked ?base) (stocked ?fitting) (mounted ?tool) (not (stocked ?product)))
    :effect (and (stocked ?product) (not (stocked ?base)) (not (stocked ?fitting)))))
