"""The benchmarks measure and score rightly. No test here asserts a speed."""

import argparse
import csv
import json
import random
import re
import shutil
import subprocess
import sys

import pytest
from installation import CHECKOUT

from benchmarks.folders import read_folders
from benchmarks.lama import in_window
from benchmarks.measure import Measurement, measure
from benchmarks.scramble import scramble
from benchmarks.solving import solve_tests
from benchmarks.track import Attempt, read_track
from pylearner import Domain, InputError

DOMAIN = """(define (domain lamps) (:requirements :typing) (:types lamp)
  (:predicates (off ?x - lamp) (lit ?x - lamp))
  (:action press :parameters (?x - lamp) :precondition (off ?x) :effect (and (lit ?x) (not (off ?x)))))"""


def problem(lamps):
    names = [f"lamp{number}" for number in range(lamps)]
    off, lit = (" ".join(f"({state} {name})" for name in names) for state in ("off", "lit"))
    return f"(define (problem p) (:domain lamps) (:objects {' '.join(names)} - lamp) (:init {off}) (:goal (and {lit})))"


@pytest.fixture
def track(write, tmp_path):
    write("track/lamps/domain.pddl", DOMAIN)
    for name, lamps in [("training/easy/p01", 1), ("training/easy/p02", 3), ("testing/easy/p01", 4)]:
        write(f"track/lamps/{name}.pddl", problem(lamps))
    write("track/lamps/testing/hard/p01.pddl", problem(8))
    names = [f"lamps/testing/{name}.pddl" for name in ("easy/p01", "hard/p01", "hard/p02")]
    for file, costs in [("first", [9, 6, 20]), ("second", [None, 4, 30])]:
        write(f"track/solutions/{file}.json", json.dumps(dict(zip(names, costs, strict=True))))
    return tmp_path / "track"


