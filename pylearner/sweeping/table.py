"""A sweep's results: one row a run, and means with intervals over the seeds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from pylearner.errors import InputError
from pylearner.files import FilePath
from pylearner.intervals import Estimate
from pylearner.runs import SizeResult, passes, size_result
from pylearner.sweeping.folder import SweepFolder
from pylearner.sweeping.study import Trial

Row: TypeAlias = dict[str, Any]

_COUNTS = ("episodes", "steps", "demonstrations", "expanded", "violations")
_MEASURES = ("problems", "solved", "mean_steps", "share", "return")


@dataclass(frozen=True, repr=False)
class Sweep:
    """The finished runs of a sweep. `rows` is what `results.csv` holds, and suits `pandas.DataFrame`."""

    folder: Path
    rows: list[Row]
    varied: tuple[str, ...]
    """The names of the settings that were given."""

    @classmethod
    def load(cls, folder: FilePath, on_damage: Callable[[Trial, InputError], object] | None = None) -> Sweep:
        """Open a sweep's folder, finished or not. With `on_damage`, a damaged run is passed to it and left out."""
        source = SweepFolder(Path(folder))
        trials, rows = source.trials(), []
        for trial in filter(source.holds, trials):
            try:
                rows.append(_row(source, trial))
            except InputError as error:
                if on_damage is None:
                    raise
                on_damage(trial, error)
        # Each run has columns for the sizes that it was tried on.
        columns = [*dict.fromkeys(column for row in rows for column in row if column != "run"), "run"]
        varied = tuple(name for trial in trials[:1] for name, _ in trial.settings)
        return cls(source.path, [{column: row.get(column) for column in columns} for row in rows], varied)

    def __repr__(self) -> str:
        return f"Sweep({str(self.folder)!r}, runs={len(self.rows)})"

    @property
    def csv(self) -> Path:
        return self.folder / "results.csv"

    @property
    def plot(self) -> Path:
        return self.folder / "plot.svg"

    @property
    def failed(self) -> list[Row]:
        """The runs that gave up, or whose policy fails a training problem or a fresh one."""
        return [row for row in self.rows if not row["succeeded"]]

    def groups(self) -> dict[str, list[Row]]:
        """The rows of each goal and combination of settings, under a label such as `stack max_episodes=50`."""
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            label = " ".join([row["goal"] or row["domain"], *(f"{name}={row[name]}" for name in self.varied)])
            groups.setdefault(label, []).append(row)
        return groups

    def estimates(self, column: str) -> dict[str, Estimate]:
        """A column's mean over the seeds, for each group that has values in it."""
        values = {
            label: [row[column] for row in rows if row[column] is not None] for label, rows in self.groups().items()
        }
        return {label: Estimate.of(found) for label, found in values.items() if found}


def _row(folder: SweepFolder, trial: Trial) -> Row:
    run = folder.place(trial)
    try:
        summary = folder.summary(trial)
        which = {"domain": summary["domain"], "goal": trial.goal, **dict(trial.settings), "seed": trial.seed}
        return which | _results(summary) | {"run": run.as_posix()}
    except (InputError, KeyError, TypeError, ValueError) as error:
        cause = str(error) if isinstance(error, InputError) else repr(error)
        raise InputError(f"{folder.path / run}: the run is damaged ({cause}); delete it to learn it again") from None


def _results(summary: dict[str, Any]) -> Row:
    sizes = [size_result(saved) for saved in summary["evaluation"]]
    training = _measures("train", [size_result(summary["training"])] if summary.get("training") else [])
    unseen_solved, unseen_problems = summary.get("unseen", (None, None))
    results = {
        "stopped": summary["stopped"],
        "failures": len(summary["failures"]),
        **{name: summary[name] for name in _COUNTS},
        **_measures("test", sizes),
        **{name: training[name] for name in ("train_share", "train_return")},
        "succeeded": int(passes(summary["stopped"], summary["failures"], sizes)),
        **{name: summary.get(name) for name in ("budget", "successors", "clauses", "seconds")},
        "unseen_problems": unseen_problems,
        "unseen_solved": unseen_solved,
    }
    for result in sizes:
        results |= _measures(f"size_{result.size}", [result])
    return results


def _measures(prefix: str, results: Sequence[SizeResult]) -> Row:
    """The results taken together, as columns."""
    values = [
        sum(result.problems for result in results) if results else None,
        sum(result.solved for result in results) if results else None,
        _mean([(result.mean_steps, result.solved) for result in results]),
        _mean([(result.share, result.problems) for result in results]),
        # A mean that left out the problems that were not run would flatter the policy.
        _mean([(None if result.note else result.mean_return, result.problems) for result in results]),
    ]
    return {f"{prefix}_{name}": value for name, value in zip(_MEASURES, values, strict=True)}


def _mean(weighted: Sequence[tuple[float | None, int]]) -> float | None:
    known = [value * weight for value, weight in weighted if value is not None]
    total = sum(weight for _, weight in weighted)
    return round(sum(known) / total, 3) if total and len(known) == len(weighted) else None
