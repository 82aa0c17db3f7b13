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

% search(Key, Lifetime, Distances): Key is Link and the destination, made ground.
% Distances is a trie from places to their distances, which also holds the frontier.
:- dynamic search/4.

%!  forget_paths(?Lifetime) is det.

forget_paths(Lifetime) :-
    forall(retract(search(_, _, Lifetime, Distances)), trie_destroy(Distances)).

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
    trie_lookup(Distances, place(Next), Nearer).

distances(Lifetime, Link, To, Distances) :-
    copy_term(Link, Key),
    numbervars(Key, 0, _),
    (   search(To, Key, _, Distances)
    ->  true
    ;   trie_new(Distances),
        trie_insert(Distances, place(To), 0),
        trie_insert(Distances, frontier, 0-[To]),
        assertz(search(To, Key, Lifetime, Distances))
    ).

distance(Distances, Link, From, Distance) :-
    (   trie_lookup(Distances, place(From), Known)
    ->  Distance = Known
    ;   trie_lookup(Distances, frontier, Reached-Frontier),
        Frontier \== [],
        Further is Reached + 1,
        copy_term(Link, link(Here, There, Hop)),
        findall(Here,
                ( member(There, Frontier),
                  call(Hop),
                  \+ trie_lookup(Distances, place(Here), _),
                  trie_insert(Distances, place(Here), Further)
                ),
                Next),
        trie_update(Distances, frontier, Further-Next),
        distance(Distances, Link, From, Distance)
    ).
