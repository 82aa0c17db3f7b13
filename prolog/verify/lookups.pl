:- module(pyl_lookups,
          [ watching_lookups/2,         % +Goals, :Goal
            proof_lookups/2             % :Goal, -Lookups
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../policy/agenda').
:- use_module('../policy/clauses').
:- use_module('../policy/modules').
:- use_module('../policy/rules', [decision/2]).
:- use_module('../world/actions', [case_outcomes/2, legal/1]).
:- use_module('../world/predicates').

/** <module> Watching which facts and goals a proof looks up

The compiled clauses of the domain and the policy are swapped, for a while, for
copies that take note of their lookups. So what is watched is the interpreter
itself, which pays nothing for it at other times. (library(prolog_wrap) would be
shorter, but unwrapping corrupts the atom table in SWI-Prolog 9.0.4.)
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate watching_lookups(+, 0), proof_lookups(0, -).

% watched(Lookup, Module, Item): a call of Module:Lookup finds Item.
:- dynamic watched/3.

%!  watching_lookups(+Goals:list, :Goal) is semidet.
%
%   Call Goal once. It may use proof_lookups/2 on problems whose goals are among Goals.

watching_lookups(Goals, Goal) :-
    retractall(watched(_, _, _)),
    forall(lookup(Goals, Module:Lookup, Item), assertz(watched(Lookup, Module, Item))),
    findall(Head-Clauses, compiled(Head, Clauses), Plain),
    maplist(noting_predicate, Plain, Noting),
    b_setval(pyl_lookups, off),
    setup_call_cleanup(maplist(redefine, Noting), once(Goal), maplist(redefine, Plain)).

lookup(_, Stored, fact(Literal)) :-
    stored(Literal, Stored),
    \+ literal_kind(Literal, background).
lookup(Goals, Lookup, Item) :-
    maplist(indicator, Goals, Indicators),
    sort(Indicators, Distinct),
    member(Indicator, Distinct),
    indicator(Goal, Indicator),
    goal_lookups(Goal, Lookup, Item).
% A rule for any goal at all meets the open ones in the problem's order.
lookup(_, Lookup, goal(Goal)) :-
    goal_lookups(Goal, Lookup, _).

goal_lookups(Goal, Lookup, goal(Goal)) :- goal_lookup(Goal, _, Lookup).
goal_lookups(Goal, Lookup, open(Goal)) :- open_goal_lookup(Goal, Lookup).

compiled(Module:Head, Clauses) :-
    (   member(Head, [decision(_, _), module_rule(_, _, _), legal(_), case_outcomes(_, _)]),
        predicate_property(Head, imported_from(Module))
    ;   stored(Literal, Module:Head), literal_kind(Literal, background)
    ;   policy_defines(_, Module:Head)
    ),
    findall(Head-Body, clause(Module:Head, Body), Clauses).

redefine((Module:General)-Clauses) :-
    retractall(Module:General),
    forall(member(Head-Body, Clauses), assertz(Module:(Head :- Body))).

noting_predicate(General-Clauses, General-Noting) :-
    maplist(noting_clause, Clauses, Noting).

noting_clause(Head-Body, Head-Noting) :-
    mapsubterms(noting, Body, Noting).

% A list holds data, never a call.
noting(Term, Noting) :-
    compound(Term),
    (   Term = [_|_]
    ->  Noting = Term
    ;   (   Term = Module:Lookup -> compound(Lookup) ; Module = pyl_store, Lookup = Term ),
        watched(Lookup, Module, Item),
        Noting = ( pyl_lookups:start(Item, Note), Module:Lookup, pyl_lookups:finish(Note) )
    ).

:- public start/2, finish/1.

% The notes are in a backtrackable variable, so lookups under a negation drop out.
% The count of inferences gives each lookup a number of its own.
start(Item, Note) :-
    b_getval(pyl_lookups, Earlier),
    (   ( Earlier == off ; ground(Item) )
    ->  Note = none
    ;   statistics(inferences, Number), Note = [Number-Item|Earlier]
    ).

finish(Note) :-
    (   Note == none -> true ; b_setval(pyl_lookups, Note) ).

%!  proof_lookups(:Goal, -Lookups:list) is nondet.
%
%   Lookups has Number-Item for each lookup in this proof of Goal that could have
%   found something else. Proofs that share a lookup share its Number.

proof_lookups(Goal, Lookups) :-
    b_setval(pyl_lookups, []),
    call(Goal),
    b_getval(pyl_lookups, Latest),
    b_setval(pyl_lookups, off),
    reverse(Latest, Lookups).
