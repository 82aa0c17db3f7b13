"""Learn each domain of the IPC 2023 Learning Track, solve its test problems, and validate every plan."""

from __future__ import annotations

import argparse
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from benchmarks.results import Results, Row, largest, positive, run_benchmark, say_row
from benchmarks.track import LEVELS, Attempt, TrackDomain, TrackProblem, add_track_arguments, read_track, run_folder
from pylearner.cli import DONE, FAILED
from pylearner.files import read_text, write_text

_SUMMED = ("Solved", "Of", "Invalid", "Quality", "Solved with search", "Quality with search")


def benchmark(options: argparse.Namespace, results: Results) -> int:
    domains = read_track(options.ipc, options.domains, options.levels)
    every_problem: list[Row] = []
    for seed in dict.fromkeys(options.seeds):
        table = []
        for domain in domains:
            summary, problems = run_domain(
                domain, seed, options, run_folder(results.folder, domain, seed), search=options.search
            )
            say_row(summary)
            table.append(summary)
            every_problem += problems
            results.save_rows("problems.csv", every_problem)
        title = f"Seed {seed}" + (", scrambled" if options.scramble else "")
        results.add_table(title, [*table, total(table)], "The last row sums counts and quality, and takes the worst.")
    return FAILED if any("invalid" in (row["outcome"], row.get("search_outcome")) for row in every_problem) else DONE


def run_domain(
    domain: TrackDomain, seed: int, options: argparse.Namespace, run: Path, *, search: bool = False
) -> tuple[Row, list[Row]]:
    if options.scramble:
        domain = domain.scrambled(seed, run.with_name("scrambled"))
    learning = domain.learn(seed, run, options.learn_timeout)
    policy = run / "policy.pl"
    with ThreadPoolExecutor(options.jobs) as pool:
        plans = run.with_name("plans")
        attempts = list(pool.map(lambda problem: domain.solve(policy, problem, plans, options.timeout), domain.testing))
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
        "Learn s": learning.seconds,
        "Learn MB": learning.megabytes,
        "Worst solve s": largest(attempt.seconds for attempt in solved),
        "Worst solve MB": largest(attempt.megabytes for attempt in solved),
        "Clauses": len(re.findall(r"\.\s*$", code, re.MULTILINE)) - len(re.findall(r"^:-", code, re.MULTILINE)),
        "Lines": sum(bool(line.strip()) for line in code.splitlines()),
    }
    if search:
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

    def search(problem: TrackProblem, before: Attempt) -> Attempt:
        if before.outcome in ("solved", "invalid"):
            return before
        return domain.solve(policy, problem, plans, options.timeout, search=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        attempts = list(pool.map(search, domain.testing, alone))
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


def quality(reference_cost: int | None, length: int | None) -> float:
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
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], metavar="SEED", help="each seed (default: 0)")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, help="default: all")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="problems solved at once (default: 1)")
    parser.add_argument("--scramble", action="store_true", help="replace every name, and shuffle every list, first")
    parser.add_argument("--search", action="store_true", help="also run `solve --search` where the policy fails")
    sys.exit(run_benchmark("bench-ipc", parser, benchmark))
