:- module(pyl_outcomes,
          [ with_probability/3,         % +Origin, +Written, -Outcome
            weighing_goal/4,            % +Place, +Outcomes, -Possible, -Goal
            seed_outcomes/1,            % +Seed
            draw_outcome/3,             % +Outcomes, -Index, -Outcome
            apply_outcome/3             % +Outcome, -Added, -Removed
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(chance).
:- use_module(errors).
:- use_module(guards).
:- use_module(predicates).

/** <module> The ways in which an action can turn out

An outcome is outcome(Probability, Adds, Deletes).
*/

:- set_prolog_flag(optimise, true).

% Sums of floats are not exact, and people write a third as 0.3333333.
tolerance(1.0e-6).

%!  with_probability(+Origin, +Written, -Outcome) is det.
%
%   Outcome has its probability worked out, such as 1/3, unless that depends on the state.

with_probability(clause(_, Place, Names), outcome(Written, Adds, Deletes), outcome(Probability, Adds, Deletes)) :-
    (   \+ plain_expression(Written) -> refuse(Place, not_a_probability(Written), Names)
    ;   ground(Written) -> probability(Place, Written, Probability)
    ;   Probability = Written
    ).

probability(Place, Written, Probability) :-
    (   plain_expression(Written), catch(Probability is Written, error(_, _), fail), Probability >= 0
    ->  true
    ;   refuse(Place, not_a_probability(Written))
    ).

%!  weighing_goal(+Place, +Outcomes:list, -Possible, -Goal) is det.
%
%   After Goal, Possible has the Outcomes that can happen, and one that changes
%   nothing for the probability left over. Goal is `true` where they are known already.

weighing_goal(Place, Outcomes, Possible, Goal) :-
    (   forall(member(outcome(Probability, _, _), Outcomes), number(Probability))
    ->  possible(Outcomes, Place, 0, Possible), Goal = true
    ;   Goal = pyl_outcomes:possible(Outcomes, Place, 0, Possible)
    ).

possible([], Place, Sum, Possible) :-
    tolerance(Tolerance),
    Left is 1 - Sum,
    (   Left < -Tolerance -> refuse(Place, probabilities_sum_to(Sum))
    ;   Left > Tolerance -> Possible = [outcome(Left, [], [])]
    ;   Possible = []
    ).
possible([outcome(Written, Adds, Deletes)|Outcomes], Place, Sum0, Possible) :-
    probability(Place, Written, Probability),
    Sum is Sum0 + Probability,
    (   Probability =:= 0 -> Possible = More ; Possible = [outcome(Probability, Adds, Deletes)|More] ),
    possible(Outcomes, Place, Sum, More).

%!  seed_outcomes(+Seed:integer) is det.
%
%   Start the draws afresh. The same seed and the same actions then give the same outcomes.

seed_outcomes(Seed) :-
    seeded_source(Seed, Source),
    nb_setval(pyl_outcome_source, Source).

%!  draw_outcome(+Outcomes:list, -Index, -Outcome) is det.
%
%   Outcome is drawn by its probability, and is number Index from 1. A lone outcome uses up no draw.

draw_outcome([Only], 1, Only) :- !.
draw_outcome(Outcomes, Index, Outcome) :-
    (   nb_current(pyl_outcome_source, Source) -> true ; seed_outcomes(0), nb_getval(pyl_outcome_source, Source) ),
    draw_fraction(Source, Fraction),
    outcome_at(Outcomes, Fraction, 1, Index, Outcome).

outcome_at([First|Rest], Fraction, Number, Index, Outcome) :-
    First = outcome(Probability, _, _),
    (   ( Rest == [] ; Fraction < Probability )
    ->  Index = Number, Outcome = First
    ;   Left is Fraction - Probability,
        Next is Number + 1,
        outcome_at(Rest, Left, Next, Index, Outcome)
    ).

%!  apply_outcome(+Outcome, -Added:list, -Removed:list) is det.
%
%   Change the current state by a ground Outcome, and give the facts that really
%   changed. A fact that is both added and deleted holds afterwards.

apply_outcome(outcome(_, Adds, Deletes), Added, Removed) :-
    sort(Adds, New),
    sort(Deletes, Gone),
    ord_intersection(New, Gone, Kept),
    subtract(Deletes, Kept, Lost),
    include(remove_fact, Lost, Removed),
    include(add_fact, Adds, Added).

pyl_errors:cause(not_a_probability(Term)) -->
    quoted(Term), [' is not a probability: it should be a number from 0 to 1, and cannot be negative'].
pyl_errors:cause(probabilities_sum_to(Sum)) -->
    ['the probabilities of this action''s outcomes sum to ~6g, which is more than 1'-[Sum]].
