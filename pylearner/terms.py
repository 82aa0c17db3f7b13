"""Python values as Prolog text. Nothing else builds text for Prolog to read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

_PLAIN_ATOM = re.compile(r"[a-z][a-zA-Z0-9_]*")
_NAME = r"[a-z][a-zA-Z0-9_]{0,200}"
_ARGUMENT = rf"(?:{_NAME}|-?[0-9]{{1,18}})"
_PLAIN_FACT = re.compile(rf"{_NAME}(?:\({_ARGUMENT}(?:, ?{_ARGUMENT}){{0,20}}\))?")
_NEEDS_ESCAPE = re.compile(r"""[\\'"\x00-\x1f\x7f]""")


class Term(str):
    """Text that is already one well-formed Prolog term, so it crosses the bridge unquoted."""

    __slots__ = ()


Value: TypeAlias = "str | int | bool | Sequence[Value] | None"


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"\\x{ord(found.group()):x}\\", text)


@lru_cache(maxsize=1 << 14)
def atom(name: str) -> Term:
    """The atom called `name`, quoted where Prolog needs it."""
    return Term(name if _PLAIN_ATOM.fullmatch(name) else f"'{_escaped(name)}'")


def compound(name: str, arguments: Iterable[str]) -> Term:
    """`name` applied to `arguments`, each of which is already Prolog text."""
    inner = ", ".join(arguments)
    return Term(f"{atom(name)}({inner})") if inner else atom(name)


def is_plain_fact(text: str) -> bool:
    """Whether `text` is a name applied to names and whole numbers, which can only be read as that one fact."""
    return _PLAIN_FACT.fullmatch(text) is not None


def encode(value: Value) -> str:
    """`value` as Prolog text: a Term as it is, other text as a string, a sequence as a list."""
    if isinstance(value, Term):
        return f"({value})"
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if value is None:
        return "none"
    if isinstance(value, int):
        return str(value).lower()
    return f"[{','.join(map(encode, value))}]"
