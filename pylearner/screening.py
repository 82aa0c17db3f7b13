"""Text that Prolog's reader must not be given. The reader applies the finer limits itself."""

from __future__ import annotations

import re
from itertools import accumulate

from pylearner.errors import InputError

_LONGEST_WORD = 50_000
_DEEPEST = 2_000
_LONG_WORD = re.compile(rf"\w{{{_LONGEST_WORD}}}|[\d_\s]{{{_LONGEST_WORD}}}")
_CHARACTER_CODE = r"(?<=(?<!\w)0)'(?:\\.|''|.)"
_QUOTED = r"""(?P<quote>['"`])(?:\\x?[0-9a-fA-F]+\\|\\.|.)*?(?:(?P=quote)|\Z)"""
_INERT = re.compile(rf"(?=[%/'\"`])(?:%[^\n]*|/\*.*?(?:\*/|\Z)|{_CHARACTER_CODE}|{_QUOTED})", re.DOTALL)
_DEPTH_CHANGE = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1, "\n": 0}


def screen(text: str, name: str) -> None:
    """Refuse a number that would take the reader ages, and brackets so deep that they would crash it."""
    for start in range(0, len(text), _LONGEST_WORD):
        if _LONG_WORD.match(text, start):
            line = text.count("\n", 0, start) + 1
            raise InputError(f"{name}:{line}: a name, number or gap is longer than {_LONGEST_WORD:,} characters")
    if len(text) > _DEEPEST:
        code = _INERT.sub(lambda inert: "\n" * inert.group().count("\n"), text)
        marks = re.findall(r"[][(){}\n]", code)
        for place, depth in enumerate(accumulate(map(_DEPTH_CHANGE.__getitem__, marks))):
            if depth > _DEEPEST:
                line = marks[:place].count("\n") + 1
                raise InputError(f"{name}:{line}: terms are nested more than 200 deep")
