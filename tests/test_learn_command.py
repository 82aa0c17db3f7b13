"""`pylearner learn` on problem files: what it prints, saves and refuses."""

import csv
import json

import pytest
from blocks import problem

import pylearner

TOWER = str(problem("abcd", "unstack"))


def test_a_run_folder_holds_the_policy_and_every_episode(command, tmp_path):
    result = command("learn", "blocks", "--goal", "stack", "--out", "run")
    assert result.returncode == 0
    for heading in ("Covered rules", "Pre-goals", "Mutants", "On fresh problems"):
        assert heading in result.stderr
    summary = json.loads((tmp_path / "run/summary.json").read_text())
    rows = list(csv.DictReader((tmp_path / "run/episodes.csv").open(newline="")))
    assert (len(rows), sum(int(row["steps"]) for row in rows)) == (summary["episodes"], summary["steps"])
    assert [row["purpose"] for row in rows].count("demonstration") == summary["demonstrations"] >= 1
    assert pylearner.Run.load(tmp_path / "run").policy.text == result.stdout


def test_evaluation_changes_nothing():
    with_it, without = (pylearner.learn("blocks", goal="clearA", evaluate=evaluate) for evaluate in (True, False))
    assert (with_it.policy, with_it.log) == (without.policy, without.log)
    assert with_it.evaluation[-1].size == 200 and not without.evaluation


def test_a_run_never_overwrites_an_earlier_one(command, tmp_path):
    for _ in range(2):
        assert command("learn", "blocks", "--goal", "unstack").returncode == 0
    assert sorted(path.name for path in (tmp_path / "runs").iterdir()) == ["unstack-001", "unstack-002"]
    before = (tmp_path / "runs/unstack-001/policy.pl").read_text()
    refused = command("learn", "blocks", "--goal", "stack", "--out", "runs/unstack-001")
    assert refused.returncode == 2 and "already holds a run" in refused.stderr
    assert (tmp_path / "runs/unstack-001/policy.pl").read_text() == before


def test_the_users_trace_stands_in_for_the_teachers_demonstration(command, write, tmp_path):
    write("p.pl", TOWER)
    write("p.plan", "moveFloor(d).\nmoveFloor(c).\nmoveFloor(b).\n")
    assert command("learn", "blocks", "p.pl", "--trace", "p.plan", "--out", "run").returncode == 0
    run = pylearner.Run.load(tmp_path / "run")
    assert (run.demonstrations, run.log[0].purpose, run.log[0].steps) == (1, "demonstration", 3)


@pytest.mark.parametrize("trace", [[], ["move(a, b)", "moveFloor(a)"]])
def test_a_trace_of_a_problem_whose_goal_already_holds_does_no_harm(trace):
    run = pylearner.learn("blocks", [problem("a b", "unstack"), problem("abcd", "unstack")], trace=trace)
    assert run.succeeded and run.policy.plan_lengths([problem("abc defg", "unstack")]) == [5]


def test_a_wasteful_trace_still_gives_an_optimal_policy():
    trace = ["moveFloor(d)", "move(c, d)", "moveFloor(c)", "move(b, c)", "moveFloor(b)"]
    run = pylearner.learn("blocks", problem("abcd", "unstack"), trace=trace)
    assert pylearner.verify("blocks", run.policy, goal="unstack", size=4).optimal


def test_problems_with_several_kinds_of_goal_give_one_policy():
    problems = [problem("ab cd e", "stack"), problem("abc de", "clear(a)"), problem("abc de", "on(a, d)")]
    run = pylearner.learn("blocks", problems)
    assert not run.failures
    assert None not in run.policy.plan_lengths([problem("abc def gh", goal) for goal in ("stack", "on(d, a)")])


def test_a_budget_stops_learning_and_keeps_the_best_policy(command, tmp_path):
    result = command("learn", "blocks", "--goal", "towers", "--max-episodes", 3, "--out", "run")
    summary = json.loads((tmp_path / "run/summary.json").read_text())
    assert (summary["episodes"], summary["stopped"]) == (3, "budget")
    assert result.returncode == 1 and "unmet goals" in result.stderr
    assert "achieve(" in (tmp_path / "run/policy.pl").read_text()


def test_an_unsolvable_problem_among_others_is_named(command, write, tmp_path):
    write("d.pl", "action(wash(X), [dirty(X)], [clean(X)], [dirty(X)]).\n")
    write("good.pl", "init([dirty(a), dirty(b)]). goal([clean(a)]).")
    write("bad.pl", "init([dirty(a)]). goal([clean(b)]).")
    result = command("learn", "d.pl", "good.pl", "bad.pl", "--out", "run")
    assert result.returncode == 1 and "bad.pl: the teacher cannot reach the goal clean(b)" in result.stderr
    assert json.loads((tmp_path / "run/summary.json").read_text())["stopped"] == "settled"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--goal", "stak"], "did you mean stack"),
        ([], "one of the goals"),
        (["--goal", "stack", "--trace", "p.plan"], "needs the problem"),
        (["done.pl"], "already holds"),
        (["--goal", "stack", "--max-episodes", "0"], "must be positive"),
    ],
)
def test_bad_requests(command, write, tmp_path, arguments, cause):
    write("done.pl", str(problem("a b", "unstack")))
    result = command("learn", "blocks", *arguments)
    assert result.returncode == 2 and cause in result.stderr
    assert not (tmp_path / "runs").exists()
