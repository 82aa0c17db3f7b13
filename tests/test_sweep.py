import csv
import json
from xml.etree import ElementTree

import pytest

import pylearner
from pylearner.sweeping import Estimate, sweep

LAMP = """
action(press(X), [off(X)], [lit(X)], [off(X)]).
"""
LAMPS = f"""{LAMP}
generate_problem(one, Size, Init, [lit(1)]) :- findall(off(N), between(1, Size, N), Init).
generate_problem(all, Size, Init, Goal) :-
    findall(off(N), between(1, Size, N), Init), findall(lit(N), between(1, Size, N), Goal).
"""
LAMP_PROBLEM = pylearner.Problem(["off(a)", "off(b)"], ["lit(a)"])


def rows_of(folder):
    with (folder / "results.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_each_combination_is_a_row_and_a_run_like_any_other(tmp_path):
    grid = {"max_episodes": [200, 300]}
    domain = pylearner.Domain.from_text(LAMPS)
    results = sweep(domain, goals=["ALL", "one"], seeds=[3, 1], settings=grid, out=tmp_path, jobs=1)

    assert [(row["goal"], row["max_episodes"], row["seed"]) for row in rows_of(tmp_path)] == [
        (goal, most, seed) for goal in ("all", "one") for most in ("200", "300") for seed in ("1", "3")
    ]
    alone = pylearner.learn(domain, goal="one", seed=3, settings=pylearner.Settings(max_episodes=300))
    last = results.rows[-1]
    assert (last["episodes"], last["steps"]) == (alone.episodes, alone.steps)
    assert pylearner.Run.load(tmp_path / last["run"]).policy.text == alone.policy.text
    assert (last["clauses"], last["succeeded"]) == (alone.policy.text.count("achieve("), 1)
    assert last["seconds"] > 0 and last["test_return"] == pytest.approx(-last["test_mean_steps"], abs=0.1)
    assert (last["size_200_solved"], last["size_200_mean_steps"]) == (2, alone.evaluation[-1].mean_steps)
    assert pylearner.Sweep.load(tmp_path) == results
    assert "one max_episodes=300" in ElementTree.parse(results.plot).getroot().itertext()


def test_the_command_prints_intervals_and_finds_its_own_folder_again(command, write, tmp_path):
    words = ("sweep", write("lamps.pl", LAMPS), "--goal", "one", "--seeds", 2, "--seed", 5, "--jobs", 1)
    first, second = command(*words), command(*words)

    assert first.returncode == second.returncode == 0, first.stderr
    assert "episodes [95%]" in first.stdout and first.stdout == second.stdout
    assert "2 of 2 runs are already done" in second.stderr
    [folder] = (tmp_path / "runs").iterdir()
    assert [row["seed"] for row in rows_of(folder)] == ["5", "6"]


def test_problems_may_be_values_and_names_stay_text(tmp_path):
    domain = pylearner.Domain.from_text(LAMP, "=$x^$<b>.pl")
    results = sweep(domain, [LAMP_PROBLEM], seeds=1, out=tmp_path, jobs=1)

    assert results.failed == []
    assert rows_of(tmp_path)[0]["domain"] == "'=$x^$<b>"
    assert "=$x^$<b>" in ElementTree.parse(results.plot).getroot().itertext()


def test_runs_that_fail_are_rows_too_and_give_status_1(command, tmp_path):
    options = ("--set", "max_episodes=1", "--seeds", 2, "--jobs", 1, "--out", "out")
    result = command("sweep", "blocks", "--goal", "towers", *options)

    assert result.returncode == 1, result.stderr
    assert "seed=1: the policy fails" in result.stderr
    assert [(row["stopped"], row["failures"] != "0") for row in rows_of(tmp_path / "out")] == [("budget", True)] * 2


def test_an_error_in_one_run_loses_no_other(command, write, tmp_path):
    generators = """
    generate_problem(dawn, _, [off(a), lit(b)], [lit(b)]).
    generate_problem(dusk, Size, Init, [lit(1)]) :- findall(off(N), between(1, Size, N), Init).
    """
    write("lamp.pl", LAMP + generators)
    result = command("sweep", "lamp.pl", "--goal", "dawn", "dusk", "--seeds", 2, "--jobs", 1, "--out", "out")
    assert result.returncode == 2 and "2 of the runs ended in an error" in result.stderr
    assert [row["goal"] for row in rows_of(tmp_path / "out")] == ["dusk", "dusk"]


def test_a_run_whose_folder_is_taken_is_printed_and_loses_no_other(tmp_path):
    said, mine = [], tmp_path / "seed=0" / "notes.txt"

    def take_the_folder(line):
        said.append(line)
        mine.parent.mkdir(exist_ok=True)
        mine.write_text("mine")

    domain = pylearner.Domain.from_text(LAMP)
    with pytest.raises(pylearner.InputError, match="seed=0"):
        sweep(domain, [LAMP_PROBLEM], seeds=2, out=tmp_path, jobs=1, progress=take_the_folder)
    assert "achieve(lit(" in said[1] and mine.read_text() == "mine"
    assert [row["seed"] for row in rows_of(tmp_path)] == ["1"]


def test_input_that_learning_refuses_leaves_the_folder_free(tmp_path):
    domain = pylearner.Domain.from_text(LAMP)
    with pytest.raises(pylearner.InputError, match="goal already holds"):
        sweep(domain, [pylearner.Problem(["off(a)", "lit(b)"], ["lit(b)"])], seeds=1, out=tmp_path)
    assert len(sweep(domain, [LAMP_PROBLEM], seeds=1, out=tmp_path).rows) == 1


def test_another_sweep_is_refused_the_folder(tmp_path):
    same = {"domain": pylearner.Domain.from_text(LAMP), "problems": [LAMP_PROBLEM], "seeds": 1, "jobs": 1}
    changes = {
        "domain": pylearner.Domain.from_text(LAMP + "action(wait, [], [], [])."),
        "problems": [pylearner.Problem(["off(c)"], ["lit(c)"])],
        "seeds": 2,
        "settings": {"max_episodes": 99},
    }
    before = sweep(**same, out=tmp_path).csv.read_bytes()
    for name, value in changes.items():
        with pytest.raises(pylearner.InputError, match=f"differs in its {name};"):
            sweep(**same | {name: value}, out=tmp_path)

    definition = tmp_path / "sweep.json"
    definition.write_text(json.dumps(json.loads(definition.read_text()) | {"version": "earlier"}))
    with pytest.raises(pylearner.InputError, match="differs in its version"):
        sweep(**same, out=tmp_path)
    assert (tmp_path / "results.csv").read_bytes() == before


def test_a_folder_takes_one_sweep_at_a_time(tmp_path):
    def start_another(_):
        sweep("blocks", goals="stack", out=tmp_path)

    with pytest.raises(pylearner.InputError, match="another sweep is running"):
        sweep("blocks", goals="stack", out=tmp_path, progress=start_another)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--goal", "stak"], "did you mean stack"),
        (["--seeds", 0], "at least one seed"),
        (["--seeds", 10**30], "at most 100,000 runs"),
        (["--jobs", 0], "at least 1"),
        (["--set", "max_episode=5"], "did you mean max_episodes"),
        (["--set", "max_episodes"], "expected NAME=A,B"),
        (["--set", "max_episodes=true"], "takes whole numbers"),
        (["--out", "."], "holds no sweep"),
        (["--out", "results.csv"], "cannot use this"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(command, write, tmp_path, words, cause):
    mine = write("results.csv", "mine")
    result = command("sweep", "blocks", "--goal", "stack", *words)
    assert result.returncode == 2 and cause in result.stderr
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "mine"


def test_the_interval_agrees_with_the_normal_approximation():
    estimate = Estimate.of([0, 2] * 200)  # The standard error is 0.05.
    assert estimate.mean == 1
    assert (estimate.low, estimate.high) == pytest.approx((1 - 0.098, 1 + 0.098), abs=0.012)
