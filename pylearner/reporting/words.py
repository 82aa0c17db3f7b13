"""Numbers and messages, as the page words them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PurePath


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def amount(number: float) -> str:
    """A cost or a return, to as many places as it needs of three."""
    return f"{round(number, 3) + 0:,.3f}".rstrip("0").removesuffix(".").replace("-", "\N{MINUS SIGN}")


def estimate(number: float) -> str:
    """A mean, whose last places would only be noise."""
    return amount(round(number, 1 if abs(number) >= 10 else 2 if abs(number) >= 1 else 3))


def percent(share: float) -> str:
    """To three figures, but never rounding what is unsure up to 100%."""
    return f"{min(100 * share, 99.9) if share < 1 else 100:.3g}%"


def folder_remover(files: Iterable[str]) -> Callable[[str], str]:
    """A function that leaves only the file's name of each absolute path in a message, since reports are passed on.

    The folders of `files` are known whole, even where they have spaces.
    """
    folders = {str(path.parent) for path in map(PurePath, set(files)) if path.is_absolute()}
    known = "".join(f"{re.escape(folder)}|" for folder in sorted(folders, key=len, reverse=True))
    return partial(re.compile(rf"(?<![^\s'\"`(])(?:{known}/[^\s/]+)/(?:[^\s/]+/)*").sub, "")
