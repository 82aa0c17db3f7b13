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
        _check_targets(arguments.out, problems, [arguments.domain, arguments.policy, *problems])
    return max([_solve(policy, problem, arguments.out, label=len(problems) > 1) for problem in problems])


def _plan_file(folder: Path, problem: str) -> Path:
    return folder / f"{Path(problem).stem}.plan"


def _check_targets(folder: Path, problems: list[str], inputs: list[str]) -> None:
    read = {Path(name).resolve() for name in inputs}
    seen: dict[Path, str] = {}
    for problem in problems:
        target = _plan_file(folder, problem)
        if Path(seen.setdefault(target, problem)).resolve() != Path(problem).resolve():
            raise InputError(f"{problem}: its plan and that of {seen[target]} would both be {target.name}")
        if target.resolve() in read:
            raise InputError(f"{problem}: its plan would replace the input file {target}")


def _solve(policy: Policy, problem: str, folder: Path | None, *, label: bool) -> int:
    target = _plan_file(folder, problem) if folder else None
    try:
        plan = policy.solve(problem)
    except (UnsolvedError, InputError) as error:
        say(error)
        # A mistyped path must not cost the plan of another problem with the same name.
        if target and target.is_file() and Path(problem).is_file():
            target.unlink()
            say(f"removed {target}, which was from an earlier run")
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
