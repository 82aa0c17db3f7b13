"""`pylearner verify`."""

from __future__ import annotations

import argparse
import shlex
import sys

from pylearner.cli import DONE, FAILED, say
from pylearner.errors import InputError
from pylearner.verification import DEFAULT_LIMIT, DEFAULT_SIZE, verify
from pylearner.verification.counterexample import check_file_is_free


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("domain", metavar="DOMAIN", help="a bundled name, or a .pl or .pddl file")
    add("policy", metavar="POLICY")
    add("problems", metavar="PROBLEM", nargs="*", default=[], help="check from these starts")
    add("--goal", metavar="NAME", help="check from every problem that the domain generates for this goal")
    add(
        "--size", metavar="N", type=int, help=f"of every size up to N (default: {DEFAULT_SIZE}, or as the limit allows)"
    )
    add("--limit", metavar="N", type=int, default=DEFAULT_LIMIT, help="most starts and states (default: %(default)s)")
    add(
        "--out",
        metavar="FILE",
        help="a new file for the counterexample (default: counterexample.pl, numbered if taken)",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.out is not None:
        check_file_is_free(arguments.out)
    verdict = verify(
        arguments.domain,
        arguments.policy,
        dict.fromkeys(arguments.problems),
        goal=arguments.goal,
        size=arguments.size,
        limit=arguments.limit,
        progress=(lambda part: say(f"checking {part}")) if sys.stderr.isatty() else None,
    )
    print(verdict, flush=True)
    if verdict.counterexample is None:
        return DONE if verdict.correct else FAILED
    try:
        path = verdict.counterexample.save(arguments.out)
    except InputError as error:
        say(error)  # the policy is wrong all the same
    else:
        console = shlex.join(["pylearner", "console", arguments.domain, arguments.policy, str(path)])
        say(f"\nSaved as {path}. Open it with: {console}")
    return FAILED
