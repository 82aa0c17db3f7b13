"""Time and peak memory of every feature; with --ipc, also solving time beside LAMA-first."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features import feature_rows
from benchmarks.lama import compare
from benchmarks.results import Results, Row, positive, run_benchmark, say_row
from benchmarks.scaling import act_rows, batch_rows, enlarged_rows, growth_rows
from benchmarks.track import add_track_arguments, read_track, run_folder
from benchmarks.workbench import Workbench
from pylearner import InputError
from pylearner.cli import DONE, FAILED

IPC_PARTS = ("enlarged", "lama")
PARTS = ("features", "act", "batches", "growth", *IPC_PARTS)


def benchmark(options: argparse.Namespace, results: Results) -> int:
    parts = options.only or [part for part in PARTS if options.ipc or part not in IPC_PARTS]
    needs_track = any(part in parts for part in IPC_PARTS)
    if needs_track and not options.ipc:
        raise InputError("this part needs the competition's domains: give IPC=path")
    domains = read_track(options.ipc, options.domains, ["medium", "hard"]) if needs_track else []
    for domain in domains if options.policies else []:
        if not (run := run_folder(options.policies, domain, options.seed)).with_suffix(".log").exists():
            raise InputError(f"{run}: `make bench-ipc` learned nothing here")
    passed = True
    blocks = 30 if options.quick else 2000
    with TemporaryDirectory() as scratch:
        bench = Workbench(Path(scratch), options.repeats, options.seed)
        tables: dict[str, tuple[str, Iterator[Row]]] = {
            "features": ("Features", feature_rows(bench, quick=options.quick)),
            "act": ("One step with act", act_rows(bench, [10] if options.quick else [10, 1000])),
            "batches": ("Batches of 10-block episodes", batch_rows(bench, 100 if options.quick else 5000)),
            "growth": (f"Whole-process solve, from {blocks:,} blocks", growth_rows(bench, blocks)),
            "enlarged": ("Whole-process solve, from the hardest size", enlarged_rows(bench, domains, options.policies)),
        }
        for title, rows in (table for part, table in tables.items() if part in parts):
            measured = []
            for row in rows:
                say_row(row)
                measured.append(row)
                passed &= row.get("Outcome", "ok") == "ok"
            results.add_table(title, measured)
    if "lama" in parts:
        passed &= compare(domains, options, results)
    return DONE if passed else FAILED


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, help="default: all")
    parser.add_argument("--repeats", type=positive, default=3, metavar="N", help="of each measurement (default: 3)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for learning and for inputs (default: 0)")
    parser.add_argument("--quick", action="store_true", help="small inputs only")
    add_track_arguments(parser, required=False)
    parser.add_argument("--sample", type=positive, metavar="N", help="at most N slow LAMA runs a domain")
    parser.add_argument("--policies", type=Path, metavar="DIR", help="use what `make bench-ipc` learned into DIR")
    sys.exit(run_benchmark("bench", parser, benchmark))
