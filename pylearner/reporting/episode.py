"""One episode of the finished policy, as frames to step through."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, filterfalse
from typing import Any

from pylearner.policy import Policy
from pylearner.problem import CheckedProblem

_MOST_STEPS = 200
_MOST_FACTS_IN_ALL = 8000
_MOST_CELLS = 200


@dataclass(frozen=True)
class Frame:
    """A state, how it differs from the one before, and what the policy does in it."""

    columns: list[list[str]] | None
    """The domain's picture, each column from the bottom up."""
    added: list[str]
    removed: list[str]
    kept: list[str]
    goals: list[tuple[str, bool]]
    step: dict[str, Any] | None
    """The action, its objects, and the chain of rules behind it. The last frame has none."""


@dataclass(frozen=True)
class Replay:
    problem: CheckedProblem
    frames: list[Frame]
    outcome: str
    constraint: str | None
    background: list[str]
    """The facts that no action changes."""
    hues: dict[str, int]
    """A colour for each cell of the pictures."""
    height: int
    """The tallest column in any frame."""


def replay(policy: Policy, problem: CheckedProblem) -> Replay:
    policy.plan_lengths([problem])  # refuses a policy whose predicates do not fit this problem
    # Each frame repeats the state, so a large problem gets fewer.
    steps = max(10, min(_MOST_STEPS, _MOST_FACTS_IN_ALL // (1 + len(problem.init) + len(problem.goal))))
    answer = policy.call("showing", "replay", problem.term, steps)
    states = answer["states"]
    pictures = [state["columns"] for state in states]
    drawn = all(picture is not None and sum(map(len, picture)) <= _MOST_CELLS for picture in pictures)
    frames = []
    for state, earlier, columns, step in zip(
        states,
        [states[0], *states],
        _steadied(pictures) if drawn else [None] * len(states),
        [*answer["steps"], None],
        strict=False,
    ):
        now, before = set(state["facts"]), set(earlier["facts"])
        goals = list(zip(problem.goal, state["met"], strict=True))
        frames.append(Frame(columns, sorted(now - before), sorted(before - now), sorted(now & before), goals, step))
    every_column = [column for frame in frames for column in frame.columns or ()]
    cells = sorted({cell for column in every_column for cell in column})
    return Replay(
        problem,
        frames,
        answer["outcome"],
        answer["constraint"],
        background=sorted(set(problem.init) - set(states[0]["facts"])),
        hues={cell: (210 + 137 * place) % 360 for place, cell in enumerate(cells)},
        height=max(map(len, every_column), default=0),
    )


def _steadied(pictures: list[list[list[str]]]) -> Sequence[list[list[str]]]:
    """Where columns come and go, keep each one in its place for as long as its bottom cell stays."""
    if len(set(map(len, pictures))) == 1 or not all(map(_bottoms_differ, pictures)):
        return pictures
    places: dict[str, int] = {}
    placed = []
    for picture in pictures:
        free = filterfalse(set(places.values()).__contains__, count())
        places = {bottom: places[bottom] if bottom in places else next(free) for bottom, *_ in picture}
        placed.append({places[column[0]]: column for column in picture})
    width = 1 + max(place for columns in placed for place in columns)
    return [[columns.get(place, []) for place in range(width)] for columns in placed]


def _bottoms_differ(picture: list[list[str]]) -> bool:
    return len({column[0] for column in picture if column}) == len(picture)
