:- use_module(library(plunit)).
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/search/best_first').
:- use_module('../../prolog/world/markov').
:- use_module('../../prolog/search/values').
:- use_module('../../prolog/world/domain').

:- begin_tests(search).

use(Domain) :- use(Domain, "").
use(Domain, Policy) :- install_domain(Domain, test), install_policy(Policy, policy).

actions(Problem, Options, Actions) :-
    Problem = problem(_, Goals),
    find_plan(Problem, all(Goals), Options, plan(Steps)),
    pairs_keys(Steps, Actions).

roads("action(go(B), [at(A), road(A, B)], [at(B)], [at(A)]).").

square(problem([at(a), road(a, b), road(a, c), road(b, d), road(c, d)], [at(d)])).

lamps("action(light(X), [lamp(X), \\+ lit(X)], [lit(X)], []). action(dim(X), [lit(X)], [], [lit(X)]).").

test(a_short_plan_takes_the_cheap_way_round, Actions == [go(b), go(c), go(d)]) :-
    use("action(go(B), [at(A), road(A, B, _)], [at(B)], [at(A)]). cost(go(B), C) :- at(A), road(A, B, C)."),
    actions(problem([at(a), road(a, d, 9), road(a, b, 1), road(b, c, 1), road(c, d, 1)], [at(d)]),
            [quality(short)], Actions).

test(the_policy_settles_ties, [forall(member(Way, [b, c])), First == go(Way)]) :-
    roads(Roads),
    format(string(Policy), "achieve(at(_), go(~w)).", [Way]),
    use(Roads, Policy),
    square(Problem),
    actions(Problem, [guided(true), quality(short)], [First, go(d)]).

test(a_wasteful_policy_does_not_lengthen_a_short_plan, Actions == [go(d)]) :-
    roads(Roads),
    use(Roads, "achieve(at(_), go(b)). achieve(at(X), go(X))."),
    square(problem(Init, Goals)),
    actions(problem([road(a, d)|Init], Goals), [guided(true), quality(short)], Actions).

test(a_faulty_policy_gives_no_guidance, [forall(member(Body, ["spin", "Y is X + 1, Y > 0"])), Length == 2]) :-
    roads(Roads),
    format(string(Policy), "spin :- spin. achieve(at(X), go(X)) :- ~s.", [Body]),
    use(Roads, Policy),
    square(Problem),
    actions(Problem, [guided(true)], Actions),
    length(Actions, Length).

test(no_plan_passes_through_a_broken_constraint, Actions == [go(c), go(d)]) :-
    roads(Roads),
    string_concat(Roads, " constraint(dry, [at(X)], [X \\== b]).", Domain),
    use(Domain),
    square(Problem),
    actions(Problem, [], Actions).

test(progress_restores_what_held_and_adds_one, Actions == [swap, light(a)]) :-
    use("action(light(a), [\\+ lit(a)], [lit(a)], []). action(swap, [lit(a)], [lit(b)], [lit(a)])."),
    find_plan(problem([lit(a)], [lit(a), lit(b), lit(c)]), progress, [], plan(Steps)),
    pairs_keys(Steps, Actions).

test(conditions_that_share_a_variable_hold_together, Steps = [light(b)-_]) :-
    lamps(Lamps),
    use(Lamps),
    find_plan(problem([lamp(a), lamp(b), red(b), lit(a)], []), all([lit(X), red(X)]), [], plan(Steps)).

test(a_counter_with_no_bound_is_followed_straight, true(Expanded =< 300)) :-
    use("action(up, [n(N), M is N + 1], [n(M)], [n(N)]). action(down, [n(N), M is N - 1], [n(M)], [n(N)])."),
    search_counts(Before, _),
    actions(problem([n(0)], [n(150)]), [], Actions),
    length(Actions, 150),
    search_counts(After, _),
    Expanded is After - Before.

test(a_counter_that_only_grows_never_comes_back, Goals == [n(2)]) :-
    use("action(up, [n(N), M is N + 1], [n(M)], [n(N)])."),
    relaxed_unreachable(problem([n(5)], [n(2), n(9)]), Goals).

test(an_endless_space_ends_at_the_budget, Result == gave_up) :-
    use("action(up, [n(N), M is N + 2], [n(M)], [n(N)]). action(down, [n(N), M is N - 2], [n(M)], [n(N)])."),
    find_plan(problem([n(0)], []), all([n(1)]), [states(200)], Result).

