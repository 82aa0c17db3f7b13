"""Learn from broken constraints with repair and without, then check the policies with the constraints deleted."""

from __future__ import annotations

import argparse
import random
import re
import statistics
import sys
from pathlib import Path

from benchmarks.results import Results, Row, positive, run_benchmark, say_row
from pylearner import Domain, InputError, Policy, Problem, Run, Settings, UnsolvedError, learn
from pylearner.cli import DONE, FAILED

EXAMPLES: dict[str, str | Path] = {
    "driving": "driving",
    "fragile": Path(__file__).resolve().parent.parent / "examples/fragile/domain.pl",
}
SIZES = range(11, 31)


def benchmark(options: argparse.Namespace, results: Results) -> int:
    learning, fresh = [], []
    for name, source in EXAMPLES.items():
        domain = Domain.load(source)
        for repair in (True, False):
            settings = Settings(repair=repair)
            runs = [learn(domain, seed=seed, settings=settings, evaluate=False) for seed in range(options.seeds)]
            learning.append({"Example": name, "A violation": "is repaired" if repair else "fails", **_learning(runs)})
            say_row(learning[-1])
            if repair:
                fresh.append({"Example": name, **_on_fresh_problems(runs[0].policy, options.problems)})
    results.add_table(f"Learning on {options.seeds} seeds", learning, "Counts are medians.")
    results.add_table("Seed 0's policy, with the constraints deleted from the domain", fresh)
    return DONE if all(row["Solved safely"] == row["Problems"] for row in fresh) else FAILED


def _learning(runs: list[Run]) -> Row:
    last = [max((each.episode for each in run.log if each.outcome == "broken"), default=0) for run in runs]
    checks = runs[0].policy.domain.sample(None, [*SIZES] * 5, random.Random(0))
    return {
        "Violations": statistics.median(run.violations for run in runs),
        "Episode of the last violation": statistics.median(last),
        "Episodes": statistics.median(run.episodes for run in runs),
        "Policies that solve 100 larger problems safely": sum(
            None not in run.policy.plan_lengths(checks) for run in runs
        ),
    }


def _on_fresh_problems(policy: Policy, count: int) -> Row:
    """The policy runs where no constraint can stop it. The full domain then judges each plan."""
    unchecked = Policy.from_text(Domain.from_text(re.sub(r"(?m)^constraint\(.*$", "", policy.domain.text)), policy.text)
    rng = random.Random(1)
    problems = policy.domain.sample(None, rng.choices(SIZES, k=count), rng)
    plans = {}
    for number, problem in enumerate(problems):
        try:
            plans[number] = unchecked.solve(Problem(problem.init, problem.goal))
        except UnsolvedError:
            continue
    violations = 0
    for number, plan in plans.items():
        try:
            policy.domain.trace(problems[number], plan)
        except InputError:
            violations += 1
    return {"Problems": len(problems), "Solved safely": len(plans) - violations, "Violations": violations}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.safety", description=__doc__)
    parser.add_argument("--seeds", type=positive, default=20, metavar="N", help="how many (default: 20)")
    parser.add_argument("--problems", type=positive, default=10_000, metavar="N", help="default: 10000")
    sys.exit(run_benchmark("bench-safety", parser, benchmark))
