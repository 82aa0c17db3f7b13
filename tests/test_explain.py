"""why and why_not, through the Python API."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from installation import CHECKOUT
from test_chance import CAREFUL, ONE_PARCEL

from pylearner import Domain, InputError, Policy, Problem, why, why_not

TOWERS = """
achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
achieve(onFloor(A), moveFloor(A)).
achieve(on(A, _), Action) :- achieve(clear(A), Action).
achieve(on(_, B), Action) :- achieve(clear(B), Action).
achieve(onFloor(A), Action) :- achieve(clear(A), Action).
achieve(clear(A), moveFloor(X)) :- on(X, A).
achieve(clear(A), Action) :- on(X, A), achieve(clear(X), Action).
before(on(B, _), on(_, B)).
before(onFloor(B), on(_, B)).
"""


def blocks(*towers, goal):
    """Each tower is a string of one-letter blocks, from the bottom up."""
    init = [f"block({block})" for tower in towers for block in tower]
    for tower in towers:
        init += [f"onFloor({tower[0]})", f"clear({tower[-1]})"]
        init += [f"on({upper}, {lower})" for lower, upper in pairwise(tower)]
    return Problem(init, goal)


def policy(text):
    return Policy.from_text("blocks", text)


def test_why_gives_the_chain_from_the_goal_to_the_facts():
    assert why(policy(TOWERS), blocks("acd", "b", goal=["on(a, b)"])).splitlines() == [
        "The policy takes moveFloor(d).",
        "The goal on(a, b) is open.",
        "  [3] achieve(on(A, _), Action) :- achieve(clear(A), Action).",
        "That needs clear(a), which is false.",
        "  [7] achieve(clear(A), Action) :- on(X, A), achieve(clear(X), Action).",
        "      on(c, a)",
        "That needs clear(c), which is false.",
        "  [6] achieve(clear(A), moveFloor(X)) :- on(X, A).",
        "      on(d, c)",
        "moveFloor(d) is legal: clear(d), on(d, c).",
    ]


def test_why_follows_a_call_that_further_conditions_check():
    rules = """
        achieve(on(A, _), Action) :- achieve(clear(A), Action), Action \\= move(_, _).
        achieve(clear(A), move(X, _)) :- covers(X, A).
        achieve(clear(A), moveFloor(X)) :- covers(X, A).
        covers(X, A) :- above(X, A), clear(X).
    """
    problem = blocks("acd", "b", goal=["on(a, b)"])
    text = why(policy(rules), problem)
    assert "That needs clear(a), which is false.\n  [3] " in text
    assert "covers(d, a), from on(c, a), on(d, c), clear(d)" in text
    assert "move(d, b) \\= move(_, _) is false" in why_not(policy(rules), problem, "move(d, b)")


@pytest.mark.parametrize(
    ("rules", "action", "reason"),
    [
        ("highest(Y), clear(X)", "move(q, r)", "illegal.\n  its precondition clear(q) is false"),
        ("highest(Y), clear(X)", "move(zz, r)", "no fact mentions zz"),
        ("highest(Y), clear(X)", "move(s, r)", "highest(r) is false (true: highest(p))"),
        ("highest(Y), clear(X)", "move(_, r)", "highest(r) is false"),
        ("highest(Y), clear(X)", "move(r, p)", "The policy does take move(r, p)."),
        ("highest(Y), clear(X)", "move(s, p)", "But rule 1 finds move(r, p) first."),
        ("highest(Y), clear(X)", "moveFloor(p)", "No rule has this action in its head."),
        ("clear(X), \\+ on(X, _), clear(Y)", "move(p, r)", "\\+ on(p, _) is false, since on(p, q)"),
        ("\\+ on(X, _), clear(Y)", "move(s, r)", "\\+ on(X, _) is tested before its variables are bound"),
        ("clear(X), !, clear(Y)", "move(s, r)", "the cut keeps another binding"),
    ],
)
def test_why_not_names_the_cause(rules, action, reason):
    stack = policy(f"achieve(stack, move(X, Y)) :- {rules}.")
    assert reason in why_not(stack, blocks("qp", "r", "s", goal=["stack"]), action)


@pytest.mark.parametrize(
    ("towers", "goal", "action", "reason"),
    [
        (["a", "b", "cd"], ["on(a, b)", "onFloor(d)"], "moveFloor(d)", "rule 1 comes before rule 2, and wins with"),
        (["ab", "cd"], ["on(a, c)"], "moveFloor(d)", "rule 3 comes before rule 4, and wins with moveFloor(b)"),
        (["ab", "cd"], ["onFloor(b)", "onFloor(d)"], "moveFloor(d)", "rule 2 meets onFloor(b) before onFloor(d)"),
        (["a", "b", "cd"], ["on(a, b)", "on(b, c)"], "move(a, b)", "the goal on(a, b) waits for on(b, c)"),
        (["a", "cb", "ed"], ["on(a, b)", "on(b, c)", "on(c, e)"], "move(a, b)", "on(a, b) waits for on(c, e)"),
        (["a", "b", "cd"], ["on(a, b)"], "moveFloor(d)", "for on(a, b): clear(a) already holds"),
        (["ba", "c"], ["on(a, b)"], "move(a, c)", "The goal holds"),
    ],
)
def test_why_not_across_goals_and_modules(towers, goal, action, reason):
    assert reason in why_not(policy(TOWERS), blocks(*towers, goal=goal), action)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("", "No rule is for on(a, b)."),
        ("achieve(on(A, _), X) :- achieve(clear(A), X).", "no rule is for clear(a)"),
        ("achieve(on(A, B), X) :- achieve(on(A, B), X).", "on(a, b) is already being pursued"),
        (
            "achieve(on(A, _), moveFloor(_)) :- achievable(clear(A)). achieve(clear(A), moveFloor(X)) :- on(A, X).",
            "for clear(a) (asked by rule 1 for on(a, b)): on(a, X) is false",
        ),
        ("achieve(on(A, B), move(A, B)).", "move(a, b) is illegal\n        its precondition clear(a) is false"),
    ],
)
def test_why_says_what_stops_a_stuck_policy(rules, reason):
    text = why(policy(rules), blocks("ac", "b", goal=["on(a, b)"]))
    assert text.startswith("The policy is stuck")
    assert reason in text


@given(size=st.integers(2, 7), seed=st.integers(0, 10_000))
def test_explanations_agree_with_solve_at_every_step(size, seed):
    towers = policy(TOWERS)
    problem = towers.domain.generate("towers", size, seed)
    plan = towers.solve(problem)
    for done, action in enumerate(plan):
        assert why(towers, problem, after=plan[:done]).startswith(f"The policy takes {action}.")
        assert why_not(towers, problem, action, after=plan[:done]) == f"The policy does take {action}."
    assert why(towers, problem, after=plan).startswith("The goal holds")


def test_pddl_actions_may_be_written_either_way():
    orchard = CHECKOUT / "examples" / "pddl" / "orchard"
    idle = Policy.from_text(Domain.load(orchard / "domain.pddl"), "")
    problem = orchard / "training" / "p01.pddl"
    text = why_not(idle, problem, "(SET-DOWN nobody box shed)")
    assert "its precondition carrying(nobody, box) is false" in text
    assert why_not(idle, problem, "'set-down'(nobody, box, shed)") == text


@pytest.mark.parametrize(
    ("action", "after", "message"),
    [
        ("mvoe(a, b)", [], "did you mean move/2"),
        ("move(a, b", [], "action:1: syntax error"),
        ("move(a, b). halt", [], "expected one action"),
        ("move(a, b)", ["move(a, b)", "move(a, b)"], r"after:2: the action move\(a, b\) is illegal"),
    ],
)
def test_bad_actions_are_refused(action, after, message):
    with pytest.raises(InputError, match=message):
        why_not(policy(TOWERS), blocks("a", "b", goal=["on(b, a)"]), action, after=after)


def test_why_shows_the_risk_that_a_rule_avoids_or_runs():
    careful, rash = (Policy.from_text("river", text) for text in (CAREFUL, CAREFUL.replace("ferry", "wade")))
    risk = "after wade(near, far) the goal is reached with probability 0.8 at best.\n  a dead end follows with"
    assert f"It avoids a risk: {risk}" in why(careful, ONE_PARCEL, after=["lift(p)"])
    assert f"It is a risk: {risk}" in why_not(careful, ONE_PARCEL, "wade(near, far)", after=["lift(p)"])
    assert f"It runs a risk: {risk}" in (text := why(rash, ONE_PARCEL, after=["lift(p)"]))
    assert "Safer would be drop(p), ferry(near, far)." in text
    assert "risk" not in why(careful, ONE_PARCEL)


def test_a_dead_end_is_seen_where_the_states_are_too_many_to_count():
    policy = Policy.from_text("river", CAREFUL)
    parcels = [f"p{number}" for number in range(12)]
    problem = Problem(
        ["free", "at(near)", *(f"lies({p}, near)" for p in parcels)], [f"lies({p}, far)" for p in parcels]
    )
    assert "It avoids a risk: after wade(near, far)" in why(policy, problem, after=["lift(p0)"])


def test_the_outcome_that_breaks_a_constraint_is_named():
    domain = Domain.from_text(
        "action(pour, [jug], [outcome(0.9, [full], []), outcome(0.1, [wet], [])]). constraint(dry, [wet], [mop])."
    )
    text = why(Policy.from_text(domain, "achieve(full, pour)."), Problem(["jug"], ["full"]))
    assert "Outcome 2 would break the constraint dry, with wet." in text


LAUNCH = """
:- dynamic pilot/1, robot/1, charged/1, hatch/1, shut/1, aboard/1.
crewed :- pilot(P), aboard(P).
crewed :- robot(R), charged(R).
action(launch, [crewed, \\+ (hatch(H), \\+ shut(H)), (clear ; waiver), mass(M), fuel(F), Left is F - 5, Left >= 0],
       [fuel(Left), up, when([aboard(P)], away(P))], [fuel(F)]).
