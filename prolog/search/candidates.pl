:- module(pyl_candidates,
          [ order_preconditions/0,
            actions_on_offer/1          % -Pairs
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/predicates').

/** <module> Listing the legal actions quickly

A domain's preconditions are in an order that suits checking a given action. To
list all actions it is far quicker to start from the fluent with the fewest
facts, such as the one that says where the agent is. That gives candidates,
and outcomes/2 still has the last word on each.
*/

most_actions(50 000).

:- dynamic reordered/0, candidate/1.

%!  order_preconditions is det.
%
%   Choose an order for states like the loaded one.

order_preconditions :-
    retractall(reordered),
    retractall(candidate(_)),
    findall(Action-Lookups, ( action_case(Action, Preconditions, _), leading_lookups(Preconditions, Lookups) ), Cases),
    (   forall(member(Action-Lookups, Cases), bound_by(Lookups, Action)),
        member(_-[First|Others], Cases),
        fact_count(First, Many),
        member(Other, Others),
        literal_kind(Other, fluent),
        fact_count(Other, Few),
        Many > 8 * max(1, Few)
    ->  maplist(add_candidate, Cases), assertz(reordered)
    ;   true
    ).

leading_lookups([], []).
leading_lookups([Condition|Conditions], Lookups) :-
    (   state_fact(Condition) -> Lookups = [Condition|More], leading_lookups(Conditions, More)
    ;   is_test(Condition) -> leading_lookups(Conditions, Lookups)
    ;   Lookups = []
    ).

fact_count(Lookup, Count) :-
    indicator(Lookup, Indicator),
    stored_predicate(Indicator, Stored),
    (   predicate_property(Stored, number_of_clauses(Count)) -> true ; Count = 0 ).

add_candidate(Action-Lookups) :-
    map_list_to_pairs(fact_count, Lookups, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Rarest),
    narrowest_first(Rarest, [], Ordered),
    maplist(condition_goal, Ordered, Goals),
    conjunction(Goals, Body),
    assertz((candidate(Action) :- Body)).

%!  actions_on_offer(-Pairs:list) is det.
%
%   As legal_outcomes/1, but throws `pyl_too_many_actions` where they would fill the memory.

actions_on_offer(Pairs) :-
    (   reordered
    ->  bounded_answers(Action, candidate(Action), Found),
        sort(Found, Actions),
        convlist(with_outcomes, Actions, Pairs)
    ;   bounded_answers(Action-Outcomes, outcomes(Action, Outcomes), Found),
        sort(1, @<, Found, Pairs)
    ).

:- meta_predicate bounded_answers(?, 0, -).

bounded_answers(Template, Goal, Answers) :-
    most_actions(Most),
    once(findnsols(Most, Template, Goal, Answers)),
    (   length(Answers, Most) -> throw(pyl_too_many_actions) ; true ).

with_outcomes(Action, Action-Outcomes) :-
    outcomes(Action, Outcomes).
