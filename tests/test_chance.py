"""Solving where actions have outcomes and costs."""

import statistics

import pytest
from manual import DOCS, blocks

from pylearner import Domain, InputError, Policy, PolicyFailedError, Problem

PAGE = DOCS / "chance.md"
ACTIONS, CAREFUL = blocks(PAGE, "prolog")
ONE_PARCEL = Problem(["free", "at(near)", "lies(p, near)"], ["lies(p, far)"])


def test_a_seed_gives_one_run_in_the_command_and_in_python(command, write):
    policy = Policy.from_text("river", CAREFUL)
    problem = policy.domain.generate("deliver", 12)
    result = command("solve", "river", write("policy.pl", CAREFUL), write("p.pl", str(problem)), "--seed", 7)
    plan = policy.solve(problem, seed=7)
    assert (result.returncode, result.stdout) == (0, str(plan))
    assert f"{len(plan)} steps, cost {plan.cost}" in result.stderr
    assert policy.trials([problem], [7]) == [("solved", len(plan), plan.cost)]
    assert len({str(policy.solve(problem, seed=seed)) for seed in range(5)}) > 1


def test_trials_agree_with_the_expected_cost_and_risk():
    careful = Policy.from_text("river", CAREFUL).trials([ONE_PARCEL] * 600, range(600))
    assert all(trial.solved for trial in careful)
    assert statistics.mean(trial.cost for trial in careful) == pytest.approx(1 + 2 / 0.5 + 1, abs=0.4)
    rash = Policy.from_text("river", CAREFUL.replace("ferry", "wade")).trials([ONE_PARCEL] * 600, range(600))
    assert statistics.mean(trial.solved for trial in rash) == pytest.approx(0.8, abs=0.05)


def test_a_run_that_can_get_nowhere_ends_soon():
    with pytest.raises(PolicyFailedError, match="every outcome leads back") as failure:
        Policy.from_text("river", "achieve(_, ferry(_, _)).").solve(ONE_PARCEL)
    assert len(failure.value.plan) < 200


def test_a_run_that_wanders_for_ever_is_cut_off(monkeypatch):
    monkeypatch.setattr("pylearner.policy.MAX_PLAN_STEPS", 3000)
    domain = Domain.from_text("action(go, [at(X), Y is X + 1], [outcome(0.5, [at(Y)], [at(X)])]).")
    with pytest.raises(PolicyFailedError, match="after 3000 steps the policy is cut off"):
        Policy.from_text(domain, "achieve(_, go).").solve(Problem(["at(0)"], ["at(-1)"]))


@pytest.mark.parametrize(
    ("clauses", "cause"),
    [
        ("action(go, [], [outcome(-0.1, [won], [])]).", "-0.1 is not a probability"),
        ("action(go, [], [outcome(0.7, [won], []), outcome(1/2, [], [])]).", "sum to 1.2"),
        ("action(go, [], [outcome(often, [won], [])]).", "often is not a probability"),
        ("action(go, [level(N)], [outcome(N + 2, [won], [])]).", "sum to 2"),
        ("action(go, [], [won]).", r"won should be outcome\(Probability"),
        ("action(go, [], [won], []). cost(go, -3).", "negative cost"),
        ("action(go, [], [won], []). cost(go, C) :- level(N), C is N - 1.", r"cost\(go, -1\) is a negative cost"),
        ("action(go, [], [won], []). cost(go, C) :- level(N), C is 1 / N.", "zero"),
        ("action(go, [level(N), M is 1.5 / N], [won, level(M)], []).", "zero"),
        ("action(go, [], [won, when([level(_)], seen(X))], []).", "X in seen.X. is unbound"),
    ],
)
def test_bad_numbers_are_refused_with_their_place(clauses, cause):
    with pytest.raises(InputError, match=f"^d.pl:2: .*{cause}"):
        Policy.from_text(Domain.from_text(f"\n{clauses}", "d.pl"), "achieve(_, go).").solve(
            Problem(["level(0)"], ["won"])
        )


def test_a_problem_may_price_actions_and_a_plain_domain_has_no_cost():
    policy = Policy.from_text(Domain.from_text("action(go(X), [to(X)], [at(X)], [])."), "achieve(at(X), go(X)).")
    assert policy.solve(Problem(["to(a)", "to(b)", "cost(go(a), 2.5)"], ["at(a)", "at(b)"])).cost == 3.5
    assert policy.solve(Problem(["to(a)", "cost(a, 2.5)"], ["at(a)"])).cost is None


def test_the_manual_shows_the_bundled_domain_and_its_example_runs(write, tmp_path, monkeypatch, capsys):
    assert ACTIONS in Domain.load("river").text
    write("runs/river/policy.pl", CAREFUL)
    monkeypatch.chdir(tmp_path)
    exec(*blocks(PAGE, "python"), {})
    assert capsys.readouterr().out.startswith("100 solved; mean return -")
