"""Every feature on a small and a large input, as a command and as a call."""

from __future__ import annotations

import statistics
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pylearner
from benchmarks.measure import PYLEARNER
from benchmarks.results import Row
from benchmarks.workbench import OUTPUT, Workbench, typical

ORCHARD = Path(__file__).resolve().parent.parent / "examples" / "pddl" / "orchard"
_TIMED_CALL = """
import time, pylearner
start = time.perf_counter()
{}
print("\\nseconds", time.perf_counter() - start)
"""


@dataclass(frozen=True)
class Case:
    feature: str
    given: str
    command: Sequence[object]
    call: str | None = None


def feature_rows(bench: Workbench, *, quick: bool) -> Iterator[Row]:
    cases = [Case("help", "", ["--help"]), *_blocks_cases(bench, "stack", blocks=10, verified=4, seeds=2)]
    if not quick:
        cases += _blocks_cases(bench, "towers", blocks=3000, verified=4, seeds=8)
        cases += [_verify(bench, "stack", 7), *_pddl_cases(bench)]
    features = [case.feature for case in cases]
    for case in sorted(cases, key=lambda case: features.index(case.feature)):
        yield _row(bench, case)


def _row(bench: Workbench, case: Case) -> Row:
    command = typical(bench.samples([*PYLEARNER, *case.command]))
    calls = bench.samples([sys.executable, "-c", _TIMED_CALL.format(case.call)]) if case.call else []
    seconds = [float(call.output.rpartition("\nseconds ")[2].split()[0]) for call in calls if call.status == 0]
    return {
        "Feature": case.feature,
        "Input": case.given,
        "Command s": command.seconds,
        "Command MB": command.megabytes,
        "API s": statistics.median(seconds) if seconds else None,
        "API MB": typical(calls).megabytes if calls else None,
        "Outcome": next((sample.outcome for sample in (command, *calls) if sample.status != 0), "ok"),
    }


def _blocks_cases(bench: Workbench, goal: str, *, blocks: int, verified: int, seeds: int) -> list[Case]:
    run, policy, problem = str(bench.run(goal)), str(bench.policy(goal)), str(bench.problem(goal, blocks))
    page = f"{OUTPUT}/report.html"
    return [
        Case(
            "learn",
            goal,
            ["learn", "blocks", "--goal", goal, "--seed", bench.seed, "--out", OUTPUT],
            f"pylearner.learn('blocks', goal={goal!r}, seed={bench.seed}).save({OUTPUT!r})",
        ),
        _solve(f"{goal}, {blocks:,} blocks", "blocks", policy, problem),
        _verify(bench, goal, verified),
        Case("report", goal, ["report", run, "--out", page], f"pylearner.report({run!r}, {page!r})"),
        Case("console start", f"{goal}, {blocks:,} blocks", ["console", "blocks", policy, problem]),
        Case(
            "sweep",
            f"{goal}, {seeds} seeds",
            ["sweep", "blocks", "--goal", goal, "--seeds", seeds, "--out", OUTPUT],
            f"pylearner.sweep('blocks', goals={goal!r}, seeds={seeds}, out={OUTPUT!r})",
        ),
    ]


def _pddl_cases(bench: Workbench) -> list[Case]:
    domain, policy = str(ORCHARD / "domain.pddl"), str(bench.folder / "orchard.pl")
    training = sorted(map(str, ORCHARD.glob("training/*.pddl")))
    largest = max(ORCHARD.glob("testing/*.pddl"), key=lambda path: path.stat().st_size)
    pylearner.learn(domain, training, seed=bench.seed).policy.save(policy)
    return [
        Case(
            "learn",
            "orchard (PDDL)",
            ["learn", domain, *training, "--seed", bench.seed, "--out", OUTPUT],
            f"pylearner.learn({domain!r}, {training!r}, seed={bench.seed}).save({OUTPUT!r})",
        ),
        _solve(f"orchard (PDDL), {largest.stem}", domain, policy, str(largest)),
    ]


def _solve(given: str, domain: str, policy: str, problem: str) -> Case:
    call = f"pylearner.Policy.load({domain!r}, {policy!r}).solve({problem!r})"
    return Case("solve", given, ["solve", domain, policy, problem], call)


def _verify(bench: Workbench, goal: str, size: int) -> Case:
    policy = str(bench.policy(goal))
    return Case(
        "verify",
        f"{goal}, up to {size} blocks",
        ["verify", "blocks", policy, "--goal", goal, "--size", size, "--out", f"{OUTPUT}/counterexample.pl"],
        f"pylearner.verify('blocks', {policy!r}, goal={goal!r}, size={size})",
    )
