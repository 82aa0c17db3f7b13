"""What `pylearner learn` says about a run, around its policy."""

from __future__ import annotations

import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent

from pylearner.cli import aligned
from pylearner.runs import Repair, Run, SizeResult

_STAGES = {
    "module": "Rules for goals and subgoals",
    "cover": "Covered rules",
    "pregoal": "Pre-goals",
    "mutate": "Mutants",
    "order": "Orders between goals",
}
_MOST_SHOWN = 4


def stage_lines(run: Run) -> Iterator[str]:
    """The first few things that each stage made."""
    for stage, title in _STAGES.items():
        made = [f"{e.text}  [{e.fate}]" if e.fate else e.text for e in run.history if e.stage == stage]
        yield from _section(title, made)
    yield from _section("Repairs", ["\n".join(_repair_lines(repair)) for repair in run.repairs])


def _repair_lines(repair: Repair) -> Iterator[str]:
    yield f"{repair.constraint}, at {repair.action}"
    for label, text in (("was", repair.before), ("now", "\n".join(repair.after))):
        yield f"  {label}  {indent(text, ' ' * 7).lstrip()}"


def _section(title: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"\n{title}"
        yield from (indent(item, "  ") for item in items[:_MOST_SHOWN])
    if len(items) > _MOST_SHOWN:
        yield f"  and {len(items) - _MOST_SHOWN} more, in history.json"


def result_lines(run: Run) -> Iterator[str]:
    """What learning took, why it ended, and how the policy did."""
    yield (
        f"\nEpisodes {run.episodes} (demonstrations {run.demonstrations}), steps {run.steps}, "
        f"other successors {run.successors}, states expanded by the teacher {run.expanded}, {run.seconds:.2f} s"
    )
    if run.unseen[1]:
        yield "On first meeting a problem, the policy so far solved {} of {}.".format(*run.unseen)
    if run.stopped != "settled":
        yield f"{_ending(run)}; this is the best policy so far."
    if run.training and not run.evaluation and _is_detailed(run.training):
        yield "\nOn the training problems"
        yield from _table([run.training])
    if run.evaluation:
        yield "\nOn fresh problems"
        yield from _table(run.evaluation)


def _ending(run: Run) -> str:
    if run.budget:
        return f"Stopped early: the budget --{run.budget.replace('_', '-')} ran out"
    return "Learning gave up" if run.stopped == "gave up" else f"Stopped early ({run.stopped})"


def _is_detailed(result: SizeResult) -> bool:
    """Whether the share and the return say more than the counts do, as with chance or costs."""
    has_costs = result.share == 1 and abs((result.mean_return or 0) + result.mean_steps) > 0.1
    return result.chance or has_costs


def _table(results: Sequence[SizeResult]) -> Iterator[str]:
    detailed = any(map(_is_detailed, results))
    rows = [["size", "solved", "mean steps", *(["share [95%]", "mean return [95%]"] if detailed else [])]]
    for result in results:
        steps = f"{result.mean_steps:.1f}" if result.solved else "-"
        rows.append([str(result.size or "all"), f"{result.solved}/{result.problems}", steps])
        if detailed:
            rows[-1].append("{:.2f} [{:.2f}, {:.2f}]".format(result.share, *result.share_interval))
            interval = result.return_interval
            rows[-1].append("{:.1f} [{:.1f}, {:.1f}]".format(result.mean_return or 0, *interval) if interval else "-")
    remarks = ["", *(f"{result.unlucky} unlucky" if result.unlucky else "" for result in results)]
    for line, remark in zip(aligned(rows, str.rjust), remarks, strict=True):
        yield f"  {line}  {remark}".rstrip()
    sizes_by_note: dict[str, list[str]] = {}
    for result in results:
        sizes_by_note.setdefault(result.note, []).append(str(result.size))
    yield from (f"  At size {', '.join(sizes)}: {note}" for note, sizes in sizes_by_note.items() if note)


def failure_lines(run: Run, folder: Path | None) -> Iterator[str]:
    """A few lines on what the policy fails, and how to look into it."""
    if run.failures:
        yield f"\nThe policy fails {len(run.failures)} of the training problems" + (
            ", such as:" if len(run.failures) > 1 else ":"
        )
        yield f"  {run.failures[0]}"
    elif sizes := [str(result.size) for result in run.evaluation if not result.passed]:
        yield f"\nThe policy fails fresh problems of size {', '.join(sizes)}."
    yield from (f"  {line}" for line in run.advice)
    if folder:
        program = ["pylearner"] if shutil.which("pylearner") else [sys.executable, "-m", "pylearner"]
        files = [str(folder / name) for name in (run.domain_file, "policy.pl", "run-example.pl")]
        yield f"To step through it on {run.example.name}:\n  {shlex.join([*program, 'console', *files])}"
