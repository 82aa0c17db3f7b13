"""A sweep's folder: what was asked for, and a folder for each finished run."""

from __future__ import annotations

import fcntl
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pylearner.errors import InputError
from pylearner.files import read_text, write_text
from pylearner.runs import Run
from pylearner.sweeping.study import Study, Trial, trials_of

_DEFINITION = "sweep.json"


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
        definition = self.path / _DEFINITION
        contents = {entry for entry in self.path.iterdir() if not entry.name.startswith(".")}
        if contents and definition not in contents:
            raise InputError(f"{self.path}: the folder is not empty, and holds no sweep; choose another")
        earlier = _read_object(definition) if contents else {}
        # A sweep that finished no run, as after a mistake in its input, leaves nothing to protect.
        if not contents or (contents == {definition} and earlier.keys() == study.definition.keys()):
            write_text(definition, json.dumps(study.definition, ensure_ascii=False) + "\n")
        elif differing := [name for name, value in study.definition.items() if earlier.get(name) != value]:
            raise InputError(
                f"{self.path}: the folder holds a sweep that differs in its {' and '.join(differing)}; "
                "repeat that sweep to resume it, open it with pylearner.Sweep.load, or choose another folder"
            )

    def trials(self) -> list[Trial]:
        """All the runs that the sweep was to learn."""
        definition = _read_object(self.path / _DEFINITION)
        try:
            return trials_of(definition["goals"], definition["settings"], definition["seeds"])
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{self.path / _DEFINITION}: the file is damaged: {error!r}") from None

    def place(self, trial: Trial) -> Path:
        """The run's folder, relative to the sweep's."""
        return Path(*(quote(label, safe="=") for label in trial.labels))

    def holds(self, trial: Trial) -> bool:
        return (self.path / self.place(trial)).exists()

    def save(self, trial: Trial, run: Run) -> None:
        """The run's folder appears whole or not at all."""
        target = self.path / self.place(trial)
        try:
            with tempfile.TemporaryDirectory(prefix=".partial-", dir=self.path) as staging:
                run.save(Path(staging, "run"))
                target.parent.mkdir(parents=True, exist_ok=True)
                Path(staging, "run").rename(target)
        except OSError as error:
            raise InputError(f"{target}: cannot write the run: {error.strerror}") from None

    def summary(self, trial: Trial) -> dict[str, Any]:
        return _read_object(self.path / self.place(trial) / "summary.json")


def _read_object(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(read_text(path)))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: the file is damaged: {error}") from None
