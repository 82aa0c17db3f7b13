"""Learn each domain under examples/pddl, solve its test problems, and validate every plan."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.ipc import run_domain, total
from benchmarks.results import Results, Row, positive, run_benchmark, say_row
from benchmarks.track import TrackDomain, TrackProblem, run_folder
from pylearner import InputError
from pylearner.cli import DONE, FAILED
from pylearner.errors import did_you_mean

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "pddl"


def benchmark(options: argparse.Namespace, results: Results) -> int:
    domains = read_examples(options.names)
    every_problem: list[Row] = []
    for seed in dict.fromkeys(options.seeds):
        table = []
        for domain in domains:
            summary, problems = run_domain(domain, seed, options, run_folder(results.folder, domain, seed))
            table.append(_without(summary, "Quality"))
            say_row(table[-1])
            every_problem += [_without(problem, "reference_cost", "quality") for problem in problems]
            results.save_rows("problems.csv", every_problem)
        title = f"Seed {seed}" + (", scrambled" if options.scramble else "")
        results.add_table(title, [*table, total(table)], "The last row sums counts, and takes the worst.")
    return FAILED if any(row["outcome"] == "invalid" for row in every_problem) else DONE


def read_examples(names: Sequence[str]) -> list[TrackDomain]:
    """The named domains, or all. Their problems have no reference costs, and so no quality score."""
    known = sorted(path.parent.name for path in EXAMPLES.glob("*/domain.pddl"))
    for name in names:
        if name not in known:
            raise InputError(f"{EXAMPLES}: no domain {name}{did_you_mean(name, known)}; there are {', '.join(known)}")
    return [
        TrackDomain(
            name,
            EXAMPLES / name / "domain.pddl",
            sorted((EXAMPLES / name).glob("training/*.pddl")),
            [TrackProblem(path.stem, path, None) for path in sorted((EXAMPLES / name).glob("testing/*.pddl"))],
        )
        for name in dict.fromkeys(names or known)
    ]


def _without(row: Row, *columns: str) -> Row:
    return {column: value for column, value in row.items() if column not in columns}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.unseen", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="folders of examples/pddl (default: all)")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], metavar="SEED", help="each seed (default: 0)")
    parser.add_argument("--timeout", type=positive, default=60, metavar="S", help="for one problem (default: 60)")
    parser.add_argument("--learn-timeout", type=positive, default=600, metavar="S", help="default: 600")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="problems solved at once (default: 1)")
    parser.add_argument("--scramble", action="store_true", help="replace every name, and shuffle every list, first")
    sys.exit(run_benchmark("bench-unseen", parser, benchmark))
