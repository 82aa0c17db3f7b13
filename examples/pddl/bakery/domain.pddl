; A van takes loaves from the bakery to the shops that have ordered them. It holds only so many at a time.
(define (domain bakery)
  (:requirements :typing :numeric-fluents)
  (:types shop - place)
  (:constants bakery - place)
  (:predicates (van-at ?place - place))
  (:functions (on-shelf) (in-van) (capacity) (ordered ?shop - shop))

  (:action bake
    :parameters ()
    :precondition (and (van-at bakery) (< (on-shelf) 1))
    :effect (increase (on-shelf) 4))

  (:action load
    :parameters ()
    :precondition (and (van-at bakery) (>= (on-shelf) 1) (< (in-van) (capacity)))
    :effect (and (decrease (on-shelf) 1) (increase (in-van) 1)))

  (:action drive
    :parameters (?from ?to - place)
    :precondition (van-at ?from)
    :effect (and (not (van-at ?from)) (van-at ?to)))

  (:action deliver
    :parameters (?shop - shop)
    :precondition (and (van-at ?shop) (>= (in-van) 1) (>= (ordered ?shop) 1))
    :effect (and (decrease (in-van) 1) (decrease (ordered ?shop) 1))))
