"""The files of the IPC 2023 Learning Track, and one measured run of each command on them."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.measure import PYLEARNER, Measurement, measure
from benchmarks.results import positive
from benchmarks.scramble import scramble
from benchmarks.validator import InvalidPlan, UnreadablePddl, validate
from pylearner import InputError
from pylearner.errors import did_you_mean
from pylearner.files import read_text, write_text

LEVELS = ("easy", "medium", "hard")


@dataclass(frozen=True)
class TrackProblem:
    name: str
    """Its level and stem, such as `hard/p30`."""
    path: Path
    """Where it would be, if it is absent."""
    reference_cost: int | None


@dataclass(frozen=True)
class TrackDomain:
    name: str
    path: Path
    training: list[Path]
    testing: list[TrackProblem]

    def scrambled(self, seed: int, folder: Path) -> TrackDomain:
        """A copy in `folder`, with new names and orders."""

        def copy(path: Path) -> Path:
            target = folder / path.relative_to(self.path.parent)
            if path.exists():
                write_text(target, scramble(read_text(path), seed))
            return target

        testing = [replace(problem, path=copy(problem.path)) for problem in self.testing]
        return TrackDomain(self.name, copy(self.path), list(map(copy, self.training)), testing)

    def learn(self, seed: int, folder: Path, timeout: float) -> Measurement:
        """Learn into `folder`, and keep what the command printed beside it."""
        options = ("--seed", seed, "--out", folder)
        learning = measure(*PYLEARNER, "learn", self.path, *self.training, *options, timeout=timeout)
        write_text(folder.with_suffix(".log"), learning.output)
        return learning

    def solve(
        self, policy: Path, problem: TrackProblem, plans: Path, timeout: float, *, search: bool = False
    ) -> Attempt:
        plan = plans / f"{problem.name}.plan"
        if not problem.path.exists():
            return Attempt("absent")
        if not policy.exists():
            return Attempt("no policy")
        options = ("--out", plan.parent, *(("--search", "--search-seconds", timeout) if search else ()))
        solving = measure(*PYLEARNER, "solve", self.path, policy, problem.path, *options, timeout=timeout)
        return self.judge(solving, problem, plan)

    def judge(self, solving: Measurement, problem: TrackProblem, plan: Path) -> Attempt:
        """A problem is solved only if the validator accepts its plan."""
        attempt = Attempt(solving.outcome, solving.seconds, solving.megabytes)
        if solving.status != 0:
            return replace(attempt, message=solving.output.partition("\n")[0])
        try:
            return replace(attempt, outcome="solved", length=validate(self.path, problem.path, plan))
        except (InvalidPlan, UnreadablePddl, OSError) as error:
            return replace(attempt, outcome="invalid", message=str(error))


@dataclass(frozen=True)
class Attempt:
    outcome: str
    seconds: float | None = None
    megabytes: float | None = None
    length: int | None = None
    message: str = ""


def run_folder(results: Path, domain: TrackDomain, seed: int) -> Path:
    """Where a folder of results keeps what was learned."""
    return results / domain.name / f"seed-{seed}" / "run"


def add_track_arguments(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument("--ipc", type=Path, required=required, metavar="DIR", help="the competition's benchmarks")
    parser.add_argument("--domains", nargs="+", default=[], metavar="NAME", help="default: all")
    parser.add_argument("--timeout", type=positive, default=60, metavar="S", help="for one problem (default: 60)")
    parser.add_argument("--learn-timeout", type=positive, default=600, metavar="S", help="default: 600")


def read_track(root: Path, names: Sequence[str], levels: Sequence[str]) -> list[TrackDomain]:
    """The named domains, or all. A problem that has a reference cost is listed even if its file is absent."""
    root = root.expanduser().absolute()
    known = sorted(path.parent.name for path in root.glob("*/domain.pddl") if (path.parent / "training").is_dir())
    if not known:
        raise InputError(f"{root}: no folder here holds domain.pddl and training/")
    for name in names:
        if name not in known:
            raise InputError(f"{root}: no domain {name}{did_you_mean(name, known)}; there are {', '.join(known)}")
    costs = _reference_costs(root)

    def problems(testing: Path) -> Iterable[TrackProblem]:
        for path in sorted({*testing.glob("*.pddl"), *(path for path in costs if path.parent == testing)}):
            yield TrackProblem(f"{testing.name}/{path.stem}", path, costs.get(path))

    return [
        TrackDomain(
            name,
            root / name / "domain.pddl",
            sorted((root / name / "training").rglob("*.pddl")),
            [problem for level in LEVELS if level in levels for problem in problems(root / name / "testing" / level)],
        )
        for name in dict.fromkeys(names or known)
    ]


def _reference_costs(root: Path) -> dict[Path, int]:
    """The smallest of each problem's entries under solutions/."""
    costs: dict[Path, int] = {}
    for file in sorted(root.glob("solutions/*.json")):
        try:
            for name, cost in json.loads(read_text(file)).items():
                if cost is not None:
                    costs[root / name] = min(int(cost), costs.get(root / name, int(cost)))
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{file}: expected a JSON object of problems and costs: {error}") from None
    return costs
