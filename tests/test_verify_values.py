"""`verify` with costs, chance, numbers, conditional effects and derived predicates."""

import random
from itertools import product

import pytest
from test_chance import CAREFUL, ONE_PARCEL

from pylearner import Domain, InputError, Policy, Problem, verify

RASH = CAREFUL.replace("ferry", "wade")
TOLLS = "action(go(X, Y), [at(X), toll(X, Y, _)], [at(Y)], [at(X)]). cost(go(X, Y), C) :- toll(X, Y, C)."
TRIP = ["at(s)", "toll(s, g, 9)", "toll(s, m, 0.5)", "toll(m, g, 1)"]
COUNTER = """
action(up, [n(N), M is N + 1], [n(M)], [n(N)]).
action(down, [n(N), M is N - 1], [n(M)], [n(N)]).
"""
JUMPS = """
:- dynamic jump/4.
action(jump(Name), [at(X), jump(Name, X, Y, P), slip(Name, Z)], [outcome(P, [at(Y)], [at(X)]),
                                                                  outcome(1 - P, [at(Z)], [at(X)])]).
"""


def check(domain, policy, init, goal, **options):
    domain = Domain.from_text(domain)
    return verify(domain, Policy.from_text(domain, policy), [Problem(init, goal)], **options)


def test_the_shortest_plan_is_not_optimal_where_a_longer_one_is_cheaper():
    direct = check(TOLLS, "achieve(at(Y), go(_, Y)).", TRIP, ["at(g)"])
    assert direct.correct and direct.optimal is False
    assert (direct.policy_moves, direct.optimal_moves) == (9, 1.5)
    assert "7.5 in cost more than a cheapest plan" in str(direct)
    assert check(TOLLS, "achieve(_, go(_, m)). achieve(_, go(m, _)).", TRIP, ["at(g)"]).optimal


def test_a_reward_without_end_leaves_optimality_unknown():
    domain = TOLLS.replace("cost(", "reward(")
    policy = "achieve(at(Y), go(_, Y))."
    assert check(domain, policy, TRIP, ["at(g)"]).optimal
    verdict = check(domain, policy, [*TRIP, "toll(m, s, 1)"], ["at(g)"])
    assert verdict.correct and verdict.optimal is None


def test_optimality_is_measured_among_endless_numbers():
    assert check(COUNTER, "achieve(n(_), up).", ["n(0)"], ["n(4)"], limit=400).optimal


def test_a_policy_that_counts_for_ever_is_wrong(monkeypatch):
    monkeypatch.setattr("pylearner.verification.counterexample.MAX_PLAN_STEPS", 5000)
    verdict = check(COUNTER, "achieve(n(_), down).", ["n(0)"], ["n(4)"], limit=400)
    assert (verdict.correct, verdict.counterexample.fault) == (False, "cut_off")
    assert "to step 5,000" in str(verdict)


def test_conditional_effects_quantifiers_and_derived_predicates():
    domain = Domain.from_text(
        """(define (domain wires) (:requirements :adl :derived-predicates) (:types node)
           (:predicates (wire ?a ?b - node) (on ?a - node) (live ?a - node) (tested ?a - node))
           (:derived (live ?a - node) (or (on ?a) (exists (?b - node) (and (wire ?b ?a) (live ?b)))))
           (:action switch :parameters (?a - node) :precondition (not (on ?a)) :effect (on ?a))
           (:action test :parameters () :effect (forall (?a - node) (when (live ?a) (tested ?a)))))""",
        "wires.pddl",
    )
    problem = domain.problem_from_text(
        """(define (problem p) (:domain wires) (:objects a b c - node) (:init (wire a b) (wire b c) (wire c b))
           (:goal (forall (?a - node) (tested ?a))))""",
        "p.pddl",
    )

    def verdict(condition):
        policy = Policy.from_text(domain, f"achieve(_, switch(A)) :- node(A), {condition}. achieve(_, test).")
        return verify(domain, policy, [problem])

    assert verdict("\\+ wire(_, A)").optimal
    assert verdict("\\+ live(A)").worst_excess == 1
    assert verdict("wire(_, A)").looping == 1


def test_a_given_problem_whose_goal_cannot_be_reached_is_no_pass(command, write):
    files = [
        write("domain.pl", TOLLS),
        write("policy.pl", "achieve(at(Y), go(_, Y))."),
        write("good.pl", str(Problem(TRIP, ["at(g)"]))),
        write("typo.pl", str(Problem(TRIP, ["at(q)"]))),
    ]
    result = command("verify", *(file.name for file in files))
    assert result.returncode == 1
    assert result.stdout.startswith("Not solvable: the goal at(q) of typo.pl cannot be reached.\n")


def test_a_sure_policy_gets_its_exact_cost():
    verdict = verify("river", Policy.from_text("river", CAREFUL), [ONE_PARCEL])
    assert verdict.correct and verdict.optimal and verdict.probability == 1
    # Lift, drop, and a ferry that costs 2 and comes every other time.
    assert verdict.expected_cost == verdict.best_expected_cost == pytest.approx(1 + 2 / 0.5 + 1)


