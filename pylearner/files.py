"""Reading users' files, and writing ours whole or not at all."""

from __future__ import annotations

import csv
import io
import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from pylearner.errors import InputError

FilePath: TypeAlias = "str | os.PathLike[str]"

MAX_FILE_BYTES = 32 << 20


def read_text(path: FilePath) -> str:
    """The text of a file. Bytes that are not UTF-8 do no harm in comments, and readers refuse them elsewhere."""
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read the file: {error.strerror}") from None
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{path}:{line}: a NUL character: the file is not UTF-8 text; save it as UTF-8")
    return text


def write_text(path: FilePath, text: str) -> None:
    """Replace a file in one step, so that a kill or a full disk never leaves half of it."""
    target = Path(path)
    partial = target.parent / f".partial-{os.urandom(8).hex()}"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write the file: a folder or a device has this name")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}") from None


def write_together(target: Path, files: dict[str, str]) -> None:
    """Write all of a run's files beside their places first, so that a full disk leaves no part of it."""
    try:
        target.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".partial-", dir=target))
        try:
            for name, text in files.items():
                write_text(staging / name, text)
            for name in dict.fromkeys(Path(name).parts[0] for name in files):
                (staging / name).replace(target / name)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    except (OSError, InputError) as error:
        cause = error if isinstance(error, OSError) else error.__context__
        raise InputError(f"{target}: cannot write the run: {getattr(cause, 'strerror', error)}") from None


def csv_text(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> str:
    """Rows that have the same columns, under a header. Give `columns` where there may be no rows."""
    text = io.StringIO()
    lines = [*([columns] if columns else rows[:1]), *(row.values() for row in rows)]
    csv.writer(text).writerows(map(_spreadsheet_safe, line) for line in lines)
    return text.getvalue()


def csv_rows(text: str) -> list[dict[str, str]]:
    """The rows that `csv_text` was given, with every cell as text."""
    rows = csv.DictReader(io.StringIO(text), restval="")
    return [{column: str(cell).removeprefix("'") for column, cell in row.items()} for row in rows]


def _spreadsheet_safe(cell: Any) -> Any:
    """Keep a spreadsheet from running a user's name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r", "'")) else cell
