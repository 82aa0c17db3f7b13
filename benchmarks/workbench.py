"""A scratch folder of policies and problems, and repeated measurements in it."""

from __future__ import annotations

import shutil
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pylearner
from benchmarks.measure import Measurement, measure

OUTPUT = "out"
"""Where measured commands write. It is removed before each of them."""


@dataclass
class Workbench:
    folder: Path
    repeats: int
    seed: int
    _runs: dict[str, pylearner.Run] = field(default_factory=dict)

    def run(self, goal: str) -> Path:
        """The folder of a run that learned this blocks goal."""
        if goal not in self._runs:
            self._runs[goal] = pylearner.learn("blocks", goal=goal, seed=self.seed)
            self._runs[goal].save(self.folder / goal)
        return self.folder / goal

    def policy(self, goal: str) -> Path:
        return self.run(goal) / "policy.pl"

    def problem(self, goal: str, size: int) -> Path:
        path = self.folder / f"{goal}-{size}.pl"
        if not path.exists():
            pylearner.Domain.load("blocks").generate(goal, size, self.seed).save(path)
        return path

    def samples(self, command: Sequence[object]) -> list[Measurement]:
        """One measurement for each repeat, or just the first that fails."""
        samples = []
        for _ in range(self.repeats):
            shutil.rmtree(self.folder / OUTPUT, ignore_errors=True)
            (self.folder / OUTPUT).mkdir()
            samples.append(measure(*command, folder=self.folder))
            if samples[-1].status != 0:
                return samples[-1:]
        return samples


def typical(samples: Sequence[Measurement]) -> Measurement:
    """The median time, and the largest memory."""
    seconds = statistics.median(sample.seconds for sample in samples)
    return replace(samples[-1], seconds=seconds, megabytes=max(sample.megabytes for sample in samples))
