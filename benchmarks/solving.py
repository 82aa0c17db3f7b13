"""Solves a domain's test problems in one process, smallest first, each within a limit on processor time."""

from __future__ import annotations

import argparse
import json
import pickle
import random
import resource
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import CHECKOUT, measure
from benchmarks.results import positive
from benchmarks.track import Attempt, TrackDomain, TrackProblem
from pylearner import Policy, PolicyFailedError, PylearnerError
from pylearner.engine import OutOfTimeError, time_limit
from pylearner.files import read_text

NO_SUCH_SIZE = "no such size"
"""The outcome where a generator offers no problem of the size that was asked for."""
_WALL_CLOCK_FACTOR = 10
"""A last resort against a process that hangs, with room for a busy machine."""
_WORKER = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb')).work()"


def add_solving_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seeds", nargs="+", type=int, default=[0], metavar="SEED", help="each seed (default: 0)")
    add("--scramble", action="store_true", help="replace every name, and shuffle every list, first")
    add("--jobs", type=positive, default=1, metavar="N", help="domains at once (default: 1)")
    add("--give-up", type=positive, default=3, metavar="N", help="leave a domain after N time-outs (default: 3)")


def solve_tests(
    domain: TrackDomain, policy: Path, plans: Path, options: argparse.Namespace, *, runs: int = 1, search: bool = False
) -> list[Attempt]:
    """An attempt for each test problem, in their order. With chance, each of `runs` runs must reach the goal."""
    present = sorted(
        (problem for problem in domain.testing if problem.size or problem.path.exists()),
        key=lambda problem: problem.size or problem.path.stat().st_size,
    )
    attempts = dict.fromkeys(present, Attempt("not tried" if policy.exists() else "no policy"))
    if present and policy.exists():
        job = _Job(replace(domain, testing=present), policy, plans, options.timeout, options.give_up, runs, search)
        attempts.update(zip(present, job.attempts(), strict=False))
    return [attempts.get(problem, Attempt("absent")) for problem in domain.testing]


@dataclass(frozen=True)
class _Job:
    domain: TrackDomain
    policy: Path
    plans: Path
    timeout: float
    give_up: int
    runs: int
    search: bool

    def attempts(self) -> Iterator[Attempt]:
        """Do the work in another process. Plans are validated here, so that this adds nothing to its memory."""
        with TemporaryDirectory() as scratch:
            job = Path(scratch, "job")
            job.write_bytes(pickle.dumps(self))
            job.with_name("attempts").touch()
            limit = _WALL_CLOCK_FACTOR * (self.timeout + 1) * self.runs * len(self.domain.testing)
            worker = measure(sys.executable, "-c", _WORKER, job, timeout=limit, folder=CHECKOUT)
            lines = read_text(job.with_name("attempts")).splitlines()
        for problem, line in zip(self.domain.testing, lines, strict=False):
            attempt = Attempt(**json.loads(line))
            if attempt.outcome == "solved" and self.domain.path.suffix == ".pddl":
                plans = [plan for run in range(self.runs) if (plan := self._plan_file(problem, run)).exists()]
                attempt = self.domain.validated(attempt, problem, plans)
            yield attempt
        if worker.status != 0:
            yield Attempt("crash", message=f"{worker.outcome}: {worker.output.strip()[-300:]}")

    def work(self) -> None:
        policy = Policy.load(self.domain.path, self.policy)
        time_outs = 0
        with Path(sys.argv[1]).with_name("attempts").open("w", buffering=1) as report:
            for problem in self.domain.testing:
                attempt = replace(self._attempt(policy, problem), megabytes=_peak_megabytes())
                print(json.dumps(asdict(attempt)), file=report)
                time_outs += attempt.outcome == "timeout"
                if time_outs == self.give_up:
                    return

    def _attempt(self, policy: Policy, problem: TrackProblem) -> Attempt:
        """Its seconds are those of reading the problem and of the slowest run. The first failure ends it."""
        reading = slowest = 0.0
        start = time.process_time()
        runs = []
        try:
            with time_limit(self.timeout):
                if problem.size:
                    made = policy.domain.sample(self.domain.goal, [problem.size], random.Random(problem.name))
                    if not made:
                        return Attempt(NO_SUCH_SIZE)
                    checked = made[0]
                    checked.save(self.plans / f"{problem.name}.pl")
                else:
                    checked = policy.domain.problem(problem.path)
                    reading = time.process_time() - start
            for run in range(self.runs if policy.domain.has_chance else 1):
                start = time.process_time()
                with time_limit(self.timeout - reading):
                    plan = policy.solve(checked, seed=run, search=self.search, search_seconds=self.timeout)
                slowest = max(slowest, time.process_time() - start)
                if reading + slowest > self.timeout:
                    return Attempt("timeout", reading + slowest)
                plan.save(self._plan_file(problem, run))
                runs.append((len(plan), plan.cost))
        except PylearnerError as error:
            seconds = reading + time.process_time() - start
            if isinstance(error, OutOfTimeError) or seconds > self.timeout:
                return Attempt("timeout", seconds)
            outcome = error.outcome if isinstance(error, PolicyFailedError) else "error"
            cause = str(error).partition("\n")[0]
            return Attempt(outcome, seconds, message=cause + (f" (with --seed {len(runs)})" if runs else ""))
        return Attempt("solved", reading + slowest).solved(runs)

    def _plan_file(self, problem: TrackProblem, run: int) -> Path:
        return self.plans / (f"{problem.name}.run-{run}.plan" if run else f"{problem.name}.plan")


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
