:- module(pyl_chains,
          [ find_chains/1,              % +States
            chain_predicate/2,          % ?Kind, ?Indicator
            chained/3,                  % +Relation, ?From, ?To
            closure_of/2                % ?Relation, ?Closure
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(invent).
:- use_module(vocabulary).

/** <module> Relations that form chains, such as one thing resting on another

Rules may use two predicates over each: its transitive closure, and the length of the chain from an object.
*/

%!  chain_predicate(?Kind, ?Indicator) is nondet.
%
%   Indicator is an invented `closure` or `length`.

%!  closure_of(?Relation, ?Closure) is nondet.
%
%   Closure is the name of the domain's own predicate, or of the invented one.

:- dynamic chain_predicate/2, closure_of/2.

%!  find_chains(+States:list) is det.
%
%   Invent them for each fluent that forms chains, and never cycles or forks, in States.

find_chains(States) :-
    retractall(chain_predicate(_, _)),
    retractall(closure_of(_, _)),
    forall(( predicate_kind(Relation/2, fluent),
             maplist(closure_in(Relation), States, Closures),
             once(( member(Pairs, Closures), member(_-Middle, Pairs), memberchk(Middle-_, Pairs) ))
           ),
           ( invent_closure(Relation, States, Closures), invent_length(Relation) )).

closure_in(Relation, Facts, Pairs) :-
    load_state(Facts),
    Link =.. [Relation, From, _],
    findall(From, holds(Link), Sources),
    is_set(Sources),
    finishes_within(200 000, findall(X-Y, chained(Relation, X, Y), Found)),
    sort(Found, Pairs).

%!  chained(+Relation, ?From, ?To) is nondet.

chained(Relation, X, Y) :-
    Link =.. [Relation, X, Next],
    holds(Link),
    (   Y = Next ; chained(Relation, Next, Y) ).

invent_closure(Relation, States, Closures) :-
    (   predicate_kind(Name/2, background), over_objects(Name/2), maplist(defines_pairs(Name), States, Closures)
    ->  true
    ;   maplist(invented_literal([Relation, transitively]), [[X, Y], [X, Middle], [Middle, Y]], [Head, Up, Down]),
        maplist(link(Relation), [X-Y, Middle-Y, X-Middle], [Link, Last, First]),
        define([(Head :- Link), (Head :- ( var(Y) -> First, Down ; Last, Up ))]),
        note(closure, Head),
        functor(Head, Name, _)
    ),
    assertz(closure_of(Relation, Name)).

link(Relation, X-Y, Link) :-
    Link =.. [Relation, X, Y].

defines_pairs(Name, Facts, Pairs) :-
    load_state(Facts),
    background_facts(Name/2, Instances),
    maplist(link(Name), Pairs, Instances).

invent_length(Relation) :-
    maplist(invented_literal([Relation, depth]), [[X, Depth], [Y, Less]], [Head, Rest]),
    link(Relation, X-Y, Link),
    define([(Head :- ( Link -> Rest, Depth is Less + 1 ; Depth = 0 ))]),
    note(length, Head).

note(Kind, Head) :-
    indicator(Head, Indicator),
    assertz(chain_predicate(Kind, Indicator)).
