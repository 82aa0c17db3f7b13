"""Learning with costs, chance, coordinates, tools and very many actions."""

import random

import pytest

import pylearner
from pylearner import Domain, Problem

TOLLS = """\
action(sail(From, To), [moored(From), lane(From, To, _)], [moored(To)], [moored(From)]).
cost(sail(From, To), Toll) :- lane(From, To, Toll).
"""


def voyage(legs):
    """Each leg has a dear direct lane, and a cheap way round by an island."""
    init = ["moored(h0)"]
    for leg in range(legs):
        init += [f"lane(h{leg}, h{leg + 1}, 50)", f"lane(h{leg}, i{leg}, 2)", f"lane(i{leg}, h{leg + 1}, 3)"]
    return Problem(init, [f"moored(h{legs})"])


@pytest.mark.parametrize("trace", [None, ["sail(h0, i0)", "sail(i0, h1)"], ["sail(h0, h1)"]])
def test_the_cheap_way_round_is_taken_whatever_was_shown(trace):
    domain = Domain.from_text(TOLLS)
    policy = pylearner.learn(domain, voyage(1), trace=trace).policy
    assert policy.solve(voyage(1)).cost == 5
    assert pylearner.verify(domain, policy, [voyage(1)]).optimal


def test_the_cheapest_route_is_taken_on_a_larger_map():
    policy = pylearner.learn(Domain.from_text(TOLLS), [voyage(legs) for legs in (1, 2, 3)]).policy
    assert policy.solve(voyage(40)).cost == 200


def test_no_parcel_is_risked_in_the_river():
    run = pylearner.learn("river", goal="deliver", evaluate=False)
    small = run.policy.domain.sample("deliver", [1, 2, 3] * 3, random.Random(1))
    verdict = pylearner.verify("river", run.policy, small)
    assert verdict.correct and verdict.probability == pytest.approx(1)
    assert verdict.expected_cost <= 1.1 * verdict.best_expected_cost
    large = run.policy.domain.sample("deliver", [30] * 10, random.Random(2))
    assert all(trial.solved for trial in run.policy.trials(large))


def items(count, facts, goals):
    return Problem(*([f"{name}(o{number})" for number in range(count) for name in names] for names in (facts, goals)))


def test_a_chain_of_a_hundred_actions():
    domain = Domain.from_text("\n".join(f"action(do{n}(X), [s{n}(X)], [s{n + 1}(X)], [s{n}(X)])." for n in range(100)))
    run = pylearner.learn(domain, [items(count, ["s0"], ["s100"]) for count in (1, 2)])
    assert run.succeeded and run.stopped == "settled"
    assert run.policy.plan_lengths([items(10, ["s0"], ["s100"])]) == [1000]


def test_a_hundred_independent_actions():
    domain = Domain.from_text("\n".join(f"action(do{n}(X), [item(X)], [done{n}(X)], [])." for n in range(100)))
    goals = [f"done{n}" for n in range(100)]
    run = pylearner.learn(domain, [items(count, ["item"], goals) for count in (1, 2)])
    assert run.succeeded and run.stopped == "settled"
    assert run.policy.plan_lengths([items(10, ["item"], goals)]) == [1000]


def test_a_route_over_coordinates_that_a_table_of_steps_changes():
    domain = Domain.from_text(
        r"""step(north, 0, 1). step(south, 0, -1). step(east, 1, 0). step(west, -1, 0).
        action(go(Way), [at(X, Y), step(Way, DX, DY), U is X + DX, V is Y + DY, cell(U, V)], [at(U, V)], [at(X, Y)]).
        action(grab(Coin), [at(X, Y), coin(Coin, X, Y)], [got(Coin)], [coin(Coin, X, Y)])."""
    )

    def field(side):
        cells = [f"cell({x}, {y})" for x in range(side) for y in range(side) if x != 1 or y == side - 1]
        return Problem([*cells, "at(0, 0)", f"coin(c, {side - 1}, 0)"], ["got(c)"])

    policy = pylearner.learn(domain, [field(3), field(4)]).policy
    assert policy.plan_lengths([field(20)]) == [3 * 19 + 1]


@pytest.mark.parametrize("seed", range(3))
def test_shortening_keeps_a_condition_that_only_a_larger_problem_needs(seed):
    """In two rooms, a porter with full hands cannot be drawn back and forth between the things that wait."""
    domain = Domain.from_text(
        r"""action(go(To), [in(From), room(To), From \== To], [in(To)], [in(From)]).
        action(lift(X, Hand), [in(Room), lies(X, Room), free(Hand)], [holds(Hand, X)], [lies(X, Room), free(Hand)]).
        action(drop(X), [in(Room), holds(Hand, X)], [lies(X, Room), free(Hand)], [holds(Hand, X)])."""
    )
    rng = random.Random(seed)

    def house(rooms, things):
        moves = [(thing, *rng.sample(range(rooms), 2)) for thing in range(things)]
        init = ["in(r0)", "free(left)", "free(right)", *(f"room(r{room})" for room in range(rooms))]
        init += [f"lies(t{thing}, r{here})" for thing, here, _ in moves]
        return Problem(init, [f"lies(t{thing}, r{there})" for thing, _, there in moves])

    policy = pylearner.learn(domain, [house(2, things) for things in (1, 2, 2, 3, 3, 4)], seed=seed).policy
    assert None not in policy.plan_lengths([house(8, 40) for _ in range(5)])


def test_a_tool_is_put_away_only_after_the_goals_that_need_it():
    domain = Domain.from_text(
        """action(fetch(Tool), [stowed(Tool)], [held(Tool)], [stowed(Tool)]).
        action(stow(Tool), [held(Tool)], [stowed(Tool)], [held(Tool)]).
        action(oil(Hinge), [held(can), squeaks(Hinge)], [quiet(Hinge)], [squeaks(Hinge)])."""
    )

    def shed(count):
        hinges = items(count, ["squeaks"], ["quiet"])
        return Problem(["stowed(can)", *hinges.init], ["stowed(can)", *hinges.goal])

    assert pylearner.learn(domain, [shed(2), shed(3)]).policy.plan_lengths([shed(30)]) == [32]
