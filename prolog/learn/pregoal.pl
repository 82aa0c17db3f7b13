:- module(pyl_pregoal,
          [ description/3,              % +Families, +Values, -Description
            anti_unify/2,               % +Descriptions, -PreGoal
            pregoal_facts/2,            % +PreGoal, -Features
            pregoal_text/4              % +Head, +Variables, +PreGoal, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module(features).

/** <module> Pre-goal: what the good examples of a rule have in common

A description is the ordered set of Feature-Family that one example shows. With each fact it has that fact's more
general forms, so anti-unifying two descriptions is intersecting them.
*/

most_features(700).

%!  description(+Families:list, +Values:list, -Description:ordset) is det.
%
%   Describe the indexed state around Values, the terms of a rule.

description(Families, Values, Description) :-
    most_features(Most),
    findall(Feature-Family, ( member(Family, Families), limit(Most, feature(Family, Values, Feature)) ), Found),
    sort(1, @<, Found, Description).

%!  anti_unify(+Descriptions:list, -PreGoal:ordset) is det.

anti_unify(Descriptions, PreGoal) :-
    (   Descriptions == [] -> PreGoal = [] ; ord_intersection(Descriptions, PreGoal) ).

%!  pregoal_facts(+PreGoal, -Features:list) is det.
%
%   The pre-goal's single facts, without those that follow from another.

pregoal_facts(PreGoal, Features) :-
    findall([Fact], ( member([Fact]-facts, PreGoal), \+ follows(Fact, PreGoal) ), Features).

follows(Fact, PreGoal) :-
    Fact =.. [Name|Terms],
    member([Other]-facts, PreGoal),
    Other \== Fact,
    Other =.. [Name|Specific],
    maplist(covers, Terms, Specific).

covers(Term, Specific) :-
    ( Term == '$_' ; Term == Specific ),
    !.

%!  pregoal_text(+Head, +Variables:list, +PreGoal, -Text:string) is det.
%
%   Text is "stack by move(X, Y): clear(X), highest(Y)" for a rule's Head, and empty for any other.

pregoal_text(Head0, Variables0, PreGoal, Text) :-
    copy_term(Head0-Variables0, Head-Variables),
    (   Head = achieve(Goal, Action), nonvar(Action), pregoal_facts(PreGoal, Features), append(Features, Listed),
        feature_conditions(Listed, Variables, Conditions)
    ->  partition(is_equality, Conditions, Equalities, Repeated),
        maplist(make_equal, Equalities),
        name_terms(Goal, ['A', 'B', 'C', 'D', 'E', 'F']),
        name_terms(Action-Variables, ['X', 'Y', 'Z', 'W', 'V', 'U', 'T', 'S']),
        name_terms(Repeated, []),
        list_to_set(Repeated, Facts),
        conjunction(Facts, Body),
        maplist(condition_text, [Goal, Action, Body], Texts),
        format(string(Text), '~w by ~w: ~w', Texts)
    ;   Text = ""
    ).

is_equality(_ == _).

make_equal(One == Other) :-
    ignore(One = Other).

name_terms(Term, Names) :-
    term_variables(Term, Variables),
    foldl(name_term, Variables, Names, _).

name_term('$VAR'(Name), Names, Rest) :-
    (   Names = [Name|Rest] -> true ; Name = '_', Rest = [] ).
