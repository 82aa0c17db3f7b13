:- module(pyl_errands,
          [ errand/6                    % +Locations, +States, +Modules, -Rule, -Distance, -Definitions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(routes).

/** <module> Errands: doing whatever can only help

Where a goal lies behind a chain of locks and keys, working back from it leads
round in circles. But an action that deletes nothing that another action or a
goal needs can never do harm. So these rules take every such action within
reach, and only then a road with no way back. Selection drops those not needed.

    ?- errand(Locations, States, [in/1], Rule, _, _).
    Rule = rule(_, take(Key, Room), [in(Room), lies(Key, Room), \+ has(Key)]).
*/

%!  errand(+Locations, +States, +Modules, -Rule, -Distance, -Definitions) is nondet.
%
%   Modules are the predicates of the problems' goals. Locations is as in routes.pl.

errand(Locations, States, Modules, Rule, Distance, Definitions) :-
    findall(Slot, mover(Locations, Slot, _), Movers),
    partition(two_way(States), Movers, TwoWay, OneWay),
    (   numbered_case(Case, Action, Preconditions, Adds, Deletes),
        \+ memberchk(adds(Case, _), Movers),
        \+ ( member(Fact, Deletes), ( needed_by_another(Case, Fact) ; wanted(Modules, Fact) ) ),
        once(( member(Gain, Adds), ( needed_by_another(Case, Gain) ; wanted(Modules, Gain), Goal = Gain ) )),
        (   var(Goal) -> append(Preconditions, [\+ Gain], Listed) ; Listed = Preconditions ),
        list_to_set(Listed, Conditions),
        visit(TwoWay, rule(Goal, Action, Conditions), Rule, Distance, Definitions)
    ;   member(Slot, TwoWay),
        next_hop(Slot, TwoWay, Goal, Action, Conditions, Definitions),
        wanted(Modules, Goal),
        Rule = rule(Goal, Action, Conditions), Distance = 2
    ;   member(adds(Case, _), OneWay),
        numbered_case(Case, Action, Preconditions, _, _),
        visit(TwoWay, rule(_, Action, Preconditions), Rule, Near, Definitions),
        Distance is Near + 8
    ).

needed_by_another(Case, Fact) :-
    indicator(Fact, Indicator),
    numbered_case(Other, _, Preconditions, _, _),
    Other \== Case,
    member(Condition, Preconditions),
    \+ is_test(Condition),
    rests_on(Condition, Indicator),
    !.

wanted(Modules, Fact) :-
    indicator(Fact, Indicator),
    memberchk(Indicator, Modules).

% The rule itself, and one that heads for the place where it would fire.
visit(_, Rule, Rule, 0, []).
visit(Movers, rule(Goal, _, Own), rule(Goal, Action, Conditions), 1, Definitions) :-
    member(Slot, Movers),
    select(Place, Own, Others),
    next_hop(Slot, Movers, Place, Action, Route, Definitions),
    memberchk(@(toward(_, _, There, _)), Route),
    exclude(is_test, Others, Binders),
    occurs_in(Goal-Binders, There),
    append(Others, Route, Listed),
    list_to_set(Listed, Distinct),
    tests_after_bindings(Distinct, Conditions).
