:- use_module(library(plunit)).
:- use_module('../../prolog/policy/agenda').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/state').

:- begin_tests(agenda).

start(Lit, Goals, Order) :-
    install_domain("action(light(X), [lamp(X)], [lit(X)], []). action(douse(X), [lamp(X)], [], [lit(X)]).
                    dark :- \\+ lit(_).", lamps),
    load_state([lamp(a), lamp(b), lamp(c)|Lit]),
    set_goals(Goals),
    order_goals(Order, []).

take(Action) :-
    perform(Action, Added, Removed),
    update_goals(Added, Removed).

% Rules find open goals through the lookups, so these must agree with open_goal/1.
opened(Goals) :-
    findall(Goal, open_goal(Goal), Goals),
    findall(Goal, ( member(Goal, [lit(_), \+ _, dark]), open_goal_lookup(Goal, Lookup), call(Lookup) ), Stored),
    msort(Goals, Sorted),
    msort(Stored, Sorted).

test(an_order_passes_through_goals_that_hold, Before-After == [lit(a)]-[lit(c)]) :-
    start([lit(b)], [lit(a), lit(b), lit(c)], [1-2, 2-3]),
    opened(Before),
    take(light(a)),
    opened(After).

test(an_undone_goal_opens_and_blocks_again, Open-Unmet-Undone == [lit(a)]-2-1) :-
    start([lit(a)], [lit(a), lit(b)], [1-2]),
    take(douse(a)),
    opened(Open),
    unmet_goals(Unmet),
    undone_goals(Undone).

test(negative_and_derived_goals_follow_the_state, Before-After == [\+ lit(a), dark]-[lit(a)]) :-
    start([lit(a)], [lit(a), \+ lit(a), dark], []),
    opened(Before),
    take(douse(a)),
    opened(After).

test(a_cycle_that_holds_blocks_nothing, Open == [lit(c)]) :-
    start([lit(b)], [lit(a), lit(b), lit(c)], [1-2, 2-1, 2-3]),
    opened([]),
    take(light(a)),
    opened(Open).

test(earlier_goals_are_forgotten, Open == [lit(c)]) :-
    start([lit(a)], [lit(b), dark], []),
    set_goals([\+ lit(a)]),
    set_goals([lit(c)]),
    opened(Open).

:- end_tests(agenda).