def test_a_needless_risk_is_shown_with_its_outcome(tmp_path):
    verdict = verify("river", Policy.from_text("river", RASH), [ONE_PARCEL])
    assert not verdict.correct and (verdict.probability, verdict.best_probability) == (pytest.approx(0.8), 1)
    lift, wade = verdict.counterexample.steps
    assert lift.outcome is None and wade.outcome.startswith(
        "outcome 2, with probability 0.2: adds at(far), free, lost(p)"
    )
    assert not verdict.counterexample.solve_fails
    assert (
        Domain.load("river").problem(verdict.counterexample.save(tmp_path / "c.pl")) == verdict.counterexample.problem
    )


def jumps(*listed):
    """Each is a name, its start, where it lands with what probability, and where it lands otherwise."""
    return ["at(s)", *(f for n, x, y, p, z in listed for f in (f"jump({n}, {x}, {y}, {p})", f"slip({n}, {z})"))]


def test_where_no_policy_is_sure_the_best_is_no_pass_but_is_not_blamed():
    init = jumps(("long", "s", "g", 0.6, "pit"), ("short", "s", "g", 0.9, "pit"))
    best, worse = (check(JUMPS, f"achieve(_, jump({name})).", init, ["at(g)"]) for name in ("short", "long"))
    assert not best.correct and not best.failing and best.counterexample is None
    assert "No sure policy exists for problem: the best reaches the goal with probability 0.9." in str(best)
    assert worse.failing == 1 and worse.probability == pytest.approx(0.6)


def test_an_unavoidable_risk_is_found_in_a_space_past_the_limit():
    domain = COUNTER + "action(start, [fresh], [outcome(0.5, [n(0)], [fresh]), outcome(0.5, [], [fresh])])."
    verdict = check(domain, "achieve(_, start). achieve(_, up).", ["fresh"], ["n(500)"], limit=400)
    assert [(each.name, each.best_probability) for each in verdict.impossible] == [("problem", None)]


def test_a_risk_that_only_another_order_runs_is_found():
    init = jumps(("safe", "s", "g", 0.5, "s"), ("rash", "s", "g", 0.999999, "pit"))
    verdict = check(JUMPS, "achieve(_, _).", init, ["at(g)"])
    assert verdict.probability == 1 and verdict.stuck == 1
    assert [step.action for step in verdict.counterexample.steps] == ["jump(rash)"]


def test_a_trap_is_a_loop_but_a_retry_is_not():
    trap = [("in", "s", "g", 0.5, "a"), ("on", "a", "b", 0.5, "a"), ("back", "b", "a", 0.5, "b")]
    init = jumps(*trap, ("out", "b", "g", 0.5, "b"))
    policy = "achieve(_, jump(J)) :- jump(J, _, _, _), J \\== {}."
    assert check(JUMPS, policy.format("back"), init, ["at(g)"]).optimal
    verdict = check(JUMPS, policy.format("out"), init, ["at(g)"])
    assert verdict.looping == 1 and verdict.probability == pytest.approx(0.5)
    assert "no outcome leads out of the loop" in str(verdict)


def test_a_check_with_chance_that_could_not_finish_is_never_a_pass():
    with pytest.raises(InputError, match="more states than the limit"):
        verify("river", Policy.from_text("river", CAREFUL), [Domain.load("river").generate("deliver", 30)], limit=100)


def reach_probability(choice):
    """From s, where `choice` gives each place its jump, by iterating the equations."""
    chances = {"g": 1.0}
    for _ in range(300):
        chances |= {x: p * chances.get(y, 0) + (1 - p) * chances.get(z, 0) for _, x, y, p, z in choice}
    return chances["s"]


@pytest.mark.parametrize("seed", range(25))
def test_probabilities_agree_with_trying_every_policy(seed):
    rng = random.Random(seed)
    places = ["s", "a", "b", "g", "g", "pit"]
    options = [
        [(f"{x}{n}", x, rng.choice(places), rng.choice([0.25, 0.5]), rng.choice(places)) for n in range(2)]
        for x in "sab"
    ]
    chances = [reach_probability(choice) for choice in product(*options)]
    init = jumps(*(jump for pair in options for jump in pair))
    verdict = check(JUMPS, "achieve(_, _).", init, ["at(g)"])
    assert verdict.probability == pytest.approx(chances[0], abs=1e-4)
    assert verdict.best_probability == pytest.approx(max(chances), abs=1e-4)
    assert verdict.correct == (min(chances) > 0.9999)
    if verdict.correct:
        policy = Policy.from_text(Domain.from_text(JUMPS), "achieve(_, _).")
        assert all(trial.solved for trial in policy.trials([Problem(init, ["at(g)"])] * 20, range(20)))
