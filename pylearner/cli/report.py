"""`pylearner report`."""

from __future__ import annotations

import argparse
from pathlib import Path

from pylearner.cli import DONE, say
from pylearner.reporting import report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="RUN", type=Path, help="a folder that `pylearner learn` wrote")
    add("problems", metavar="PROBLEM", nargs="*", default=[], help="also show the policy's results on these, by size")
    add("--episode", metavar="PROBLEM", help="the problem to step through (default: the run's example)")
    add("--out", metavar="FILE", type=Path, help="where to write the page (default: RUN/report.html)")


def run(arguments: argparse.Namespace) -> int:
    path = arguments.out or arguments.folder / "report.html"
    report(arguments.folder, path, problems=dict.fromkeys(arguments.problems), episode=arguments.episode)
    say(f"Wrote {path}")
    return DONE
