:- module(pyl_effects,
          [ change_goal/5,              % +Adds, +Deletes, -Added, -Removed, -Goal
            size_checks/3               % +Conditions, +Literals, -Checks
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(conditions).
:- use_module(guards).
:- use_module(predicates).

/** <module> Compiling what an action does

Every step goes through this code, so it is unrolled for each case of an action.
*/

%!  change_goal(+Adds, +Deletes, -Added, -Removed, -Goal) is det.
%
%   Goal deletes and then adds, and binds Added and Removed to the facts that really changed.

change_goal(Adds, Deletes, Added, Removed, Goal) :-
    foldl(removal(Adds), Deletes, Removals, Removed, []),
    foldl(addition, Adds, Additions, Added, []),
    append(Removals, Additions, Goals),
    conjunction(Goals, Goal).

removal(Adds, Fact, ( Condition -> Removed = [Fact|More] ; Removed = More ), Removed, More) :-
    once(stored(Fact, Stored)),
    foldl(unless_added(Fact), Adds, retract(Stored), Condition).

unless_added(Fact, Add, Goal, Guarded) :-
    (   Fact \= Add -> Guarded = Goal ; Guarded = (Fact \== Add, Goal) ).

addition(Fact, ( Stored -> Added = More ; asserta(Stored), Added = [Fact|More] ), Added, More) :-
    once(stored(Fact, Stored)).

%!  size_checks(+Conditions:list, +Literals:list, -Checks:list) is det.
%
%   Checks refuse an argument of Literals that is too large to store. One that
%   comes straight from a fact among Conditions needs none.

size_checks(Conditions, Literals, Checks) :-
    include(state_fact, Conditions, Facts),
    maplist(arguments, Literals, Lists),
    append(Lists, Arguments),
    list_to_set(Arguments, Distinct),
    convlist(size_check(Facts), Distinct, Checks).

arguments(Literal, Arguments) :-
    Literal =.. [_|Arguments].

size_check(Facts, Argument, pyl_guards:small(Argument)) :-
    (   var(Argument) -> \+ occurs_in(Facts, Argument) ; \+ ground(Argument) ).
