"""Learn each blocks goal on many seeds by the command, and verify every policy exhaustively."""

from __future__ import annotations

import argparse
import json
import statistics
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pylearner
from benchmarks.measure import PYLEARNER, as_finished, measure
from benchmarks.results import Results, Row, largest, positive, run_benchmark, say_row
from pylearner.cli import DONE, FAILED
from pylearner.files import read_text


def benchmark(options: argparse.Namespace, results: Results) -> int:
    blocks = pylearner.Domain.load("blocks")
    every_run: list[Row] = []
    table = []
    for goal in [blocks.goal_named(goal) for goal in options.goals or blocks.goals]:
        learned = as_finished(partial(_learn, goal), range(options.seeds), options.jobs)
        runs: list[Row] = [
            {**run, **_verified(run["policy"], goal, options.size)}
            for run in sorted(learned, key=lambda run: run["seed"])
        ]
        every_run += runs
        results.save_rows("runs.csv", every_run)
        table.append(_summary(goal, runs))
        say_row(table[-1])
    results.add_table(f"Learning on {options.seeds} seeds", table, "Counts are the median, and the range over seeds.")
    return DONE if all(run["correct"] for run in every_run) else FAILED


def _learn(goal: str, seed: int) -> Row:
    with TemporaryDirectory() as scratch:
        learning = measure(*PYLEARNER, "learn", "blocks", "--goal", goal, "--seed", seed, "--out", scratch)
        saved = Path(scratch, "summary.json").exists()
        summary = json.loads(read_text(Path(scratch, "summary.json"))) if saved else {}
        return {
            "goal": goal,
            "seed": seed,
            "outcome": learning.outcome,
            **{name: summary.get(name) for name in ("episodes", "steps", "demonstrations")},
            "seconds": learning.seconds,
            "megabytes": learning.megabytes,
            "policy": read_text(Path(scratch, "policy.pl")) if saved else None,
        }


@cache
def _verified(policy: str | None, goal: str, size: int) -> dict[str, int | None]:
    if policy is None:
        return {"verified_size": None, "correct": False, "optimal": False}
    try:
        verdict = pylearner.verify("blocks", pylearner.Policy.from_text("blocks", policy), goal=goal, size=size)
    except pylearner.InputError:
        if size == 1:
            raise
        # A goal with many variants, such as any target arrangement, meets verify's limit at a smaller size.
        return _verified(policy, goal, size - 1)
    return {"verified_size": size, "correct": verdict.correct, "optimal": bool(verdict.optimal)}


def _summary(goal: str, runs: list[Row]) -> Row:
    def column(name: str) -> list[float]:
        return [run[name] for run in runs if run[name] is not None]

    return {
        "Goal": goal,
        "Episodes": _spread(column("episodes")),
        "Demonstrations": _spread(column("demonstrations")),
        "Verified up to size": min(column("verified_size"), default=None),
        "Correct": f"{sum(column('correct'))}/{len(runs)}",
        "Optimal": f"{sum(column('optimal'))}/{len(runs)}",
        "Median s": statistics.median(column("seconds")),
        "Worst s": largest(column("seconds")),
        "Peak MB": largest(column("megabytes")),
    }


def _spread(values: Sequence[float]) -> str | None:
    return f"{statistics.median(values):g} ({min(values)} to {max(values)})" if values else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.learning", description=__doc__)
    parser.add_argument("--goals", nargs="+", metavar="NAME", help="default: all")
    parser.add_argument("--seeds", type=positive, default=50, metavar="N", help="how many (default: 50)")
    parser.add_argument("--size", type=positive, default=6, metavar="N", help="verify up to N blocks (default: 6)")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="seeds learned at once (default: 1)")
    sys.exit(run_benchmark("bench-learning", parser, benchmark))
