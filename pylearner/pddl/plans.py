"""Plans in the competition's format: one `(action argument ...)` a line."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pylearner.errors import InputError
from pylearner.pddl.source import quoted, without_comments
from pylearner.terms import Term, atom, compound

# Some planners put a start time before the action, and a duration after it.
_STEP = re.compile(r"(?:[\d.]+\s*:\s*)?\(([^()]*)\)(?:\s*\[[^\[\]]*\])?")


def read_plan(text: str, source: str) -> list[tuple[int, Term]]:
    """Each action in `text`, with its line number. `source` is the file's name, for messages."""
    plan = []
    for number, line in enumerate(map(str.strip, without_comments(text).split("\n")), start=1):
        if not line:
            continue
        step = _STEP.fullmatch(line)
        words = step[1].lower().split() if step else []
        if not words:
            raise InputError(f"{source}:{number}: expected one (ACTION ARGUMENT ...), not {quoted(line)}")
        plan.append((number, compound(words[0], map(atom, words[1:]))))
    return plan


def format_action(name: str, arguments: Sequence[str]) -> str:
    """One line of a plan, such as `(stack a b)`."""
    return f"({' '.join([name, *arguments])})"
