"""The 18 blocks tasks of NLRL (Jiang and Luo, ICML 2019), each row trained on its first start alone."""

from __future__ import annotations

import argparse
import statistics
import sys
from pathlib import Path

from benchmarks.results import Results, positive, run_benchmark
from pylearner import learn, verify
from pylearner.cli import DONE

FOLDER = Path(__file__).resolve().parent.parent / "examples" / "nlrl"


def benchmark(options: argparse.Namespace, results: Results) -> int:
    table = []
    for goal in ("unstack", "stack", "on"):
        tasks = sorted((FOLDER / goal).glob("*.pl"))
        runs = [learn(FOLDER / "domain.pl", tasks[0], seed=seed) for seed in range(options.seeds)]
        policy = runs[0].policy
        optimal = [verify(policy.domain, policy, [task]).optimal_moves for task in tasks]
        table.append(
            {
                "Goal": goal,
                "Optimal moves": " ".join(map(str, optimal)),
                "Seeds optimal on all six": sum(run.policy.plan_lengths(tasks) == optimal for run in runs),
                "Median episodes": statistics.median(run.episodes for run in runs),
            }
        )
    results.add_table(f"NLRL's tasks on {options.seeds} seeds", table)
    return DONE


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.nlrl", description=__doc__)
    parser.add_argument("--seeds", type=positive, default=20, metavar="N", help="how many (default: 20)")
    sys.exit(run_benchmark("bench-nlrl", parser, benchmark))
