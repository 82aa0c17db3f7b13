"""How fast batches of episodes run, and how solving time grows with the problem."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Iterator

from benchmarks.measure import PYLEARNER
from benchmarks.results import Row
from benchmarks.workbench import Workbench, typical
from pylearner import Policy

GOALS = ("stack", "unstack", "onAB")


def batch_rows(bench: Workbench, episodes: int) -> Iterator[Row]:
    for goal in GOALS:
        policy = Policy.load("blocks", bench.policy(goal))
        problems = policy.domain.sample(goal, [10] * episodes, random.Random(bench.seed))
        times = []
        for _ in range(bench.repeats):
            start = time.perf_counter()
            lengths = policy.plan_lengths(problems)
            times.append(time.perf_counter() - start)
        steps = sum(length or 0 for length in lengths)
        yield {
            "Goal": goal,
            "Episodes": len(problems),
            "Unsolved": lengths.count(None),
            "Steps": steps,
            "Steps/s": steps / statistics.median(times),
        }


def growth_rows(bench: Workbench, size: int) -> Iterator[Row]:
    for goal in GOALS:
        small, large = (
            typical(bench.samples([*PYLEARNER, "solve", "blocks", bench.policy(goal), bench.problem(goal, blocks)]))
            for blocks in (size, 10 * size)
        )
        yield {
            "Goal": goal,
            f"{size:,} blocks s": small.seconds,
            f"{10 * size:,} blocks s": large.seconds,
            "Growth": large.seconds / small.seconds,
            "Peak MB": large.megabytes,
            "Outcome": large.outcome if small.status == 0 else small.outcome,
        }
