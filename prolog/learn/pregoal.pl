:- module(pyl_pregoal,
          [ pregoal/3,                  % +Goal, +Action, -PreGoal
            unify_pregoals/3,           % +PreGoal1, +PreGoal2, -PreGoal
            pregoal_text/2              % +PreGoal, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(antiunify).
:- use_module(vocabulary).

/** <module> Pre-goals: what holds just before a goal is reached

A pre-goal is pregoal(Module, Action, Description): the indicators of the goal
and of the final action, and the state before that action, with their terms kept
and the rest anonymous. The indicator of a negative goal is \+ Name/Arity.

    ?- pregoal(stack, move(a, b), PreGoal), pregoal_text(PreGoal, Text).
    Text = "stack by move(X, Y): block(X), block(Y), clear(X), clear(Y), highest(Y), ...".
*/

%!  pregoal(+Goal, +Action, -PreGoal) is det.
%
%   Describe the current state, in which Action is about to reach Goal.

pregoal(Goal, Action, pregoal(Module, ActionIndicator, Description)) :-
    module_of(Goal, Module),
    indicator(Action, ActionIndicator),
    named_arguments(Goal, goal, GoalNames),
    named_arguments(Action, action, ActionNames),
    append(GoalNames, ActionNames, Names),
    visible_facts(Facts),
    abstract_facts(Names, Facts, Description).

%!  unify_pregoals(+PreGoal1, +PreGoal2, -PreGoal) is semidet.
%
%   Fails unless both are for the same goal and final action predicates.

unify_pregoals(pregoal(Module, Action, First), pregoal(Module, Action, Second), pregoal(Module, Action, General)) :-
    anti_unify(First, Second, General).

%!  pregoal_text(+PreGoal, -Text:string) is det.

pregoal_text(pregoal(Module, ActionIndicator, Description), Text) :-
    module_of(Goal, Module),
    indicator(Action, ActionIndicator),
    maplist(instantiate(Goal, Action), Description, Literals),
    partition(is_equality, Literals, Equalities, Facts),
    maplist(make_equal, Equalities),
    name_terms(Goal, ['A', 'B', 'C', 'D', 'E', 'F']),
    name_terms(Action, ['X', 'Y', 'Z', 'W', 'V', 'U', 'T', 'S']),
    name_terms(Facts, []),
    list_to_set(Facts, Distinct),
    conjunction(Distinct, Body),
    maplist(condition_text, [Goal, Action, Body], Texts),
    format(string(Text), '~w by ~w: ~w', Texts).

is_equality(_ == _).

make_equal(Same == Same).

name_terms(Term, Names) :-
    term_variables(Term, Variables),
    foldl(name_term, Variables, Names, _).

name_term('$VAR'(Name), Names, Rest) :-
    (   Names = [Name|Rest] -> true ; Name = '_', Rest = [] ).