"""
READY = {"pilot(ann)", "aboard(ann)", "robot(r2)", "hatch(h)", "shut(h)", "clear", "mass(9)", "fuel(8)"}


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"aboard(ann)"}, "crewed is false:\n    its part aboard(ann) is false\n    its part charged(r2) is false"),
        ({"shut(h)"}, "since hatch(h), \\+ shut(h)"),
        ({"clear"}, "(clear ; waiver) is false:\n    its part clear is false\n    its part waiver is false"),
        ({"fuel(8)", "fuel(3)"}, "-2 >= 0 is false, since fuel(3)"),
    ],
)
def test_a_false_formula_rule_or_comparison_is_traced_to_facts(changed, cause):
    policy = Policy.from_text(Domain.from_text(LAUNCH), "achieve(up, launch).")
    assert why_not(policy, Problem(sorted(READY ^ changed), ["up"]), "launch").endswith(cause)


def test_why_gives_conditional_effects_and_the_facts_behind_a_disjunction():
    policy = Policy.from_text(Domain.from_text(LAUNCH), "achieve(up, launch) :- ( charged(_) ; crewed ).")
    text = why(policy, Problem(sorted(READY), ["up"]))
    assert "from pilot(ann), aboard(ann)" in text
    assert "It adds fuel(3), up, away(ann); deletes fuel(8)." in text
