:- module(pyl_features,
          [ rule_features/4,            % +Vocabulary, +Level, +Rule, -Features
            feature_tests/2,            % +Features, -Tests
            feature_mask/2,             % +Tests, -Mask
            feature_condition/3         % +Features, +Signed, -Condition
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module(specialise).

/** <module> Matching many mutations at once

A rule's features are the conditions that a mutation could add to it, numbered
from 1. One integer's bits say which of them hold for an action in a state, so
the controller can tell what any mutant would do there without running it.
*/

%!  rule_features(+Vocabulary, +Level, +Rule, -Features:list) is det.
%
%   Features holds Level-Condition, up to Level. Vocabulary is Relations-GoalPredicates.

rule_features(Relations-GoalPredicates, Most, rule(Goal, Action, _), Features) :-
    wider_conditions(Goal, Action, Relations, Most, Plain),
    (   Most >= 2
    ->  wider_conditions(Goal, Action, GoalPredicates, 1, OfGoals),
        convlist(as_goal, OfGoals, Wanted),
        append(Plain, Wanted, Features)
    ;   Features = Plain
    ).

as_goal(_-Literal, 2-(@(goal(Literal)))) :-
    compound(Literal),
    Literal \= (_ == _).

%!  feature_tests(+Features, -Tests:list) is det.
%!  feature_mask(+Tests, -Mask:integer) is det.
%
%   Bit N-1 of Mask is set where feature N holds, for the present values of the rule's arguments.

feature_tests(Features, Tests) :-
    maplist(feature_test, Features, Tests).

feature_test(_-Condition, Test) :-
    policy_body(Condition, Body),
    compile_policy_body(clause(Body, nowhere, []), Body, Test).

feature_mask(Tests, Mask) :-
    reverse(Tests, HighestFirst),
    foldl(push_bit, HighestFirst, 0, Mask).

push_bit(Test, Mask0, Mask) :-
    (   \+ Test -> Mask is Mask0 << 1 ; Mask is Mask0 << 1 \/ 1 ).

%!  feature_condition(+Features, +Signed:integer, -Condition) is det.
%
%   Condition is the feature of that number, or its negation for a negative number.

feature_condition(Features, Signed, Condition) :-
    Number is abs(Signed),
    nth1(Number, Features, _-Feature),
    (   Signed > 0 -> Condition = Feature ; negation(Feature, Condition) ).
