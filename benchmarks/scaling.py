"""How fast single steps and batches of episodes run, and how solving time grows with the problem."""

from __future__ import annotations

import random
import statistics
import time
import timeit
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.enlarged import GENERATORS
from benchmarks.measure import PYLEARNER, Measurement
from benchmarks.results import Row
from benchmarks.track import TrackDomain, run_folder
from benchmarks.workbench import Workbench, typical
from pylearner import Domain, Policy, Problem
from pylearner.files import write_text

GOALS = ("stack", "unstack", "onAB")


def act_rows(bench: Workbench, sizes: Iterable[int]) -> Iterator[Row]:
    """The median time of one `act`, on each form of a state."""
    for goal, size in product((*GOALS, "towers"), sizes):
        policy = Policy.load("blocks", bench.policy(goal))
        problem = policy.domain.generate(goal, size, bench.seed)
        forms = {
            "Checked problem ms": partial(policy.act, problem),
            "New problem ms": partial(policy.act, Problem(problem.init, problem.goal)),
            "Observation ms": partial(policy.act, {"facts": problem.init, "goal": problem.goal}),
        }
        times = {name: timeit.repeat(act, number=1, repeat=10 * bench.repeats) for name, act in forms.items()}
        yield {"Goal": goal, "Blocks": size} | {name: 1000 * statistics.median(each) for name, each in times.items()}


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
    """Every blocks goal, at `size` and at ten times that."""
    for goal in Domain.load("blocks").goals:
        problems = [bench.problem(goal, blocks) for blocks in (size, 10 * size)]
        yield {"Goal": goal} | _growth(bench, "blocks", bench.policy(goal), problems)


def enlarged_rows(bench: Workbench, domains: Iterable[TrackDomain], policies: Path | None) -> Iterator[Row]:
    """Competition domains, at their hardest size and at ten times that."""
    for domain in domains:
        if domain.name not in GENERATORS:
            continue
        run = run_folder(policies or bench.folder, domain, bench.seed)
        if policies is None:
            domain.learn(bench.seed, run, timeout=600)
        problems = [bench.folder / f"{domain.name}-{scale}.pddl" for scale in (1, 10)]
        for scale, path in zip((1, 10), problems, strict=True):
            write_text(path, GENERATORS[domain.name](scale, random.Random(bench.seed)))
        yield {"Domain": domain.name} | _growth(bench, domain.path.absolute(), run.absolute() / "policy.pl", problems)


def _growth(bench: Workbench, domain: object, policy: Path, problems: Iterable[Path]) -> dict[str, object]:
    small, large = (typical(bench.samples([*PYLEARNER, "solve", domain, policy, problem])) for problem in problems)
    return {
        "Steps": _steps(small),
        "Seconds": small.seconds,
        "Steps at 10x": _steps(large),
        "Seconds at 10x": large.seconds,
        "Growth": large.seconds / small.seconds,
        "Peak MB": large.megabytes,
        "Outcome": large.outcome if small.status == 0 else small.outcome,
    }


def _steps(solving: Measurement) -> int | None:
    return solving.output.count("\n") if solving.status == 0 else None
