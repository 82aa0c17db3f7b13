"""`pylearner learn`."""

from __future__ import annotations

import argparse
import itertools
import re
from pathlib import Path

from pylearner.cli import DONE, FAILED, INTERRUPTED, say
from pylearner.cli.account import failure_lines, result_lines, stage_lines
from pylearner.errors import InputError
from pylearner.learning import Settings, learn
from pylearner.runs import LearningInterrupted, Run, check_folder_is_free
from pylearner.worlds import SimulatorError

_REPORT = "report.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    defaults = Settings()
    add("domain", metavar="DOMAIN", help="a bundled name, a .pl or .pddl file, or gym:NAME for a simulator")
    add("problems", metavar="PROBLEM", nargs="*", default=[], help="training problems")
    add("--goal", metavar="NAME", help="train on problems that the domain generates for this goal")
    add("--trace", metavar="PLAN", help="your own demonstration of the first PROBLEM")
    add("--seed", metavar="N", type=int, default=0)
    add("--out", metavar="DIR", type=Path, help="where to save the run (default: a new folder under runs/)")
    add("--start-from", metavar="POLICY", help="reuse this policy's rules and modules")
    add("--max-episodes", metavar="N", type=int, default=defaults.max_episodes, help="default: %(default)s")
    add(
        "--max-seconds",
        metavar="S",
        type=float,
        default=defaults.max_seconds,
        help="of processor time; default: %(default)s",
    )
    add("--max-work", metavar="N", type=int, default=defaults.max_work, help="steps of any kind; default: %(default)s")
    add("--max-steps", metavar="N", type=int, default=defaults.max_steps, help="in a simulator; default: %(default)s")
    add("--report", action="store_true", help="also write DIR/report.html")


def run(arguments: argparse.Namespace) -> int:
    if arguments.out:
        check_folder_is_free(arguments.out)
        if arguments.report and (arguments.out / _REPORT).exists():
            raise InputError(f"{arguments.out}: the folder already holds a {_REPORT}; choose another")
    budgets = {name: getattr(arguments, name) for name in ("max_episodes", "max_work", "max_seconds", "max_steps")}
    try:
        learned = learn(
            arguments.domain,
            arguments.problems,
            goal=arguments.goal,
            trace=arguments.trace,
            seed=arguments.seed,
            start_from=arguments.start_from,
            settings=Settings(**budgets),
            progress=say,
        )
    except LearningInterrupted as interruption:
        _keep(interruption.run, arguments.out)
        return INTERRUPTED
    except SimulatorError as error:
        if error.run:
            _keep(error.run, arguments.out)
        raise
    folder = _keep(learned, arguments.out)
    if arguments.report:
        from pylearner.reporting import report

        report(learned, folder / _REPORT)
        say(f"Report: {folder / _REPORT}")
    return DONE if learned.succeeded else FAILED


def _keep(learned: Run, out: Path | None) -> Path:
    """Save the run and print it. Where one of the two fails, the other is still done."""
    try:
        folder = out or _new_folder(learned.goal or learned.policy.domain.name)
        learned.save(folder)
    except InputError as error:
        _show(learned, None)
        raise InputError(f"\n{error}\nThe run was not saved, but its policy is printed above.") from None
    _show(learned, folder)
    say(f"\nSaved in {folder}")
    return folder


def _show(learned: Run, folder: Path | None) -> None:
    if learned.succeeded:
        say("\n".join(stage_lines(learned)))
    say("\nPolicy" if learned.clauses else "\nThe policy is empty: no rule was learned.")
    print(learned.policy, end="", flush=True)
    say("\n".join(result_lines(learned)))
    if not learned.succeeded and learned.stopped != "interrupted":
        say("\n".join(failure_lines(learned, folder)))


def _new_folder(name: str) -> Path:
    """Claim the next number by making its folder, so that two runs at once cannot share one."""
    stem = re.sub(r"[^\w-]", "_", name)
    taken = [re.fullmatch(rf"{stem}-(\d+)", path.name) for path in Path("runs").glob(f"{stem}-*")]
    numbers = itertools.count(max((int(match[1]) for match in taken if match), default=0) + 1)
    while True:
        folder = Path("runs", f"{stem}-{next(numbers):03}")
        try:
            folder.mkdir(parents=True)
            return folder
        except OSError as error:
            if not folder.is_dir():
                raise InputError(f"{folder}: cannot make the folder: {error.strerror}") from None
