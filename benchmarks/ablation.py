"""Switch off each stage and each family of features in turn, and compare the result with the full learner's."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from benchmarks.domains import PARTS, Result, Suite, add_suite_arguments, cost_ratio
from benchmarks.folders import read_folders
from benchmarks.results import Results, Row, run_benchmark, say_row
from pylearner.cli import DONE, FAILED

_FULL = "nothing"
_TITLE = "The learner without each part"
_NOTE = (
    "Clauses, processor seconds and episodes are totals over domains and seeds. Plan cost is a share of the full "
    "learner's, on the problems that both solve. Lost and gained compare the domains learned."
)


def benchmark(options: argparse.Namespace, results: Results) -> int:
    suite = Suite(read_folders(options.folders, options.domains), options)
    done: dict[str, list[Result]] = {}
    rows: list[Row] = []
    table = []
    for part in dict.fromkeys([_FULL, *options.parts]):
        for result in suite.results(results.folder / f"without-{part}", [] if part == _FULL else [part]):
            done.setdefault(part, []).append(result)
            rows.append({"Without": part, **result.row()})
            say_row(rows[-1])
            results.save_rows("runs.csv", rows)
        table.append({"Without": part, **_compared(done[part], done[_FULL])})
        results.save_table(_TITLE, table, _NOTE)
    results.add_table(_TITLE, table, _NOTE)
    return FAILED if any(result.has_invalid_plan for each in done.values() for result in each) else DONE


def _compared(reduced: Sequence[Result], full: Sequence[Result]) -> Row:
    by_case = {(result.domain, result.seed): result for result in full}
    pairs = [(result, by_case[result.domain, result.seed]) for result in reduced]
    costs = [(cost, theirs.costs.get(name)) for ours, theirs in pairs for name, cost in ours.costs.items()]
    return {
        "Learned": f"{sum(result.learned for result in reduced)}/{len(reduced)}",
        "Clauses": sum(result.summary.get("clauses", 0) for result in reduced),
        "Learn s": sum(result.learning.processor_seconds for result in reduced),
        "Episodes": sum(result.summary.get("episodes", 0) for result in reduced),
        "Plan cost": cost_ratio(costs),
        "Policies changed": sum(ours.policy != theirs.policy for ours, theirs in pairs),
        "Lost": ", ".join(sorted({ours.domain for ours, theirs in pairs if theirs.learned > ours.learned})),
        "Gained": ", ".join(sorted({ours.domain for ours, theirs in pairs if ours.learned > theirs.learned})),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ablation", description=__doc__)
    add_suite_arguments(parser, max_seconds=20)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    sys.exit(run_benchmark("bench-ablation", parser, benchmark))
