"""`pylearner solve`."""

from __future__ import annotations

import argparse
from pathlib import Path

from pylearner.cli import BAD_INPUT, DONE, FAILED, say
from pylearner.errors import InputError, UnsolvedError
from pylearner.policy import Policy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help="a bundled name, or a .pl or .pddl file")
    parser.add_argument("policy", metavar="POLICY")
    parser.add_argument("problems", metavar="PROBLEM", nargs="+")
    parser.add_argument("--out", metavar="DIR", type=Path, help="write DIR/STEM.plan for each problem solved")


def run(arguments: argparse.Namespace) -> int:
    policy = Policy.load(arguments.domain, arguments.policy)
    problems = list(dict.fromkeys(arguments.problems))
    if arguments.out:
        _check_stems_differ(problems)
    return max([_solve(policy, problem, arguments.out, label=len(problems) > 1) for problem in problems])


def _check_stems_differ(problems: list[str]) -> None:
    seen: dict[str, str] = {}
    for problem in problems:
        stem = Path(problem).stem
        if seen.setdefault(stem, problem) != problem:
            raise InputError(f"{problem}: its plan and that of {seen[stem]} would both be {stem}.plan")


def _solve(policy: Policy, problem: str, folder: Path | None, *, label: bool) -> int:
    target = folder / f"{Path(problem).stem}.plan" if folder else None
    try:
        plan = policy.solve(problem)
    except (UnsolvedError, InputError) as error:
        say(error)
        if target and target.exists():
            say(f"{target} is from an earlier run, and was left as it was")
        return FAILED if isinstance(error, UnsolvedError) else BAD_INPUT
    if target:
        plan.save(target)
    else:
        if label:
            print(";" if policy.domain.pddl else "%", problem)
        print(plan, end="")
    if target or plan.cost is not None:
        say(f"{problem}: {len(plan)} steps" + ("" if plan.cost is None else f", cost {plan.cost}"))
    return DONE
