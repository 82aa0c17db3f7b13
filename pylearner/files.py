"""Reading users' files, and writing ours whole or not at all."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TypeAlias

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
        raise InputError(f"{path}:1: the file is not UTF-8 text; save it as UTF-8")
    return text


def write_text(path: FilePath, text: str) -> None:
    """Replace a file in one step, so that a kill or a full disk never leaves half of it."""
    target = Path(path)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("w", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}") from None