def run(name, out, *options):
    words = [sys.executable, "-m", f"benchmarks.{name}", "--out", out, *options]
    result = subprocess.run(words, cwd=CHECKOUT, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return (out / "results.md").read_text()


@pytest.mark.parametrize("options", [[], ["--scramble", "--jobs", "2"]])
def test_coverage_and_quality_count_absent_problems_and_the_smaller_reference(track, tmp_path, options):
    assert "| lamps | 2 | 3 | 0 | 1.50 | ok |" in run("ipc", tmp_path / "out", "--ipc", track, *options)
    with (tmp_path / "out" / "problems.csv").open() as file:
        assert [row["outcome"] for row in csv.DictReader(file)] == ["solved", "solved", "absent"]
    policy = (tmp_path / "out" / "lamps" / "seed-0" / "run" / "policy.pl").read_text()
    assert ("press" in policy) == (not options)


def test_results_with_search_are_reported_apart(track, write, tmp_path):
    write("track/lamps/training/easy/p01.pddl", "(unreadable, so that nothing is learned")
    table = run("ipc", tmp_path / "out", "--ipc", track, "--search")
    [row] = [line for line in table.splitlines() if line.startswith("| lamps")]
    assert row.startswith("| lamps | 0 | 3 | 0 | 0.00 |")
    assert row.endswith("| 2 | 1.50 |")


def test_a_folder_of_domains_is_compared_with_lama(track, write, tmp_path):
    write("track/lamps/lama.json", json.dumps({"easy/p01": 8, "hard/p01": None}))
    table = run("domains", tmp_path / "out", track, "--seeds", "1", "--scramble")
    assert re.search(r"^\| lamps \| 1 \| yes \| 2/2 \|  \|  \| ok \|.*\| 0.50 \|$", table, re.MULTILINE)
    assert "press" not in (tmp_path / "out/lamps/seed-1/run/policy.pl").read_text()


def test_a_failed_test_after_status_0_is_a_false_success(track, write, tmp_path):
    write("track/lamps/testing/easy/p02.pddl", problem(2).replace("(off lamp1)", ""))
    assert "| lamps | 0 | no | 2/3 | 1 stuck | yes | ok |" in run("domains", tmp_path / "out", track / "lamps")


def test_the_ablation_compares_each_part_with_the_full_learner(track, tmp_path):
    table = run("ablation", tmp_path / "out", track, "--parts", "joins")
    for part in ("nothing", "joins"):
        assert re.search(rf"^\| {part} \| 1/1 \|.*\| 1.00 \| 0 \|", table, re.MULTILINE)


COINS = """action(toss(C), [new(C)], [outcome(0.5, [heads(C)], [new(C)]), outcome(0.5, [], [{lost}])]).
generate_problem(one, N, [new(c)], [heads(c)]) :- N < 10.
generate_problem(two, _, [new(c), new(d)], [heads(c), heads(d)]).
"""


def attempts(domain, policy, tmp_path, timeout=60, runs=1):
    limits = argparse.Namespace(timeout=timeout, give_up=1)
    return [attempt.outcome for attempt in solve_tests(domain, policy, tmp_path / "plans", limits, runs=runs)]


@pytest.mark.parametrize(("lost", "outcome"), [("", "solved"), ("new(C)", "stuck")])
def test_with_chance_every_run_of_a_generated_problem_must_succeed(write, tmp_path, lost, outcome):
    coins = write("tasks/coins.pl", COINS.format(lost=lost))
    one, two = read_folders([coins.parent], ["coins"])
    assert (one.name, two.name) == ("coins-one", "coins-two")
    policy = write("policy.pl", "achieve(heads(C), toss(C)).")
    assert attempts(one, policy, tmp_path, runs=30) == [outcome] * 4 + ["no such size"] * 16


def test_the_larger_problems_are_left_after_time_outs(track, write, tmp_path):
    [domain] = read_track(track, [], ["easy", "hard"])
    write("track/lamps/testing/easy/p01.pddl", problem(20))
    policy = write("policy.pl", "achieve(lit(L), press(L)).")
    assert attempts(domain, policy, tmp_path, timeout=1e-9) == ["not tried", "timeout", "absent"]


def test_a_misspelt_domain_gets_the_nearest_name(track):
    with pytest.raises(InputError, match="did you mean lamps"):
        read_folders([track], ["lamsp"])


def test_a_wrong_plan_does_not_count(track, write):
    [domain] = read_track(track, [], ["easy"])
    attempt = domain.judge(Measurement(0, 1.0, 1.0, ""), domain.testing[0], write("short.plan", "(press lamp0)\n"))
    assert (attempt.outcome, attempt.length) == ("invalid", None)


def test_scrambling_keeps_the_problem_and_none_of_its_names():
    orchard = CHECKOUT / "examples" / "pddl" / "orchard"
    texts = [(orchard / name).read_text() for name in ("domain.pddl", "testing/p01.pddl")]
    scrambled = [scramble(text, 0) for text in texts]
    before, after = (
        Domain.from_text(domain, "domain.pddl").problem_from_text(problem, "problem.pddl")
        for domain, problem in (texts, scrambled)
    )
    assert (len(before.init), len(before.goal)) == (len(after.init), len(after.goal))
    assert not re.search("orchard|tree|shed|picker|basket|walk|path", "".join(scrambled))


def test_scrambling_shuffles():
    numbers = [str(number) for number in range(20)]
    facts = " ".join(f"(p {number})" for number in numbers)
    for section in (f"(:init {facts})", f"(:goal (and {facts}))", facts.replace("(p", "(:action")):
        shuffled = re.findall(r"\b\d+\b", scramble(f"(define (problem q) {section})", 0))
        assert shuffled != numbers and sorted(shuffled) == sorted(numbers)


def test_peak_memory_is_the_measured_process_s_own():
    ballast = b"x" * (150 << 20)
    small, large = (measure(sys.executable, "-c", f"b'x' * ({megabytes} << 20)") for megabytes in (1, 100))
    assert small.megabytes < 50 < 100 < large.megabytes < len(ballast) >> 20


def test_a_process_that_runs_out_of_time_is_stopped():
    assert measure(shutil.which("sleep"), 1000, timeout=0.05).outcome == "timeout"


def test_only_problems_in_lama_s_window_are_compared():
    def lama(size):
        return Attempt("solved", size / 4) if size < 30 else Attempt("timeout")

    def kept(sample):
        return [size for size, _ in in_window(list(range(60)), lama, sample, random.Random(0))]

    assert kept(None) == list(range(12, 30))
    assert 0 < len(kept(5)) <= 5 and set(kept(5)) < set(kept(None))


def test_the_learning_benchmark_verifies_each_seed(tmp_path):
    table = run("learning", tmp_path / "out", "--goals", "unstack", "--seeds", "2", "--size", "3")
    assert "| 3 | 2/2 | 2/2 |" in table


def test_the_speed_benchmark_runs_every_feature(tmp_path):
    table = run("speed", tmp_path / "out", "--quick", "--repeats", "1", "--only", "features")
    for feature in ("help", "learn", "solve", "verify", "report", "console start", "sweep"):
        assert re.search(rf"^\| {feature} \|.*\| ok \|$", table, re.MULTILINE)
