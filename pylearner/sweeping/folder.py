"""A sweep's folder: what was asked for, and a folder for each finished run."""

from __future__ import annotations

import fcntl
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pylearner.errors import InputError
from pylearner.files import read_text, write_text
from pylearner.runs import Run
from pylearner.sweeping.study import Study, Trial

_DEFINITION = "sweep.json"
_UNSOLVED = "unsolved.txt"


@dataclass(frozen=True)
class SweepFolder:
    path: Path

    @classmethod
    @contextmanager
    def open(cls, path: Path, study: Study) -> Iterator[SweepFolder]:
        """Take a folder that is new, empty, or holds this same sweep, and keep other sweeps out meanwhile."""
        folder = cls(path)
        with ExitStack() as held:
            try:
                path.mkdir(parents=True, exist_ok=True)
                lock = os.open(path, os.O_RDONLY)
            except OSError as error:
                raise InputError(f"{path}: cannot use this as the sweep's folder: {error.strerror}") from None
            held.callback(os.close, lock)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"{path}: another sweep is running in this folder") from None
            except OSError:
                pass  # Some network file systems have no locks.
            folder._claim(study)
            yield folder

    def _claim(self, study: Study) -> None:
        if (self.path / _DEFINITION).exists():
            earlier = _read_object(self.path / _DEFINITION)
            if differing := [name for name, value in study.definition.items() if earlier.get(name) != value]:
                raise InputError(
                    f"{self.path}: the folder holds a sweep that differs in its {' and '.join(differing)}; "
                    "repeat that sweep to resume it, or choose another folder"
                )
        elif any(not entry.name.startswith(".") for entry in self.path.iterdir()):
            raise InputError(f"{self.path}: the folder is not empty, and holds no sweep; choose another")
        else:
            write_text(self.path / _DEFINITION, json.dumps(study.definition, ensure_ascii=False) + "\n")

    def place(self, trial: Trial) -> Path:
        """The run's folder, relative to the sweep's."""
        return Path(*(quote(label, safe="=") for label in trial.labels))

    def holds(self, trial: Trial) -> bool:
        return (self.path / self.place(trial)).exists()

    def save(self, trial: Trial, outcome: Run | str) -> None:
        """Keep a run, or the reason why there is none. Its folder appears whole or not at all."""
        target, staging = self.path / self.place(trial), self.path / ".partial"
        shutil.rmtree(staging, ignore_errors=True)
        if isinstance(outcome, Run):
            outcome.save(staging)
        else:
            write_text(staging / _UNSOLVED, f"{outcome}\n")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            staging.rename(target)
        except OSError as error:
            raise InputError(f"{target}: cannot write the run: {error.strerror}") from None

    def summary(self, trial: Trial) -> dict[str, Any] | None:
        """What the run's `summary.json` holds, or None where learning gave no policy."""
        run = self.path / self.place(trial)
        return None if (run / _UNSOLVED).exists() else _read_object(run / "summary.json")


def _read_object(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(read_text(path)))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: the file is damaged: {error}") from None
