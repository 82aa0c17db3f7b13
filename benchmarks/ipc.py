"""Learn each domain of the IPC 2023 Learning Track, solve its test problems, and validate every plan."""

from __future__ import annotations

import argparse
import re
import sys
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from benchmarks.measure import as_finished
from benchmarks.results import Results, Row, largest, run_benchmark, say_row
from benchmarks.solving import add_solving_arguments, solve_tests
from benchmarks.track import LEVELS, Attempt, TrackDomain, add_track_arguments, read_track, run_folder
from pylearner.cli import DONE, FAILED
from pylearner.files import read_text, write_text

_SUMMED = ("Solved", "Of", "Invalid", "Quality", "Solved with search", "Quality with search")


def benchmark(options: argparse.Namespace, results: Results) -> int:
    domains = read_track(options.ipc, options.domains, options.levels)
    every_problem: list[Row] = []
    for seed in dict.fromkeys(options.seeds):
        title = f"Seed {seed}" + (", scrambled" if options.scramble else "")
        table = []
        for summary, problems in as_finished(partial(run_domain, seed, options, results.folder), domains, options.jobs):
            say_row(summary)
            table.append(summary)
            every_problem += problems
            results.save_rows("problems.csv", every_problem)
            results.save_table(title, table)
        table.sort(key=lambda row: row["Domain"])
        note = "Seconds are processor time. The last row sums counts and quality, and takes the worst."
        results.add_table(title, [*table, total(table)], note)
    return FAILED if any("invalid" in (row["outcome"], row.get("search_outcome")) for row in every_problem) else DONE


def run_domain(seed: int, options: argparse.Namespace, folder: Path, domain: TrackDomain) -> tuple[Row, list[Row]]:
    run = run_folder(folder, domain, seed)
    if options.scramble:
        domain = domain.scrambled(seed, run.with_name("scrambled"))
    learning = domain.learn(seed, run, options.learn_timeout)
    policy = run / "policy.pl"
    attempts = solve_tests(domain, policy, run.with_name("plans"), options)
    problems: list[Row] = [
        {
            "domain": domain.name,
            "seed": seed,
            "problem": problem.name,
            "reference_cost": problem.reference_cost,
            "quality": quality(problem.reference_cost, attempt.length),
            **asdict(attempt),
        }
        for problem, attempt in zip(domain.testing, attempts, strict=True)
    ]
    solved = [attempt for attempt in attempts if attempt.outcome == "solved"]
    code = re.sub(r"%.*", "", read_text(policy)) if policy.exists() else ""
    summary = {
        "Domain": domain.name,
        "Solved": len(solved),
        "Of": len(attempts),
        "Invalid": sum(attempt.outcome == "invalid" for attempt in attempts),
        "Quality": float(sum(row["quality"] for row in problems)),
        "Learn": learning.outcome,
        "Learn s": learning.processor_seconds,
        "Learn MB": learning.megabytes,
        "Worst solve s": largest(attempt.seconds for attempt in solved),
        "Worst solve MB": largest(attempt.megabytes for attempt in solved),
        "Clauses": len(re.findall(r"\.\s*$", code, re.MULTILINE)) - len(re.findall(r"^:-", code, re.MULTILINE)),
        "Lines": sum(bool(line.strip()) for line in code.splitlines()),
    }
    if options.search:
        return with_search(domain, policy, options, summary, problems, attempts)
    return summary, problems


def with_search(
    domain: TrackDomain, policy: Path, options: argparse.Namespace, summary: Row, rows: list[Row], alone: list[Attempt]
) -> tuple[Row, list[Row]]:
    """Add columns for `solve --search`, which is run where the policy alone gave no plan. No policy is an empty one."""
    plans = policy.parent.with_name("searched-plans")
    if not policy.exists():
        policy = plans / "empty.pl"
        write_text(policy, "")
    settled = ("solved", "invalid")
    left = [problem for problem, before in zip(domain.testing, alone, strict=True) if before.outcome not in settled]
    searched = iter(solve_tests(replace(domain, testing=left), policy, plans, options, search=True))
    attempts = [before if before.outcome in settled else next(searched) for before in alone]
    rows = [
        {
            **row,
            "search_quality": quality(row["reference_cost"], attempt.length),
            **{f"search_{name}": value for name, value in asdict(attempt).items()},
        }
        for row, attempt in zip(rows, attempts, strict=True)
    ]
    columns = {
        "Invalid": sum(attempt.outcome == "invalid" for attempt in attempts),
        "Solved with search": sum(attempt.outcome == "solved" for attempt in attempts),
        "Quality with search": float(sum(row["search_quality"] for row in rows)),
    }
    return {**summary, **columns}, rows


def quality(reference_cost: float | None, length: int | None) -> float:
    """Reference cost over plan length, capped at 1. With no reference, a plan is the best one known."""
    if length is None:
        return 0.0
    return 1.0 if reference_cost is None or length <= reference_cost else reference_cost / length


def total(table: list[Row]) -> Row:
    total: dict[str, object] = dict.fromkeys(table[0])
    for column, value in table[0].items():
        if not isinstance(value, str):
            values = [row[column] for row in table]
            total[column] = sum(values) if column in _SUMMED else largest(values)
    return total | {"Domain": "**All**"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ipc", description=__doc__)
    add_track_arguments(parser, required=True)
    add_solving_arguments(parser)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, help="default: all")
    parser.add_argument("--search", action="store_true", help="also run `solve --search` where the policy fails")
    sys.exit(run_benchmark("bench-ipc", parser, benchmark))
