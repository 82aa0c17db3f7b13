"""Where trials run: in local processes, or on a Dask cluster. Workers get values and return values."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from functools import partial
from typing import Any, TypeAlias

from pylearner.errors import InputError, PylearnerError, SetupError
from pylearner.learning import Settings, learn
from pylearner.runs import Run
from pylearner.sweeping.study import Study, Trial, code_version

Finished: TypeAlias = tuple[Trial, Run]

_MOST_DEATHS_IN_A_ROW = 3
_CONNECT_SECONDS = 10
_RESUME = "finished runs are saved, and repeating the sweep resumes it"

# A process has one Prolog, which a Dask worker's threads would otherwise keep switching between runs.
_one_run_at_a_time = threading.Lock()


def learn_trial(study: Study, version: str, trial: Trial) -> Finished:
    if code_version() != version:
        raise SetupError("a worker has another version of pylearner; install the same one everywhere")
    values: dict[str, Any] = dict(trial.settings)
    with _one_run_at_a_time:
        return trial, learn(study.domain, study.problems, goal=trial.goal, seed=trial.seed, settings=Settings(**values))


def learn_locally(study: Study, trials: Sequence[Trial], jobs: int | None) -> Generator[Finished]:
    """Each trial as it finishes. When a worker dies, the unfinished trials start again."""
    from joblib import Parallel, cpu_count, delayed, parallel_config

    task = delayed(partial(learn_trial, study, code_version()))
    waiting = dict.fromkeys(trials)
    deaths = 0
    while waiting:
        with parallel_config("loky", initializer=_follow_parent, initargs=(os.getpid(),)):
            parallel = Parallel(min(jobs or cpu_count(), len(trials)), batch_size=1, return_as="generator_unordered")
        try:
            for trial, run in parallel(map(task, list(waiting))):
                del waiting[trial]
                deaths = 0
                yield trial, run
        except BrokenExecutor as error:
            deaths += 1
            if deaths == _MOST_DEATHS_IN_A_ROW:
                raise PylearnerError(f"workers keep dying, perhaps for lack of memory; {_RESUME}") from error


def _follow_parent(parent: int) -> None:
    """Make a local worker leave Ctrl-C to its parent, and end when the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def learn_on_cluster(study: Study, trials: Sequence[Trial], address: str) -> Generator[Finished]:
    """Each trial as it finishes. The scheduler gives a dead worker's trials to the others."""
    if not trials:
        return
    try:
        import distributed
    except ImportError:
        raise SetupError('a scheduler needs the extra `dask`: in a checkout, pip install ".[dask]"') from None
    dask: Any = distributed  # Its client has no annotations.
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: cannot reach a Dask scheduler: {error}") from None
    with client:
        futures = client.map(partial(learn_trial, study, code_version()), trials, pure=False)
        try:
            for future in dask.as_completed(futures, loop=client.loop):
                yield future.result()
                future.release()
        except (dask.KilledWorker, CancelledError, OSError) as error:
            raise PylearnerError(f"{address}: the cluster failed ({error}); {_RESUME}") from error
