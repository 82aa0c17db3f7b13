"""A sweep's results: one row a run, and means with intervals over the seeds."""

from __future__ import annotations

import random
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from pylearner.errors import InputError
from pylearner.sweeping.folder import SweepFolder
from pylearner.sweeping.study import Study, Trial

Row: TypeAlias = dict[str, Any]

_COUNTS = ("episodes", "steps", "demonstrations", "expanded", "violations")
_RESULTS = ("stopped", "failures", *_COUNTS, "test_problems", "test_solved", "test_mean_steps")
_RESAMPLES = 2000


@dataclass(frozen=True)
class Estimate:
    """The mean of `values`, and its 95% bootstrap interval."""

    values: tuple[float, ...]
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: list[float]) -> Estimate:
        rng = random.Random(0)
        means = [statistics.fmean(rng.choices(values, k=len(values))) for _ in range(_RESAMPLES)]
        low, *_, high = statistics.quantiles(means, n=40)
        return cls(tuple(values), statistics.fmean(values), low, high)

    def __str__(self) -> str:
        return f"{self.mean:,.1f} [{self.low:,.1f}, {self.high:,.1f}]"


@dataclass(frozen=True, repr=False)
class Sweep:
    """The finished runs of a sweep. `rows` is what `results.csv` holds, and suits `pandas.DataFrame`."""

    folder: Path
    rows: list[Row]
    varied: tuple[str, ...]
    """The names of the settings that were given."""

    @classmethod
    def read(cls, folder: SweepFolder, study: Study) -> Sweep:
        rows = [_row(folder, study, trial) for trial in study.trials if folder.holds(trial)]
        return cls(folder.path, rows, tuple(study.settings))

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
        """The runs whose policy fails a training problem."""
        return [row for row in self.rows if row["failures"]]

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


def _row(folder: SweepFolder, study: Study, trial: Trial) -> Row:
    run = folder.place(trial)
    try:
        results = _results(folder.summary(trial))
    except (KeyError, TypeError) as error:
        raise InputError(f"{folder.path / run}: the run is damaged ({error!r}); delete it to learn it again") from None
    return {
        "domain": study.domain.name,
        "goal": trial.goal,
        **dict(trial.settings),
        "seed": trial.seed,
        **{column: results.get(column) for column in _RESULTS},
        "run": run.as_posix(),
    }


def _results(summary: dict[str, Any]) -> Row:
    results = {name: summary[name] for name in ("stopped", *_COUNTS)} | {"failures": len(summary["failures"])}
    if sizes := summary["evaluation"]:
        solved = sum(size["solved"] for size in sizes)
        steps = sum(size["solved"] * size["mean_steps"] for size in sizes if size["solved"])
        results["test_problems"] = sum(size["problems"] for size in sizes)
        results["test_solved"] = solved
        results["test_mean_steps"] = round(steps / solved, 3) if solved else None
    return results
