"""Whole-process `solve` beside LAMA-first, on the competition's problems that LAMA finds neither easy nor hopeless."""

from __future__ import annotations

import argparse
import random
import statistics
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import measure
from benchmarks.results import Results, Row, say_row
from benchmarks.track import Attempt, TrackDomain, TrackProblem, run_folder
from pylearner import InputError, SetupError

LEAST_SECONDS = 3


def compare(domains: list[TrackDomain], options: argparse.Namespace, results: Results) -> bool:
    """Add the tables, and say whether every plan was valid."""
    driver = _driver()
    summaries: list[Row] = []
    pairs: list[Row] = []
    for domain in domains:
        run = run_folder(results.folder, domain, options.seed)
        learning = None if options.policies else domain.learn(options.seed, run, options.learn_timeout)
        policy = run_folder(options.policies or results.folder, domain, options.seed) / "policy.pl"
        plans = run.with_name("plans")
        present = [problem for problem in domain.testing if problem.path.exists()]
        if not present:
            raise InputError(f"{domain.path.parent}: there are no medium or hard test problems")
        found = list(_pairs(driver, domain, present, policy, plans, options))
        last = domain.solve(policy, present[-1], plans, options.timeout)
        pairs += found
        summaries.append(
            {
                "Domain": domain.name,
                "Learn s": learning and learning.seconds,
                "Learn MB": learning and learning.megabytes,
                "Last problem": f"{present[-1].name}: {last.outcome}",
                "Its s": last.seconds,
                "Its MB": last.megabytes,
                **_ratios(found),
            }
        )
        results.save_rows("lama.csv", pairs)
    results.add_table("Problems that LAMA-first solves in the time window", pairs)
    total = dict.fromkeys(summaries[0]) | {"Domain": "**All**", **_ratios(pairs)}
    note = f"Ratio: LAMA's time over ours, where LAMA takes {LEAST_SECONDS} to {options.timeout} s. Geometric means."
    results.add_table("Beside LAMA-first", [*summaries, total], note)
    return all(pair["Outcome"] != "invalid" for pair in pairs)


def _driver() -> Path:
    # Importing the package would need unified-planning, and only its copy of Fast Downward is wanted.
    package = find_spec("up_fast_downward")
    if package is None or package.origin is None:
        raise SetupError('LAMA needs the extra `bench`: pip install ".[bench]"')
    return Path(package.origin).parent / "downward" / "fast-downward.py"


def _pairs(
    driver: Path,
    domain: TrackDomain,
    problems: list[TrackProblem],
    policy: Path,
    plans: Path,
    options: argparse.Namespace,
) -> Iterator[Row]:
    def lama(problem: TrackProblem) -> Attempt:
        with TemporaryDirectory() as scratch:
            command = (sys.executable, driver, "--alias", "lama-first", domain.path, problem.path)
            solving = measure(*command, timeout=options.timeout, folder=Path(scratch))
            attempt = domain.judge(solving, problem, Path(scratch, "sas_plan"))
        say_row({"LAMA on": f"{domain.name} {problem.name}", "Outcome": attempt.outcome, "s": attempt.seconds})
        return attempt

    for problem, theirs in in_window(problems, lama, options.sample, random.Random(f"{options.seed} {domain.name}")):
        ours = domain.solve(policy, problem, plans, options.timeout)
        yield {
            "Problem": f"{domain.name} {problem.name}",
            "LAMA s": theirs.seconds,
            "LAMA MB": theirs.megabytes,
            "LAMA length": theirs.length,
            "Our s": ours.seconds,
            "Our MB": ours.megabytes,
            "Our length": ours.length,
            "Outcome": ours.outcome,
            "Ratio": (theirs.seconds or 0) / ours.seconds if ours.outcome == "solved" and ours.seconds else None,
        }


def in_window(
    problems: list[TrackProblem], lama: Callable[[TrackProblem], Attempt], sample: int | None, rng: random.Random
) -> Iterator[tuple[TrackProblem, Attempt]]:
    """Run LAMA on every problem, or on a sample of them, and keep those that it solves but not at once.

    Problems grow with their numbers. So in a sample, a failure rules out later problems and a quick success earlier
    ones, and the next is drawn from the smaller half of the rest, since failures cost the most.
    Quick successes do not count towards the sample.
    """
    left, slow_runs = list(problems), 0
    while left and slow_runs != sample:
        index = rng.randrange((len(left) + 1) // 2) if sample else 0
        problem = left.pop(index)
        attempt = lama(problem)
        quick = attempt.outcome == "solved" and (attempt.seconds or 0) < LEAST_SECONDS
        slow_runs += not quick
        if attempt.outcome == "solved" and not quick:
            yield problem, attempt
        elif sample:
            left = left[index:] if quick else left[:index]


def _ratios(pairs: list[Row]) -> Row:
    ratios = [pair["Ratio"] for pair in pairs if pair["Ratio"]]
    mean = statistics.geometric_mean(ratios) if ratios else None
    return {"In window": len(pairs), "We solve": len(ratios), "Ratio": mean}
