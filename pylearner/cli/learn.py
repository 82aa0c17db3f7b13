"""`pylearner learn`."""

from __future__ import annotations

import argparse
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from pylearner.cli import DONE, FAILED, INTERRUPTED, say
from pylearner.errors import InputError
from pylearner.learning import Settings, learn
from pylearner.runs import LearningInterrupted, Run, check_folder_is_free

_STAGES = {"cover": "Covered rules", "pregoal": "Pre-goals", "mutate": "Mutants", "order": "Orders between goals"}
_MOST_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    defaults = Settings()
    add("domain", metavar="DOMAIN", help="a bundled name, or a .pl or .pddl file")
    add("problems", metavar="PROBLEM", nargs="*", default=[], help="training problems")
    add("--goal", metavar="NAME", help="train on problems that the domain generates for this goal")
    add("--trace", metavar="PLAN", help="your own demonstration of the first PROBLEM")
    add("--seed", metavar="N", type=int, default=0)
    add("--out", metavar="DIR", type=Path, help="where to save the run (default: a new folder under runs/)")
    add("--start-from", metavar="POLICY", help="reuse this policy's rules and modules")
    add("--max-episodes", metavar="N", type=int, default=defaults.max_episodes, help="default: %(default)s")
    add("--max-seconds", metavar="S", type=float, default=defaults.max_seconds, help="default: %(default)s")
    add("--max-work", metavar="N", type=int, default=defaults.max_work, help="steps of any kind; default: %(default)s")
    add("--report", action="store_true", help="also write DIR/report.html")


def run(arguments: argparse.Namespace) -> int:
    if arguments.out:
        check_folder_is_free(arguments.out)
    settings = Settings(arguments.max_episodes, arguments.max_work, arguments.max_seconds)
    try:
        learned = learn(
            arguments.domain,
            arguments.problems,
            goal=arguments.goal,
            trace=arguments.trace,
            seed=arguments.seed,
            start_from=arguments.start_from,
            settings=settings,
            progress=say,
        )
    except LearningInterrupted as interruption:
        learned = interruption.run
    folder = arguments.out or _new_folder(learned.goal or _domain_name(learned, Path(arguments.domain)))
    learned.save(folder)
    say("\n".join(_stage_lines(learned)))
    say("\nPolicy")
    print(learned.policy, end="", flush=True)
    say("\n".join(_result_lines(learned)))
    say(f"\nSaved in {folder}")
    if learned.stopped == "interrupted":
        return INTERRUPTED
    if arguments.report:
        from pylearner.reporting import report

        report(learned, folder / "report.html")
        say(f"Report: {folder / 'report.html'}")
    return DONE if learned.succeeded else FAILED


def _domain_name(learned: Run, file: Path) -> str:
    name = learned.policy.domain.name
    return file.resolve().parent.name if name == "domain" else name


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


def _stage_lines(learned: Run) -> Iterator[str]:
    for stage, title in _STAGES.items():
        events = [event for event in learned.history if event.stage == stage]
        if events:
            yield f"\n{title}"
            yield from (indent(f"{event.text}  [{event.fate}]", "  ") for event in events[:_MOST_SHOWN])
        if len(events) > _MOST_SHOWN:
            yield f"  and {len(events) - _MOST_SHOWN} more, in history.json"
    if learned.repairs:
        yield "\nRepairs"
    for repair in learned.repairs[:_MOST_SHOWN]:
        yield f"  {repair.constraint}, at {repair.action}"
        for label, text in (("was", repair.before), ("now", "\n".join(repair.after))):
            yield f"    {label}  {indent(text, ' ' * 9).lstrip()}"


def _result_lines(learned: Run) -> Iterator[str]:
    yield (
        f"\nEpisodes {learned.episodes} (demonstrations {learned.demonstrations}), steps {learned.steps}, "
        f"states expanded by the teacher {learned.expanded}, {learned.seconds:.2f} s"
    )
    if learned.stopped != "settled":
        yield f"Stopped early ({learned.stopped}); this is the best policy so far."
    if learned.evaluation:
        yield "\nOn fresh problems\n  size  solved  mean steps"
    for result in learned.evaluation:
        yield f"  {result.size:4}  {f'{result.solved}/{result.problems}':>6}  {result.mean_steps:10.1f}"
    if learned.failures:
        yield f"\nThe policy fails {len(learned.failures)} of the training problems:"
        yield from (f"  {failure}" for failure in learned.failures)
