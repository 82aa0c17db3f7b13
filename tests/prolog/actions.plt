:- use_module(library(plunit)).
:- use_module('../../prolog/policy/episode').
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/problem').
:- use_module('../../prolog/world/state').

:- begin_tests(actions).

start(Domain, Facts) :-
    install_domain(Domain, test),
    load_state(Facts).

van("action(go(A, B), [at(A), road(A, B)], [at(B), when([parcel(X), in(X)], lies(X, B))],
            [at(A), when([in(X)], lies(X, A)), when([rough(B)], clean)]).").

coin("action(toss, [\\+ heads], [outcome(1/4, [heads], []), outcome(0, [edge], []), outcome(0.5, [tails], [])]).").

test(conditional_effects_apply_for_every_binding, Outcomes == [outcome(1, [at(b), lies(p, b), lies(q, b)], Gone)]) :-
    van(Van),
    start(Van, [at(a), road(a, b), parcel(p), parcel(q), parcel(r), in(p), in(q), lies(p, a), lies(q, a), lies(r, a)]),
    Gone = [at(a), lies(p, a), lies(q, a)],
    outcomes(go(a, b), Outcomes),
    \+ domain_has_chance.

test(an_add_wins_over_a_delete, Added-Removed == []-[clean]) :-
    van(Van),
    start(Van, [at(a), road(a, a), rough(a), clean, parcel(p), in(p), lies(p, a)]),
    perform(go(a, a), Added, Removed).

test(left_over_probability_changes_nothing,
     Outcomes == [outcome(0.25, [heads], []), outcome(0.5, [tails], []), outcome(0.25, [], [])]) :-
    coin(Coin),
    start(Coin, []),
    outcomes(toss, Outcomes),
    domain_has_chance.

test(a_probability_may_come_from_the_state, Outcomes == [outcome(0.75, [over], []), outcome(0.25, [wet], [])]) :-
    start("action(jump, [grip(P)], [outcome(P, [over], []), outcome(1 - P, [wet], [])]).", [grip(0.75)]),
    outcomes(jump, Outcomes).

test(draws_follow_the_probabilities_across_seeds) :-
    coin(Coin),
    start(Coin, []),
    aggregate_all(count, ( between(1, 2000, Seed), seed_outcomes(Seed), load_state([]), perform(toss, [heads], _) ),
                  Heads),
    assertion(between(440, 560, Heads)).

episode(Domain, Policy, Problem, Seed, Length, Outcome) :-
    install_domain(Domain, test),
    install_policy(Policy, policy),
    start_problem(Problem),
    seed_outcomes(Seed),
    run_episode([], limits(100000, 100000), Steps, Outcome),
    length(Steps, Length).

test(a_rare_success_is_waited_for, [forall(between(1, 5, Seed)), Outcome == solved]) :-
    episode("action(try, [], [outcome(0.002, [won], [])]).", "achieve(won, try).", problem([], [won]), Seed,
            _, Outcome).

test(a_trapped_run_ends_soon, [forall(between(1, 5, Seed)), Outcome == loop]) :-
    episode(":- dynamic won/0. action(try, [], [outcome(0.5, [up], []), outcome(0.5, [], [up])]).",
            "achieve(won, try).", problem([], [won]), Seed, Length, Outcome),
    assertion(Length < 300).

test(costs_and_rewards, Costs == [7, 1, -20]) :-
    start("action(go(X), [far(X, _)], [at(X)], []). action(wait, [], [], []). action(win, [], [won], []).
           cost(go(X), C) :- far(X, C). reward(win, 20).", [far(a, 7)]),
    domain_has_costs,
    maplist(action_cost, [go(a), wait, win], Costs).

test(prices_of_things_are_no_costs,
     [forall(member(Price, ["cost(tea, 3).", "cost(X, C) :- tag(X, C)."])), Cost == 1]) :-
    string_concat("action(buy(X), [cost(X, _)], [has(X)], []). ", Price, Domain),
    start(Domain, []),
    \+ domain_has_costs,
    action_cost(buy(tea), Cost).

test(a_disjunction_waits_for_its_variables, Actions == [go(b), go(c)]) :-
    start("action(go(X), [(\\+ shut(X) ; key(X)), room(X)], [at(X)], []).",
          [room(a), room(b), room(c), shut(a), shut(b), key(b)]),
    legal_actions(Actions).

test(a_goal_may_be_a_formula, Texts == ["\\+ (room(A), \\+at(A))", "(at(a);at(b))", "\\+key(_)"]) :-
    install_domain("action(go(X), [room(X), key(X)], [at(X)], []).", test),
    read_problem("init([room(a)]). goal([\\+ (room(X), \\+ at(X)), (at(a) ; at(b)), \\+ key(_)]).", p, Problem),
    problem_texts(Problem, Dict),
    get_dict(goal, Dict, Texts).

:- end_tests(actions).
