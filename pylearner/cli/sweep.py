"""`pylearner sweep`."""

from __future__ import annotations

import argparse
import json
from typing import Any

from pylearner.cli import DONE, FAILED, INTERRUPTED, aligned, say
from pylearner.errors import InputError
from pylearner.sweeping import Sweep, sweep
from pylearner.sweeping.table import Row


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "domain", metavar="DOMAIN", help="a bundled name, a .pl or .pddl file, or gym:NAME for a simulator"
    )
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", default=[], help="what every run trains on")
    parser.add_argument("--goal", metavar="NAME", nargs="+", action="extend", default=[], help="the goals to learn")
    parser.add_argument("--seeds", metavar="N", type=int, default=10, help="how many seeds (default: 10)")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument(
        "--set", metavar="NAME=A,B", action="append", default=[], help="a setting and the values to try; may repeat"
    )
    parser.add_argument("--out", metavar="DIR", help="default: a folder under runs/ that is named after the sweep")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", metavar="N", type=int, help="local worker processes (default: one a core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def run(arguments: argparse.Namespace) -> int:
    try:
        results = sweep(
            arguments.domain,
            arguments.problems,
            goals=arguments.goal,
            seeds=range(arguments.seed, arguments.seed + arguments.seeds),
            settings=_settings(arguments.set),
            out=arguments.out,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            progress=say,
        )
    except KeyboardInterrupt:
        say("interrupted; finished runs are saved, and the same command resumes the sweep")
        return INTERRUPTED
    _show(results)
    for row in results.failed:
        budget = f" ({row['budget']} ran out)" if row["budget"] else ""
        say(f"{results.folder / row['run']}: {_fault(row)}{budget}")
    say(f"Saved {results.csv} and {results.plot}")
    return FAILED if results.failed else DONE


def _settings(assignments: list[str]) -> dict[str, list[Any]]:
    settings: dict[str, list[Any]] = {}
    for assignment in assignments:
        name, _, values = assignment.partition("=")
        try:
            settings.setdefault(name.strip().replace("-", "_"), []).extend(map(json.loads, values.lower().split(",")))
        except ValueError:
            raise InputError(f"--set {assignment}: expected NAME=A,B with numbers, or true and false") from None
    return settings


def _fault(row: Row) -> str:
    if row["failures"]:
        return f"the policy fails {row['failures']} of the training problems"
    if row["test_solved"] != row["test_problems"]:
        return f"the policy fails {row['test_problems'] - row['test_solved']} of the fresh problems"
    return "learning gave up"


def _show(results: Sweep) -> None:
    tried_on = "test" if results.estimates("test_share") else "train"
    columns = {
        "episodes [95%]": (results.estimates("episodes"), ",.1f"),
        "steps [95%]": (results.estimates("steps"), ",.1f"),
        "share solved [95%]": (results.estimates(f"{tried_on}_share"), ".2f"),
        "return [95%]": (results.estimates(f"{tried_on}_return"), ",.1f"),
    }
    table = [["", "runs", *columns, "fresh problems solved"]]
    for label, rows in results.groups().items():
        means = [format(found[label], spec) if label in found else "-" for found, spec in columns.values()]
        solved, tried = (sum(row[column] or 0 for row in rows) for column in ("test_solved", "test_problems"))
        table.append([label, str(len(rows)), *means, f"{solved}/{tried}" if tried else "-"])
    print("\n".join(aligned(table)))
