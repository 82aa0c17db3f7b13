"""A domain with training and test problems, measured runs of the commands on it, and the IPC 2023 track's files."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.measure import CHECKOUT, PYLEARNER, Measurement, measure
from benchmarks.results import positive
from benchmarks.scramble import scramble, scramble_prolog
from benchmarks.semantics.text import UnreadablePddl
from benchmarks.validator import InvalidPlan, judge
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
    reference_cost: float | None
    size: int | None = None
    """For a problem that the domain's generator has yet to make."""


@dataclass(frozen=True)
class TrackDomain:
    name: str
    path: Path
    training: list[Path]
    testing: list[TrackProblem]
    goal: str | None = None
    """The named goal, where a generator gives the problems."""

    def scrambled(self, seed: int, folder: Path) -> TrackDomain:
        """A copy in `folder`, with new names and orders."""

        def copy(path: Path) -> Path:
            target = folder / path.relative_to(self.path.parent)
            if path.is_file():
                write_text(target, (scramble if path.suffix == ".pddl" else scramble_prolog)(read_text(path), seed))
            return target

        testing = [problem if problem.size else replace(problem, path=copy(problem.path)) for problem in self.testing]
        return replace(self, path=copy(self.path), training=list(map(copy, self.training)), testing=testing)

    def learn(
        self, seed: int, folder: Path, timeout: float, *, max_seconds: float | None = None, without: Sequence[str] = ()
    ) -> Measurement:
        """Learn into `folder`, and keep what the command printed beside it."""
        command = (sys.executable, "-m", "benchmarks.without", ",".join(without)) if without else (*PYLEARNER, "learn")
        given = {"seed": seed, "out": folder, "goal": self.goal, "max-seconds": max_seconds}
        options = [f"--{name}={value}" for name, value in given.items() if value is not None]
        learning = measure(*command, self.path, *self.training, *options, timeout=timeout, folder=CHECKOUT)
        write_text(folder.with_suffix(".log"), learning.output)
        return learning

    def solve(self, policy: Path, problem: TrackProblem, plans: Path, timeout: float) -> Attempt:
        """One problem, in a process of its own."""
        plan = plans / f"{problem.name}.plan"
        if not problem.path.exists():
            return Attempt("absent")
        if not policy.exists():
            return Attempt("no policy")
        solving = measure(*PYLEARNER, "solve", self.path, policy, problem.path, "--out", plan.parent, timeout=timeout)
        return self.judge(solving, problem, plan)

    def judge(self, solving: Measurement, problem: TrackProblem, plan: Path) -> Attempt:
        attempt = Attempt(solving.outcome, solving.seconds, solving.megabytes)
        if solving.status != 0:
            return replace(attempt, message=solving.output.partition("\n")[0])
        return self.validated(attempt, problem, [plan])

    def validated(self, attempt: Attempt, problem: TrackProblem, plans: Sequence[Path]) -> Attempt:
        """A problem is solved only if the validator accepts the plan of each run."""
        try:
            texts = [read_text(plan) for plan in plans]
            distinct = dict(zip(texts, plans, strict=True))
            verdicts = {text: judge(self.path, problem.path, plan) for text, plan in distinct.items()}
        except (InvalidPlan, UnreadablePddl, InputError, OSError) as error:
            return replace(attempt, outcome="invalid", length=None, cost=None, message=str(error))
        return attempt.solved([verdicts[text] for text in texts])


@dataclass(frozen=True)
class Attempt:
    outcome: str
    seconds: float | None = None
    megabytes: float | None = None
    length: int | None = None
    cost: float | None = None
    message: str = ""

    def solved(self, runs: Sequence[tuple[int, float | None]]) -> Attempt:
        """With the longest length and the mean cost of these runs. Where there are no costs, a step costs 1."""
        costs = [length if cost is None else cost for length, cost in runs]
        return replace(self, outcome="solved", length=max(length for length, _ in runs), cost=sum(costs) / len(costs))


def run_folder(results: Path, domain: TrackDomain, seed: int) -> Path:
    """Where a folder of results keeps what was learned."""
    return results / domain.name / f"seed-{seed}" / "run"


def add_track_arguments(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument("--ipc", type=Path, required=required, metavar="DIR", help="the competition's benchmarks")
    parser.add_argument("--domains", nargs="+", default=[], metavar="NAME", help="default: all")
    parser.add_argument("--timeout", type=positive, default=60, metavar="S", help="for one problem (default: 60)")
    parser.add_argument("--learn-timeout", type=positive, default=600, metavar="S", help="default: 600")


def check_names(names: Sequence[str], known: Sequence[str], where: object) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{where}: no domain {name}{did_you_mean(name, known)}; there are {', '.join(known)}")


def read_costs(file: Path) -> dict[str, float]:
    """A file that gives the cost of a plan, or null, for each problem."""
    try:
        return {name: float(cost) for name, cost in json.loads(read_text(file)).items() if cost is not None}
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{file}: expected a JSON object of problems and costs: {error}") from None


def read_track(root: Path, names: Sequence[str], levels: Sequence[str]) -> list[TrackDomain]:
    """The named domains, or all. A problem that has a reference cost is listed even if its file is absent."""
    root = root.expanduser().absolute()
    known = sorted(path.parent.name for path in root.glob("*/domain.pddl") if (path.parent / "training").is_dir())
    if not known:
        raise InputError(f"{root}: no folder here holds domain.pddl and training/")
    check_names(names, known, root)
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


def _reference_costs(root: Path) -> dict[Path, float]:
    """The smallest of each problem's entries under solutions/."""
    costs: dict[Path, float] = {}
    for file in sorted(root.glob("solutions/*.json")):
        for name, cost in read_costs(file).items():
            costs[root / name] = min(cost, costs.get(root / name, cost))
    return costs
