"""The wall-clock time, processor time and peak memory of whole processes."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

CHECKOUT = Path(__file__).resolve().parent.parent
PYLEARNER = (sys.executable, "-m", "pylearner")
_STOPWATCH = (sys.executable, "-I", "-S", Path(__file__).with_name("stopwatch.py"))


@dataclass(frozen=True)
class Measurement:
    status: int | None
    """None where the process ran out of time."""
    seconds: float
    megabytes: float
    """The peak resident memory of the process, or of its largest child."""
    output: str
    """Standard output and standard error together."""
    processor_seconds: float = 0.0

    @property
    def outcome(self) -> str:
        return {0: "ok", None: "timeout"}.get(self.status, f"status {self.status}")


def measure(*command: object, timeout: float = 600, folder: Path | None = None, typed: str = "") -> Measurement:
    """Run `command` in `folder`, with `typed` as its standard input."""
    words = [str(word) for word in (*_STOPWATCH, timeout, *command)]
    result = subprocess.run(words, cwd=folder, input=typed, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise RuntimeError(f"could not measure {command}: {result.stderr}")
    status, seconds, megabytes, processor_seconds = json.loads(result.stdout)
    return Measurement(status, seconds, megabytes, result.stderr, processor_seconds)


def as_finished(work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int) -> Iterator[_Result]:
    """The result for each item, as soon as it is known. `work` should spend its time in other processes."""
    pool = ThreadPoolExecutor(jobs)
    try:
        for future in as_completed([pool.submit(work, item) for item in items]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
