"""Where a benchmark's results go: one new folder, with tables in Markdown and rows in CSV."""

from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from pylearner import InputError, PylearnerError
from pylearner.cli import BAD_INPUT, INTERRUPTED, say
from pylearner.files import csv_text, write_text

Row: TypeAlias = Mapping[str, Any]


class Results:
    """Each table is printed and saved as soon as it is added, so a benchmark that is stopped keeps what it has."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder}: this is not an empty folder; choose another")
        self.folder = folder.absolute()
        self._sections = {"": f"{_machine()}\n\nOptions: `{' '.join(sys.argv[1:]) or 'none'}`\n"}

    def add_table(self, title: str, rows: Sequence[Row], note: str = "") -> None:
        self.save_table(title, rows, note)
        print(self._sections[title], flush=True)

    def save_table(self, title: str, rows: Sequence[Row], note: str = "") -> None:
        """Save a table that may still grow, in place of the one with this title."""
        header = [list(rows[0]), ["---"] * len(rows[0])] if rows else []
        lines = [f"| {' | '.join(map(_cell, cells))} |\n" for cells in [*header, *(row.values() for row in rows)]]
        self._sections[title] = f"## {title}\n\n{''.join(lines)}" + (f"\n{note}\n" if note else "")
        write_text(self.folder / "results.md", "\n".join(self._sections.values()))

    def save_rows(self, name: str, rows: Sequence[Row]) -> None:
        write_text(self.folder / name, csv_text(rows))


def run_benchmark(
    name: str, parser: argparse.ArgumentParser, benchmark: Callable[[argparse.Namespace, Results], int]
) -> int:
    """Parse the command line, run `benchmark`, and give the status to exit with."""
    default = Path("runs", f"{name}-{time.strftime('%Y%m%d-%H%M%S')}")
    parser.add_argument("--out", type=Path, default=default, metavar="DIR", help=f"default: runs/{name}-DATE-TIME")
    options = parser.parse_args()
    try:
        status = benchmark(options, Results(options.out))
    except PylearnerError as error:
        say(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    say(f"Saved in {options.out}")
    return status


def positive(text: str) -> int:
    """The type of an option that counts."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def largest(values: Iterable[float | None]) -> float | None:
    return max((value for value in values if value is not None), default=None)


def say_row(row: Row) -> None:
    """Show a row as progress, before its table is complete."""
    say("; ".join(f"{name}: {_cell(value)}" for name, value in row.items() if value is not None))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.2f}" if value < 10 else f"{value:,.1f}" if value < 1000 else f"{value:,.0f}"
    return "" if value is None else str(value).replace("|", "\\|")


def _machine() -> str:
    prolog = subprocess.run(["swipl", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}, Python {platform.python_version()}, {prolog}"
