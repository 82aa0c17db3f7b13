; Customers queue for their change, which must be exact. A coin that has been handed over is never given back.
(define (domain till)
  (:requirements :typing :numeric-fluents)
  (:types customer coin)
  (:predicates (at-counter ?c - customer) (behind ?next ?c - customer) (last ?c - customer) (served ?c - customer))
  (:functions (owed ?c - customer) (worth ?k - coin) (in-drawer ?k - coin))

  (:action hand-over
    :parameters (?k - coin ?c - customer)
    :precondition (and (at-counter ?c) (>= (in-drawer ?k) 1))
    :effect (and (decrease (owed ?c) (worth ?k)) (decrease (in-drawer ?k) 1)))

  (:action break-roll
    :parameters (?k - coin)
    :precondition (= (in-drawer ?k) 0)
    :effect (increase (in-drawer ?k) 4))

  (:action call-next
    :parameters (?c ?next - customer)
    :precondition (and (at-counter ?c) (behind ?next ?c) (= (owed ?c) 0))
    :effect (and (served ?c) (at-counter ?next) (not (at-counter ?c))))

  (:action close-up
    :parameters (?c - customer)
    :precondition (and (at-counter ?c) (last ?c) (= (owed ?c) 0))
    :effect (and (served ?c) (not (at-counter ?c)))))
