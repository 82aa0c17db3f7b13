"""`pylearner solve`: what it prints, writes and returns."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_ON_B, A_ON_B_PLAN, LAMPS, ON_AB, lamps, towers

from pylearner import Domain, InputError, Policy, PolicyFailedError, Problem

STUCK = str(towers(["a", "b"], ["stack"]))


@pytest.fixture(autouse=True)
def files(write):
    write("policy.pl", ON_AB)
    write("good.pl", A_ON_B)
    write("stuck.pl", STUCK)
    write("done.pl", A_ON_B.replace("on(b, a)", "on(a, b)"))
    write("broken.pl", "init([")


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_one_problem_prints_the_plan_and_nothing_else(command):
    result = command("solve", "blocks", "policy.pl", "good.pl")
    assert (result.returncode, result.stdout, result.stderr) == (0, A_ON_B_PLAN, "")


def test_a_stuck_policy_shows_the_state(command):
    result = command("solve", "blocks", "policy.pl", "stuck.pl")
    assert (result.returncode, result.stdout) == (1, "")
    assert "stuck.pl: after 0 steps the policy is stuck" in result.stderr
    assert "onFloor(a), onFloor(b)" in result.stderr


def test_a_looping_policy_shows_the_state(command, write):
    write("loop.pl", "achieve(_, moveFloor(a)).\nachieve(_, move(a, b)).")
    result = command("solve", "blocks", "loop.pl", "good.pl")
    assert (result.returncode, result.stdout) == (1, "")
    assert "loops" in result.stderr
    assert "state: clear(a), onFloor(b), on(a, b)" in result.stderr


def test_out_holds_a_plan_for_each_problem_solved_and_deletes_nobody_elses(command, write, tmp_path):
    for name in ("stuck.plan", "good.plan", "other.plan"):
        write(f"plans/{name}", "old")
    result = command("solve", "blocks", "policy.pl", "stuck.pl", "good.pl", "done.pl", "--out", "plans")
    assert (result.returncode, result.stdout) == (1, "")
    expected = {"good.plan": A_ON_B_PLAN, "done.plan": "", "other.plan": "old", "stuck.plan": "old"}
    assert contents(tmp_path / "plans") == expected
    assert "stuck.plan is left as it was: it is stale" in result.stderr


def test_a_failure_removes_only_its_own_unedited_plan(command, write, tmp_path):
    problems = [write(name, A_ON_B).name for name in ("edited.pl", "own.pl", "typo.pl")]
    command("solve", "blocks", "policy.pl", *problems, "--out", "plans")
    write("plans/edited.plan", "mine")
    write("edited.pl", STUCK)
    write("own.pl", "init([")
    result = command("solve", "blocks", "policy.pl", "edited.pl", "own.pl", "no/typo.pl", "good.pl", "--out", "plans")
    assert result.returncode == 2
    left = contents(tmp_path / "plans")
    if left.pop("own.plan", None) is None:
        assert "removed plans/own.plan" in result.stderr
    else:  # The file system keeps no extended attributes.
        assert "own.plan is left as it was" in result.stderr
    assert left == {"good.plan": A_ON_B_PLAN, "edited.plan": "mine", "typo.plan": A_ON_B_PLAN}


@pytest.mark.parametrize(("problems", "cause"), [(["good.pl", "b/good.pl"], "both be"), (["good.plan"], "replace")])
def test_plans_never_replace_each_other_or_an_input(command, write, tmp_path, problems, cause):
    write("b/good.pl", A_ON_B)
    write("good.plan", A_ON_B)
    result = command("solve", "blocks", "policy.pl", *problems, "--out", ".")
    assert result.returncode == 2
    assert cause in result.stderr
    assert (tmp_path / "good.plan").read_text() == A_ON_B


def test_a_broken_constraint_is_a_failure():
    domain = Domain.from_text(LAMPS + "constraint(save_power, [lit(a)], [\\+ lit(b)]).")
    with pytest.raises(PolicyFailedError, match=r"breaks the constraint save_power with light\(a\)") as failure:
        Policy.from_text(domain, "achieve(lit(X), light(X)).").solve(lamps(["lit(a)"], "lit(b)"))
    assert (failure.value.outcome, failure.value.state) == ("broken", ["lit(a)", "lit(b)"])


def test_a_batch_agrees_with_single_problems():
    policy = Policy.from_text("blocks", ON_AB)
    problems = [policy.domain.generate("onAB", 2 + seed % 7, seed) for seed in range(30)]
    assert policy.plan_lengths(problems) == [len(policy.solve(problem)) for problem in problems]


def test_a_batch_keeps_facts_of_any_spelling_apart():
    policy = Policy.from_text(Domain.from_text(LAMPS), "achieve(lit(X), light(X)).")
    names = ["'F0'", "'a, b'", "(a :- b)", "1", "'1'", "- 1"]
    problems = [
        Problem([f"lamp({name})" for name in names[:count]], [f"lit({name})" for name in names[:wanted]])
        for count, wanted in [(6, 6), (0, 0), (3, 3), (4, 5)]
    ]
    assert policy.plan_lengths(problems) == [6, 0, 3, None]
    assert policy.plan_lengths([]) == []


GOALS = st.lists(st.sampled_from(["lit(a)", "lit(b)", "lit(c)", "\\+ lit(d)"]), max_size=3, unique=True)


@given(st.lists(GOALS, max_size=6))
def test_no_goal_outlives_its_problem(goal_lists):
    rules = "achieve(_, light(X)) :- goal(lit(X)).\nachieve(\\+ lit(X), douse(X))."
    policy = Policy.from_text(Domain.from_text(LAMPS), rules)
    problems = [Problem(["lamp(a)", "lamp(b)", "lamp(c)", "lit(d)"], goals) for goals in goal_lists]
    assert policy.plan_lengths(problems) == list(map(len, goal_lists))


@given(lead_in=st.integers(0, 1500) | st.integers(60, 68), circuit=st.integers(1, 200))
def test_a_loop_is_reported_at_the_first_state_met_again(lead_in, circuit):
    domain = Domain.from_text("action(go, [at(X), next(X, Y)], [at(Y)], [at(X)]).")
    last = lead_in + circuit - 1
    track = [f"next({place}, {place + 1})" for place in range(last)] + [f"next({last}, {lead_in})"]
    with pytest.raises(PolicyFailedError) as failure:
        Policy.from_text(domain, "achieve(_, go).").solve(Problem([*track, "at(0)"], ["at(nowhere)"]))
    assert (failure.value.outcome, len(failure.value.plan)) == ("loop", lead_in + circuit)


def test_a_tall_tower_is_within_the_limits():
    problem = towers([[f"b{number}" for number in range(1500)]], ["on(b0, b1)"])
    assert Policy.from_text("blocks", ON_AB).plan_lengths([problem]) == [1500]


def test_an_edited_problem_is_checked_again():
    policy = Policy.from_text("blocks", ON_AB)
    with pytest.raises(InputError, match="zz which is not a block"):
        policy.solve(dataclasses.replace(policy.domain.generate("onAB", 3), goal=["on(a, zz)"]))


def test_a_value_is_prolog_whatever_its_name():
    problem = towers(["ba"], ["on(b, a)"])
    assert str(Policy.from_text("blocks", ON_AB).solve(Problem(problem.init, problem.goal, "p.pddl"))) == A_ON_B_PLAN
