"""`pylearner solve`."""

from __future__ import annotations

import argparse
import os
import zlib
from contextlib import suppress
from pathlib import Path

from pylearner.cli import BAD_INPUT, DONE, FAILED, say
from pylearner.errors import InputError, UnsolvedError
from pylearner.policy import Policy
from pylearner.searching import SEARCH_SECONDS, checked_seconds

_MARK = "user.pylearner.plan"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help="a bundled name, or a .pl or .pddl file")
    parser.add_argument("policy", metavar="POLICY")
    parser.add_argument("problems", metavar="PROBLEM", nargs="+")
    parser.add_argument("--out", metavar="DIR", type=Path, help="write DIR/STEM.plan for each problem solved")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="draws the outcomes of chance (default: 0)")
    parser.add_argument("--search", action="store_true", help="where the policy fails, finish the plan by search")
    parser.add_argument(
        "--search-seconds",
        type=float,
        metavar="N",
        help=f"processor time for each search (default: {SEARCH_SECONDS:g})",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.search_seconds is not None and not arguments.search:
        raise InputError("--search-seconds needs --search")
    arguments.search_seconds = checked_seconds(
        SEARCH_SECONDS if arguments.search_seconds is None else arguments.search_seconds
    )
    policy = Policy.load(arguments.domain, arguments.policy)
    problems = list(dict.fromkeys(arguments.problems))
    if arguments.out:
        _check_targets(arguments.out, problems, [arguments.domain, arguments.policy, *problems])
    return max([_solve(policy, problem, arguments, label=len(problems) > 1) for problem in problems])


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


def _solve(policy: Policy, problem: str, arguments: argparse.Namespace, *, label: bool) -> int:
    target = _plan_file(arguments.out, problem) if arguments.out else None
    try:
        plan = policy.solve(
            problem, seed=arguments.seed, search=arguments.search, search_seconds=arguments.search_seconds
        )
    except (UnsolvedError, InputError) as error:
        say(error)
        if target and target.is_file():
            # A mistyped path must not cost the plan of another problem with the same name.
            _disown(target, remove=Path(problem).is_file() and _written_here(target))
        return FAILED if isinstance(error, UnsolvedError) else BAD_INPUT
    if plan.searched:
        say(f"{problem}: the policy failed, and a search found the last {plan.searched} of {len(plan)} steps")
    if target:
        plan.save(target)
        _mark(target)
    else:
        if label:
            print(";" if policy.domain.pddl else "%", problem)
        print(plan, end="")
    if target or plan.cost is not None:
        say(f"{problem}: {len(plan)} steps" + ("" if plan.cost is None else f", cost {plan.cost:.15g}"))
    return DONE


def _disown(target: Path, *, remove: bool) -> None:
    """Make sure that an earlier plan is not taken for this run's."""
    with suppress(OSError):
        if remove:
            target.unlink()
            say(f"removed {target}, which was from an earlier run")
            return
    say(f"{target} is left as it was: it is stale, and not a plan from this run")


def _checksum(path: Path) -> bytes:
    return b"%d" % zlib.crc32(path.read_bytes())


def _mark(target: Path) -> None:
    """Note on the file that `solve` wrote it. Where the system keeps no such notes, no plan is ever removed."""
    with suppress(OSError, AttributeError):
        os.setxattr(target, _MARK, _checksum(target))


def _written_here(target: Path) -> bool:
    with suppress(OSError, AttributeError):
        return os.getxattr(target, _MARK, follow_symlinks=False) == _checksum(target)
    return False
