"""Learn many seeds, goals and settings in parallel, into a folder that the same call resumes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from pylearner.domain import DomainLike, ProblemLike
from pylearner.errors import InputError, InternalError, PylearnerError, UnsolvedError
from pylearner.files import FilePath, csv_text, write_text
from pylearner.intervals import Estimate
from pylearner.runs import Run
from pylearner.sweeping.folder import SweepFolder
from pylearner.sweeping.study import SettingValue, Study, Trial
from pylearner.sweeping.table import Sweep
from pylearner.sweeping.workers import Result, learn_locally, learn_on_cluster

__all__ = ["Estimate", "Sweep", "sweep"]


def sweep(
    domain: DomainLike,
    problems: Iterable[ProblemLike] = (),
    *,
    goals: str | Iterable[str] = (),
    seeds: int | Iterable[int] = 10,
    settings: Mapping[str, SettingValue | Iterable[SettingValue]] | None = None,
    out: FilePath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], object] | None = None,
) -> Sweep:
    """Learn once for each combination of goal, setting values and seed.

    `seeds` is a count or the seeds themselves, and `settings` maps fields of `Settings` to the values to try.
    Runs go to `jobs` local processes (by default one a core), or to the Dask `scheduler` at an address. Each is
    saved under `out` as it finishes, and is not learned again when the call is repeated. An error in one run
    is raised only when the others are done.
    """
    if jobs is not None and (jobs < 1 or scheduler is not None):
        raise InputError("give either a number of jobs, which is at least 1, or a scheduler")
    study = Study.plan(domain, problems, goals, seeds, settings or {})
    tell = progress or (lambda _: None)
    with SweepFolder.open(Path("runs", study.name) if out is None else Path(out), study) as folder:
        waiting = [trial for trial in study.trials if not folder.holds(trial)]
        total, done = len(study.trials), len(study.trials) - len(waiting)
        tell(f"{folder.path}: {done} of {total} runs are already done" if done else f"{folder.path}: {total} runs")
        learning = (
            learn_locally(study, waiting, jobs) if scheduler is None else learn_on_cluster(study, waiting, scheduler)
        )
        errors: dict[Trial, PylearnerError] = {}
        try:
            with closing(learning):
                for count, (trial, result) in enumerate(learning, done + 1):
                    kept = _saved(folder, trial, result) if isinstance(result, Run) else result
                    if isinstance(kept, PylearnerError):
                        errors[trial] = kept
                    tell(f"[{count}/{total}] {trial}: {f'{kept.episodes} episodes' if isinstance(kept, Run) else kept}")
        finally:
            table = Sweep.load(folder.path, on_damage=errors.__setitem__)
            if table.rows:
                write_text(table.csv, csv_text(table.rows))
        if table.rows:
            from pylearner.sweeping.plot import plot

            write_text(table.plot, plot(table))
    if errors:
        raise _gravest(errors, table)
    return table


def _saved(folder: SweepFolder, trial: Trial, run: Run) -> Result:
    try:
        folder.save(trial, run)
    except InputError as error:
        return InputError(f"{error}\nThe run was not saved. Its policy is:\n{run.policy.text.rstrip()}")
    return run


def _gravest(errors: dict[Trial, PylearnerError], table: Sweep) -> PylearnerError:
    """One error for all: a fault in pylearner before bad input, and that before a goal that was not reached."""
    trial, error = min(
        errors.items(), key=lambda item: (not isinstance(item[1], InternalError), isinstance(item[1], UnsolvedError))
    )
    others = f"The other {len(table.rows)} are saved, and in {table.csv}. " if table.rows else ""
    return type(error)(
        f"{trial}: {error}\n{len(errors)} of the runs ended in an error. {others}Repeat the sweep to try again."
    )
