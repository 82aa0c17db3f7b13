"""Finds where a parenthesis is missing or one too many, from the first word that cannot stand where it does."""

from __future__ import annotations

import re
from typing import NamedTuple

_TOKEN = r"\(\s*([^\s()]*)|\)|[^\s()]+"
_FIELDS = (":parameters", ":precondition", ":effect")
# What may have parentheses inside it, apart from sections. A fact may not.
_NESTING = (
    r"|\?.*|:.*|define|and|or|not|imply|forall|exists|when|oneof|probabilistic|preference"
    r"|assign|increase|decrease|scale-up|scale-down|[-+*/<>=]+"
)
_UNCLOSED = "this '(' is never closed"


class _Open(NamedTuple):
    offset: int
    head: str


def misplaced_bracket(code: str) -> tuple[int, str]:
    """The offset and the cause, for `code` that is unbalanced or goes on after its definition."""
    missing = code.count("(") > code.count(")")
    opened: list[_Open] = []
    closed_at: dict[int, int] = {}
    for token in re.finditer(_TOKEN, code.lower()):
        word, head, depth = token[0], token[1], len(opened)
        if missing and opened and _is_too_deep(opened, word, head):
            still_open = f"({opened[-1].head} ...) is still open at {word if head is None else f'({head}'}"
            return opened[-1].offset, f"{_UNCLOSED}: {still_open}"
        if closed_at and not opened and head != "define":
            return closed_at.get(0, 0), f"the definition ends here, but {word[:80]!r} follows: is a ')' too many?"
        if not missing and depth == 1 and 1 in closed_at and word != ")" and not (head or "").startswith(":"):
            return closed_at[1], f"the section ends here, but {word[:80]!r} follows: is a ')' too many?"
        if head is not None:
            opened.append(_Open(token.start(), head))
            closed_at.pop(depth + 1, None)
        elif word == ")" and opened:
            opened.pop()
            closed_at[depth - 1] = token.start()
    return (opened[-1].offset, _UNCLOSED) if opened else (0, "the parentheses do not match")


def _is_too_deep(opened: list[_Open], word: str, head: str | None) -> bool:
    if head is None:
        return word in _FIELDS and len(opened) > 2
    if head == "define" or head.startswith(":"):
        return len(opened) > (head != "define")
    return head != "either" and not re.fullmatch(_NESTING, opened[-1].head)
