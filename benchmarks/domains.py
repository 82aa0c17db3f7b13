"""Learn each domain in some folders, solve its test problems, and validate every PDDL plan."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.folders import read_folders
from benchmarks.measure import CHECKOUT, Measurement, as_finished
from benchmarks.results import Results, Row, largest, positive, run_benchmark, say_row
from benchmarks.solving import NO_SUCH_SIZE, add_solving_arguments, solve_tests
from benchmarks.track import Attempt, TrackDomain, TrackProblem, run_folder
from pylearner.cli import DONE, FAILED
from pylearner.files import read_text
from pylearner.learning.settings import FAMILIES, STAGES, Settings

PARTS = (*STAGES, *FAMILIES)
LEARNED_PERCENT = 95
_WALL_CLOCK_LIMIT = 3600
"""For one run of the learner, which should stop itself long before."""
_NOTE = (
    f"Learned: {LEARNED_PERCENT}% of the test problems are solved. False success: learning ended with status 0, and a "
    "test then failed. Cost / LAMA: total plan cost, on the problems that both solve. Seconds are processor time."
)


@dataclass(frozen=True)
class Result:
    """One domain, learned with one seed and then tested."""

    domain: str
    seed: int
    learning: Measurement
    summary: Mapping[str, Any]
    """The run's `summary.json`. Empty where the learner saved nothing."""
    policy: str | None
    tests: Mapping[TrackProblem, Attempt]

    @property
    def costs(self) -> dict[str, float]:
        """Of each problem that is solved."""
        return {problem.name: attempt.cost for problem, attempt in self.tests.items() if attempt.cost is not None}

    @property
    def learned(self) -> bool:
        return bool(self.tests) and 100 * len(self.costs) >= LEARNED_PERCENT * len(self.tests)

    @property
    def false_success(self) -> bool:
        return self.learning.status == 0 and len(self.costs) < len(self.tests)

    @property
    def has_invalid_plan(self) -> bool:
        return any(attempt.outcome == "invalid" for attempt in self.tests.values())

    def row(self) -> Row:
        failures = Counter(attempt.outcome for attempt in self.tests.values() if attempt.outcome != "solved")
        beside_lama = [(attempt.cost, problem.reference_cost) for problem, attempt in self.tests.items()]
        return {
            "Domain": self.domain,
            "Seed": self.seed,
            "Learned": "yes" if self.learned else "no",
            "Solved": f"{len(self.costs)}/{len(self.tests)}",
            "Failures": ", ".join(f"{count} {outcome}" for outcome, count in failures.items()) or None,
            "False success": "yes" if self.false_success else None,
            "Learn": self.learning.outcome,
            "Stopped": self.summary.get("stopped"),
            "Learn s": self.learning.processor_seconds,
            "Learn MB": self.learning.megabytes,
            "Episodes": self.summary.get("episodes"),
            "Clauses": self.summary.get("clauses"),
            "Worst solve s": largest(attempt.seconds for attempt in self.tests.values() if attempt.outcome == "solved"),
            "Cost / LAMA": cost_ratio(beside_lama),
        }


@dataclass(frozen=True)
class Suite:
    """Every domain on every seed. A policy that is learned again is not tested again."""

    domains: Sequence[TrackDomain]
    options: argparse.Namespace
    _tested: dict[tuple[str, int, str | None], list[Attempt]] = field(default_factory=dict)

    def results(self, folder: Path, without: Sequence[str]) -> Iterator[Result]:
        cases = [(domain, seed) for seed in dict.fromkeys(self.options.seeds) for domain in self.domains]
        return as_finished(lambda case: self._result(*case, folder, without), cases, self.options.jobs)

    def _result(self, domain: TrackDomain, seed: int, folder: Path, without: Sequence[str]) -> Result:
        options, run = self.options, run_folder(folder, domain, seed)
        if options.scramble:
            domain = domain.scrambled(seed, run.with_name("scrambled"))
        learning = domain.learn(seed, run, _WALL_CLOCK_LIMIT, max_seconds=options.max_seconds, without=without)
        saved = (run / "summary.json").exists()
        summary = json.loads(read_text(run / "summary.json")) if saved else {}
        policy = read_text(run / "policy.pl") if saved else None
        key = (domain.name, seed if options.scramble else 0, policy)
        if key not in self._tested:
            plans = run.with_name("plans")
            self._tested[key] = solve_tests(domain, run / "policy.pl", plans, options, runs=options.runs)
        pairs = zip(domain.testing, self._tested[key], strict=True)
        tests = {problem: attempt for problem, attempt in pairs if attempt.outcome != NO_SUCH_SIZE}
        return Result(domain.name, seed, learning, summary, policy, tests)


def cost_ratio(pairs: Sequence[tuple[float | None, float | None]]) -> float | None:
    """The total of the first costs over that of the second, in the pairs that have both."""
    both = [(ours, theirs) for ours, theirs in pairs if ours is not None and theirs is not None]
    reference = sum(theirs for _, theirs in both)
    return sum(ours for ours, _ in both) / reference if reference else None


def benchmark(options: argparse.Namespace, results: Results) -> int:
    suite = Suite(read_folders(options.folders, options.domains), options)
    title = "Domains" + ", scrambled" * options.scramble + "".join(f", without {part}" for part in options.without)
    done: list[Result] = []
    for result in suite.results(results.folder, options.without):
        say_row(result.row())
        done = sorted([*done, result], key=lambda each: (each.domain, each.seed))
        results.save_table(title, [each.row() for each in done], _NOTE)
        results.save_rows("problems.csv", [row for each in done for row in _problem_rows(each)])
    missed = {result.domain for result in done if not result.learned}
    totals = (
        f"Learned on every seed: {len(suite.domains) - len(missed)} of {len(suite.domains)}. "
        f"Solved: {sum(len(result.costs) for result in done)} of {sum(len(result.tests) for result in done)}. "
        f"False successes: {sum(result.false_success for result in done)}."
    )
    results.add_table(title, [result.row() for result in done], f"{totals}\n\n{_NOTE}")
    return FAILED if any(result.has_invalid_plan for result in done) else DONE


def _problem_rows(result: Result) -> Iterator[Row]:
    for problem, attempt in result.tests.items():
        where = {"domain": result.domain, "seed": result.seed, "problem": problem.name}
        yield {**where, "lama_cost": problem.reference_cost, **asdict(attempt)}


def add_suite_arguments(parser: argparse.ArgumentParser, *, max_seconds: float) -> None:
    add = parser.add_argument
    examples = [CHECKOUT / "examples" / "pddl"]
    add("folders", nargs="*", type=Path, default=examples, metavar="FOLDER", help="default: examples/pddl")
    add("--domains", nargs="+", default=[], metavar="NAME", help="default: all")
    add_solving_arguments(parser)
    add("--timeout", type=_seconds, default=10, metavar="S", help="processor time to solve a problem (default: 10)")
    add("--runs", type=positive, default=30, metavar="N", help="with chance, runs of each problem (default: 30)")
    add("--max-seconds", type=_seconds, default=max_seconds, metavar="S", help="for learning (default: %(default)s)")


def _seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.domains", description=__doc__)
    add_suite_arguments(parser, max_seconds=Settings().max_seconds)
    parser.add_argument("--without", nargs="+", choices=PARTS, default=[], help="parts of the learner to switch off")
    sys.exit(run_benchmark("bench-domains", parser, benchmark))
