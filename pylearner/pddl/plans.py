"""Plans, as VAL reads them and as the common planners print them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pylearner.errors import InputError
from pylearner.pddl.source import quoted, without_comments
from pylearner.terms import Term, atom, compound

# These are compiled only when used, since `solve` loads this file but reads no plan.
# The whole output of FF, Fast Downward, ENHSP or Madagascar has the plan between two such lines.
_BEFORE = r"(?:found legal plan as follows|actual search time:|found plan:|plan found:).*"
_AFTER = r"(?m)^(?:\[.*\])?[ \t]*(?:time spent:|plan[ -](?:cost|length):|\d+ actions in the plan)"
_TIME = r"(?:step\s*)?(\d+\.?\d*|\.\d+)\s*:\s*"
_WORDS = r"[^\s()\[\],][^()\[\],\n]*"
_FORMS = [
    r"\(\s*([^\s(),][^()]*)\)(?:\s*\[[^\[\]\n]*\]?)?",  # (stack a b) [1.0], which a ; may cut short
    rf"(?m)({_WORDS}) \([\d.]*\)(?=[ \t]*$)",  # stack a b (1)
]
_FORMS_AFTER_A_TIME = [
    r"([^\s()]+\([^()]*\))",  # step 0: stack(a,b)
    rf"(?m)({_WORDS})$",  # step 0: stack a b
]


def read_plan(text: str, source: str) -> list[tuple[int, Term]]:
    """Each action in `text`, with its line number, in the order of their times where they all have one."""
    steps = list(_steps(_plan_part(without_comments(text).lower()), source))
    if all(time is not None for time, _, _ in steps):
        steps.sort(key=lambda step: step[0] or 0)
    # FF ends with an action of its own where the goal is not a plain conjunction.
    if steps and steps[-1][2] == ["reach-goal"] and steps[-1][0] is not None:
        steps.pop()
    return [(line, compound(name, map(atom, arguments))) for _, line, (name, *arguments) in steps]


def _plan_part(code: str) -> str:
    """`code` with the same lines, but blank where they are a planner's log."""
    start = max((found.end() for found in re.finditer(_BEFORE, code)), default=0)
    end = re.compile(_AFTER).search(code, start)
    return "\n" * code.count("\n", 0, start) + code[start : end.start() if end else None]


def _steps(code: str, source: str) -> Iterator[tuple[float | None, int, list[str]]]:
    time: float | None = None
    line, counted, offset = 1, 0, 0
    while found := re.compile(r"\S").search(code, offset):
        offset = found.start()
        if newlines := code.count("\n", counted, offset):
            line, time = line + newlines, None
        counted = offset
        if label := re.compile(_TIME).match(code, offset):
            time, offset = float(label[1]), label.end()
        forms = _FORMS if time is None else _FORMS + _FORMS_AFTER_A_TIME
        step = next(filter(None, (re.compile(form).match(code, offset) for form in forms)), None)
        if step is None:
            shown = quoted(code.split("\n")[line - 1].strip())
            raise InputError(f"{source}:{line}: expected (ACTION ARGUMENT ...), not {shown}")
        yield time, line, re.findall(r"[^\s(),]+", step[1])
        offset = step.end()


def format_action(name: str, arguments: Sequence[str]) -> str:
    """One line of a plan, such as `(stack a b)`."""
    return f"({' '.join([name, *arguments])})"
