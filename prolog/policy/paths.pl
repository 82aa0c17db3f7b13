:- module(pyl_paths,
          [ toward/5,                   % +Lifetime, +Link, +From, +To, -Next
            forget_paths/1              % ?Lifetime
          ]).
:- use_module(library(lists)).

/** <module> Shortest paths over a relation between objects

Distances to a destination are found breadth first, only as far out as some
question has needed, and kept: for the whole `problem` where the relation is
static, else for one `step`.
*/

:- set_prolog_flag(optimise, true).

% search(To, Key, Lifetime, Distances): Key is Link made ground, and Distances a trie from places to distances.
% frontier(Distances, Reached, Places): the places furthest out so far.
:- dynamic search/4, frontier/3.

%!  forget_paths(?Lifetime) is det.

forget_paths(Lifetime) :-
    (   \+ \+ search(_, _, Lifetime, _) -> forget_searches(Lifetime) ; true ).

forget_searches(Lifetime) :-
    forall(retract(search(_, _, Lifetime, Distances)),
           ( retractall(frontier(Distances, _, _)), trie_destroy(Distances) )).

%!  toward(+Lifetime, +Link, +From, +To, -Next) is nondet.
%
%   Next is the first place after From on a shortest path to To. Link is
%   link(Here, There, Goal), where Goal finds the single hops.

toward(Lifetime, Link, From, To, Next) :-
    (   ground(From-To) -> From \== To ; throw(error(instantiation_error, _)) ),
    distances(Lifetime, Link, To, Distances),
    distance(Distances, Link, From, Distance),
    Nearer is Distance - 1,
    copy_term(Link, link(From, Next, Hop)),
    call(Hop),
    trie_lookup(Distances, Next, Nearer).

distances(Lifetime, Link, To, Distances) :-
    copy_term(Link, Key),
    numbervars(Key, 0, _),
    (   search(To, Key, _, Distances)
    ->  true
    ;   trie_new(Distances),
        trie_insert(Distances, To, 0),
        assertz(frontier(Distances, 0, [To])),
        assertz(search(To, Key, Lifetime, Distances))
    ).

distance(Distances, Link, From, Distance) :-
    (   trie_lookup(Distances, From, Known)
    ->  Distance = Known
    ;   once(retract(frontier(Distances, Reached, Frontier))),
        Frontier \== [],
        Further is Reached + 1,
        copy_term(Link, link(Here, There, Hop)),
        findall(Here,
                ( member(There, Frontier),
                  call(Hop),
                  \+ trie_lookup(Distances, Here, _),
                  trie_insert(Distances, Here, Further)
                ),
                Next),
        assertz(frontier(Distances, Further, Next)),
        distance(Distances, Link, From, Distance)
    ).
