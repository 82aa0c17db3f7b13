"""Where trials run: in local processes, or on a Dask cluster. Workers get values and return values."""

from __future__ import annotations

import os
import signal
import threading
import time
import traceback
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, TypeAlias

from pylearner.errors import InputError, InternalError, PylearnerError, SetupError, UnsolvedError
from pylearner.learning import Settings, learn
from pylearner.runs import Run
from pylearner.sweeping.study import Study, Trial, code_version

Result: TypeAlias = "Run | PylearnerError"
"""An error comes back as a value, so that it stops no other trial."""

_MOST_DEATHS = 3
_CONNECT_SECONDS = 10
_KEEPS_DYING = "its worker keeps dying, perhaps for lack of memory"

# A process has one Prolog, which a Dask worker's threads would otherwise keep switching between runs.
_one_run_at_a_time = threading.Lock()


def learn_trial(study: Study, version: str, trial: Trial) -> Result:
    if code_version() != version:
        raise SetupError("a worker has another version of pylearner; install the same one everywhere")
    values: dict[str, Any] = dict(trial.settings)
    try:
        with _one_run_at_a_time:
            return learn(study.domain, study.problems, goal=trial.goal, seed=trial.seed, settings=Settings(**values))
    except SetupError:  # No trial can do better.
        raise
    except InputError as error:
        return InputError(str(error))
    except UnsolvedError as error:
        return UnsolvedError(str(error))
    except Exception:
        return InternalError(f"internal error\n{traceback.format_exc().rstrip()}")


def learn_locally(study: Study, trials: Sequence[Trial], jobs: int | None) -> Generator[tuple[Trial, Result]]:
    """Each trial as it finishes. When a worker dies, its trial starts again.

    Each worker is a pool of its own, because a pool gives up all its work when one of its processes dies.
    """
    from loky import ProcessPoolExecutor, cpu_count

    task = partial(learn_trial, study, code_version())
    new_worker = partial(ProcessPoolExecutor, 1, initializer=_follow_parent, initargs=(os.getpid(),))
    workers = [new_worker() for _ in range(min(jobs or cpu_count(), len(trials)))]
    waiting, idle = deque(trials), deque(range(len(workers)))
    running: dict[Future[Result], tuple[Trial, int]] = {}
    deaths: Counter[Trial] = Counter()
    try:
        while waiting or running:
            while waiting and idle:
                try:
                    with _ctrl_c_held_back():
                        future = workers[idle[0]].submit(task, waiting[0])
                except BrokenExecutor:
                    workers[idle[0]] = new_worker()
                else:
                    running[future] = waiting.popleft(), idle.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                trial, place = running.pop(future)
                idle.append(place)
                if not isinstance(future.exception(), BrokenExecutor):
                    yield trial, future.result()
                    continue
                deaths[trial] += 1
                if deaths[trial] < _MOST_DEATHS:
                    waiting.appendleft(trial)
                else:
                    yield trial, PylearnerError(_KEEPS_DYING)
    finally:
        for worker in workers:
            worker.shutdown(kill_workers=bool(waiting or running))


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts in this block inherits that, so Ctrl-C cannot break into its imports with a traceback."""
    resource_tracker.ensure_running()  # Starting it would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent(parent: int) -> None:
    """Make a local worker leave Ctrl-C to its parent, and end when the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def learn_on_cluster(study: Study, trials: Sequence[Trial], address: str) -> Generator[tuple[Trial, Result]]:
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
        trial_of = {future.key: trial for future, trial in zip(futures, trials, strict=True)}
        try:
            for future in dask.as_completed(futures, loop=client.loop):
                killed = isinstance(future.exception(), dask.KilledWorker)
                yield trial_of[future.key], PylearnerError(_KEEPS_DYING) if killed else future.result()
                future.release()
        except (CancelledError, OSError) as error:
            raise PylearnerError(
                f"{address}: the cluster failed ({error}); finished runs are saved, and repeating the sweep resumes it"
            ) from error
