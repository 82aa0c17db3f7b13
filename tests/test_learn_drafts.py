"""Learning where no small change helps, and making plans shorter on maps."""

import random
from pathlib import Path

import pytest

import pylearner
from pylearner import Domain, Problem, Settings

KINDS = Path(__file__).parent.parent / "examples" / "kinds"


def learned(name, goal, sizes, **settings):
    domain = Domain.load(KINDS / f"{name}.pl")
    problems = domain.sample(goal, sizes, random.Random(0))
    return pylearner.learn(domain, problems, settings=Settings(**settings))


def lengths(run, goal, size):
    return run.policy.plan_lengths(run.policy.domain.sample(goal, [size] * 4, random.Random(9)))


@pytest.mark.parametrize(("name", "goal"), [("yard", "restack"), ("shunt", "marshal")])
def test_what_is_in_the_way_is_set_aside_where_it_buries_nothing_that_the_goal_needs(name, goal):
    run = learned(name, goal, [3, 4, 5, 6] * 3)
    assert run.succeeded
    assert None not in lengths(run, goal, 30)


def test_a_traveller_turns_aside_for_water_before_it_runs_out():
    run = pylearner.learn(KINDS / "desert.pl", goal="explore", evaluate=False)
    assert run.succeeded
    assert None not in lengths(run, "explore", 60)


def test_the_nearest_goal_is_served_first():
    near, listed = (learned("lawn", "mow", [3, 5, 7, 9] * 2, without=without) for without in ((), ("shortcuts",)))
    assert 3 * sum(lengths(near, "mow", 60)) < 2 * sum(lengths(listed, "mow", 60))


def test_a_step_over_coordinates_is_not_copied_to_the_opposite_action():
    domain = Domain.from_text(
        """action(ahead, [at(X, Y), Z is X + 1, cell(Z, Y)], [at(Z, Y)], [at(X, Y)]).
        action(back, [at(X, Y), Z is X - 1, cell(Z, Y)], [at(Z, Y)], [at(X, Y)]).
        action(ring, [at(X, Y), bell(X, Y)], [rung], [])."""
    )

    def row(start, bell):
        return Problem([*(f"cell({x}, 0)" for x in range(9)), f"at({start}, 0)", f"bell({bell}, 0)"], ["rung"])

    policy = pylearner.learn(domain, [row(0, 3), row(5, 2)]).policy
    assert policy.plan_lengths([row(1, 8), row(8, 0)]) == [8, 9]
    rules = [clause for clause in policy.text.split(".\n") if ", back)" in clause]
    assert rules and not any("+1" in rule for rule in rules)


def test_a_repaired_rule_has_no_child_that_can_never_fire():
    domain = Domain.from_text(
        r"""action(step, [at(X), next(X, Y)], [at(Y)], [at(X)]).
        constraint(dry, [at(X)], [\+ pond(X)]).
        :- dynamic pond/1."""
    )
    repaired = pylearner.repair(domain, pylearner.Policy(domain, "achieve(at(_), step) :- at(X), next(X, _)."))
    assert repaired.text.count("achieve(") == 1
    assert repaired.act(Problem(["at(a)", "next(a, b)"], ["at(b)"])).name == "step"
    assert repaired.act(Problem(["at(a)", "next(a, b)", "pond(b)"], ["at(b)"])) is None
