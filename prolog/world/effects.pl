:- module(pyl_effects,
          [ effect_parts/3,             % +Effect, -Conditions, -Fact
            outcome_goal/6,             % +Origin, +Preconditions, +Outcome, -Worked, -Goals, ?Tail
            change_goal/5,              % +Adds, +Deletes, -Added, -Removed, -Goal
            narrowest_first/3,          % +Facts, +Known, -Ordered
            size_checks/3               % +Conditions, +Literals, -Checks
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(conditions).
:- use_module(guards).
:- use_module(mentions).
:- use_module(predicates).

/** <module> Compiling what an action does

Every step goes through this code, so it is unrolled for each case of an action.
*/

%!  effect_parts(+Effect, -Conditions:list, -Fact) is det.
%
%   Conditions is empty for a plain fact, which a when/2 without a list is too.

effect_parts(Effect, Conditions, Fact) :-
    (   nonvar(Effect), Effect = when(Listed, Inner), is_list(Listed)
    ->  Conditions = Listed, Fact = Inner
    ;   Conditions = [], Fact = Effect
    ).

%!  outcome_goal(+Origin, +Preconditions, +Outcome, -Worked, -Goals, ?Tail) is det.
%
%   After the Preconditions and Goals, Worked is Outcome with facts in place of its conditional effects.

outcome_goal(Clause, Preconditions, outcome(Probability, Adds, Deletes), outcome(Probability, New, Gone)) -->
    { exclude(is_test, Preconditions, Known) },
    effect_goals(Adds, Clause, Known, New),
    effect_goals(Deletes, Clause, Known, Gone).

effect_goals([], _, _, []) --> [].
effect_goals([Effect|Effects], Clause, Known, Facts) -->
    { effect_parts(Effect, Listed, Fact) },
    (   { Listed == [] }
    ->  { Facts = [Fact|More] }
    ;   { partition(state_fact, Listed, Lookups, Others),
          narrowest_first(Lookups, Known, Ordered),
          append(Ordered, Others, Reordered),
          compile_conditions(Clause, Reordered, Conditions, Holds),
          append(Known, Conditions, All),
          size_checks(All, [Fact], Checks),
          conjunction([Holds|Checks], Goal)
        },
        (   { bound_by(Known, Fact) }
        ->  [( \+ Goal -> Facts = More ; Facts = [Fact|More] )]
        ;   [findall(Fact, Goal, Facts, More)]
        )
    ),
    effect_goals(Effects, Clause, Known, More).

%!  narrowest_first(+Facts:list, +Known, -Ordered:list) is det.
%
%   Order lookups so that "every parcel that is in the van" costs the parcels in the van, not all parcels.

narrowest_first([], _, []).
narrowest_first([Fact|Facts], Known, [Best|Ordered]) :-
    map_list_to_pairs(breadth(Known), [Fact|Facts], Pairs),
    keysort(Pairs, [_-Best|Rest]),
    pairs_values(Rest, Others),
    narrowest_first(Others, Best-Known, Ordered).

breadth(Known, Fact, Breadth) :-
    (   bound_by(Known, Fact) -> Breadth = 0
    ;   shares_variable(Fact, Known) -> Breadth = 1
    ;   literal_kind(Fact, fluent) -> Breadth = 2
    ;   Breadth = 3
    ).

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
