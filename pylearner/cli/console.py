"""`pylearner console`."""

from __future__ import annotations

import argparse

from pylearner.launcher import DEFAULT_SIZE, console


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help="a bundled name, or a .pl or .pddl file")
    parser.add_argument("policy", metavar="POLICY", nargs="?")
    parser.add_argument("problem", metavar="PROBLEM", nargs="?")
    parser.add_argument("--goal", metavar="NAME", help="start on a generated problem of this goal")
    parser.add_argument("--size", metavar="N", type=int, help=f"its size (default {DEFAULT_SIZE})")
    parser.add_argument(
        "--seed", metavar="N", type=int, default=0, help="its seed, and that of the outcomes (default 0)"
    )


def run(arguments: argparse.Namespace) -> int:
    generated = {"goal": arguments.goal, "size": arguments.size, "seed": arguments.seed}
    return console(arguments.domain, arguments.policy, arguments.problem, **generated)
