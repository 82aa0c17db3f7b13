:- module(pyl_state,
          [ load_state/1,               % +Facts
            loaded_size/1,              % -Count
            current_facts/1,            % -Facts
            current_fluents/1,          % -Fluents
            switch_fluents/2,           % +From, +To
            legal_actions/1,            % -Actions
            legal_outcomes/1,           % -Pairs
            outcome_fluents/3           % +Fluents, +Outcome, -Next
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(compile).
:- use_module(domain).
:- reexport(domain, [perform/3]).
:- use_module(limits).
:- use_module(predicates).

/** <module> The state being stepped

The database holds one state. A search keeps the others as ordered sets of
their fluents, and switches the database between them.

    ?- load_state([clear(a), on(a, b), onFloor(b)]), perform(moveFloor(a), Added, Removed).
    Added = [onFloor(a), clear(b)], Removed = [on(a, b)].
*/

%!  load_state(+Facts:list) is det.
%
%   Make the distinct Facts, with the domain's own, the current state.

load_state(Facts) :-
    length(Facts, Count),
    nb_setval(pyl_loaded_size, Count),
    suit_limit_to(Count),
    replace_fluents(Facts, Statics),
    replace_statics(Statics, declare_supplied),
    (   domain_fact(Fact), add_fact(Fact), fail ; true ).

declare_supplied(Fact) :-
    indicator(Fact, Indicator),
    indicator(General, Indicator),
    declare_mentioned(General).

state_predicate(Fact, Stored) :-
    stored(Fact, Stored),
    state_fact(Fact).

%!  loaded_size(-Count) is det.
%
%   The last state to be loaded had so many facts.

loaded_size(Count) :-
    nb_getval(pyl_loaded_size, Count).

%!  current_facts(-Facts:list) is det.

current_facts(Facts) :-
    findall(Fact, ( state_predicate(Fact, Stored), call(Stored) ), Facts).

%!  current_fluents(-Fluents:ordset) is det.

current_fluents(Fluents) :-
    findall(Fact,
            ( predicate_kind(Indicator, fluent), indicator(Fact, Indicator), stored(Fact, Stored), call(Stored) ),
            Facts),
    sort(Facts, Fluents).

%!  switch_fluents(+From:ordset, +To:ordset) is det.
%
%   Change the current state, whose fluents are From, to the one with To.

switch_fluents(From, To) :-
    ord_subtract(From, To, Gone),
    ord_subtract(To, From, New),
    maplist(remove_fact, Gone),
    maplist(add_fact, New).

%!  legal_actions(-Actions:ordset) is det.

legal_actions(Actions) :-
    findall(Action, legal(Action), Found),
    sort(Found, Actions).

%!  legal_outcomes(-Pairs:list) is det.
%
%   Pairs holds Action-Outcomes once for each legal action, in the actions' standard order.

legal_outcomes(Pairs) :-
    findall(Action-Outcomes, outcomes(Action, Outcomes), Found),
    sort(1, @<, Found, Pairs).

%!  outcome_fluents(+Fluents:ordset, +Outcome, -Next:ordset) is det.
%
%   Next follows Outcome in the state whose fluents are Fluents.

outcome_fluents(Fluents, outcome(_, Adds, Deletes), Next) :-
    sort(Deletes, Gone),
    sort(Adds, New),
    ord_subtract(Fluents, Gone, Kept),
    ord_union(Kept, New, Next).