test(coordinates_with_no_bound_are_measured, Length == 12) :-
    use("step(1, 0). step(-1, 0). step(0, 1). step(0, -1).
         action(go(U, V), [at(X, Y), step(U, V), P is X + U, Q is Y + V], [at(P, Q)], [at(X, Y)])."),
    actions(problem([at(0, 0)], [at(70, -50)]), [states(2000)], Actions),
    length(Actions, Steps),
    Length is Steps // 10.

% A tile is painted from a neighbour, and cannot be stood on afterwards, so only one order works.
test(a_safe_search_makes_no_progress_that_loses_the_other_goals, Last == paint(4)) :-
    use("next(A, B) :- member(A-B, [1-2, 2-3, 3-4, 2-1, 3-2, 4-3]).
         action(go(B), [at(A), next(A, B), free(B)], [at(B), free(A)], [at(A), free(B)]).
         action(paint(B), [at(A), next(A, B), free(B)], [painted(B)], [free(B)])."),
    Problem = problem([at(1), free(2), free(3), free(4)], [painted(2), painted(3), painted(4)]),
    find_plan(Problem, progress, [], plan([paint(2)-_])),
    find_plan(Problem, progress, [safe(true)], plan(Steps)),
    last(Steps, Last-_).

test(walking_on_a_map_spends_little_of_the_budget, Last == take) :-
    use("action(go(B), [at(A), road(A, B)], [at(B)], [at(A)]). action(take, [at(100)], [gem], [])."),
    findall(road(A, B), ( between(1, 100, A), member(Step, [-1, 1]), B is A + Step ), Roads),
    actions(problem([at(1)|Roads], [gem]), [states(50)], Actions),
    last(Actions, Last).

test(every_successor_is_counted, Counts == 2-3) :-
    roads(Roads),
    use(Roads),
    square(Problem),
    search_counts(Expanded0, Successors0),
    actions(Problem, [], _),
    search_counts(Expanded1, Successors1),
    Expanded is Expanded1 - Expanded0,
    Successors is Successors1 - Successors0,
    Counts = Expanded-Successors.

test(values_put_safety_before_cost, Values == [jump-value(0.5, 1.0), quit-value(0, 1), walk-value(1, 4.0)]) :-
    use("action(jump, [alive], [outcome(0.5, [over], []), outcome(0.5, [], [alive])]).
         action(walk, [alive], [outcome(0.25, [over], [])]). action(quit, [alive], [], [alive])."),
    action_values(problem([alive], [over]), 100, Values).

test(a_second_question_is_a_look_up, Expanded == 1) :-
    lamps(Lamps),
    use(Lamps),
    Lit = [lit(a), lit(b), lit(c)],
    action_values(problem([lamp(a), lamp(b), lamp(c)], Lit), 100, _),
    search_counts(Before, _),
    action_values(problem([lamp(c), lamp(b), lamp(a), lit(b)], Lit), 100, Values),
    Values == [dim(b)-value(1, 4), light(a)-value(1, 2), light(c)-value(1, 2)],
    search_counts(After, _),
    Expanded is After - Before.

test(too_many_states_are_remembered_until_more_are_allowed, true(Again =< 1)) :-
    lamps(Lamps),
    use(Lamps),
    findall(lamp(N), between(1, 6, N), Init),
    findall(lit(N), between(1, 6, N), Goals),
    \+ action_values(problem(Init, Goals), 30, _),
    search_counts(Before, _),
    \+ action_values(problem(Init, Goals), 30, _),
    search_counts(After, _),
    Again is After - Before,
    start_value(problem(Init, Goals), 64, value(1, 6)).

test(a_free_cycle_is_no_way_to_the_goal, Values == [1-5, 1-5, 1-0]) :-
    graph_values([[0-[1-2]], [0-[1-1], 5-[1-3]], goal], Values).

test(a_reward_that_could_be_earned_for_ever_counts_as_nothing, Values == [1-(-4), 1-(-4), 1-0]) :-
    graph_values([[-1-[1-2]], [0-[1-1], -4-[1-3]], goal], Values).

test(a_fair_random_walk_has_its_textbook_values) :-
    findall([1-[0.5-Down, 0.5-Up]], ( between(2, 10, State), Down is State - 1, Up is State + 1 ), Inner),
    append([[]|Inner], [goal], Rows),
    graph_values(Rows, Values),
    forall(nth0(Place, Values, Chance-Cost),
           ( abs(Chance - Place / 10) < 1.0e-9, abs(Cost - Place * (10 - Place)) < 1.0e-8 )).

:- end_tests(search).
