"""The domain's pictures of an episode's states."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, filterfalse
from typing import TypeAlias

from pylearner.domain import BUNDLED_FOLDER, Domain
from pylearner.terms import Term

Picture: TypeAlias = "list[list[str]]"
"""Columns, each from the bottom up."""

_MOST_CELLS = 200


@dataclass(frozen=True)
class Pictures:
    frames: Sequence[Picture]
    names: list[str]
    """What to write under each column."""
    caption: str
    hues: dict[str, int]
    """A colour for each cell."""
    height: int
    """The tallest column in any frame."""


def pictures(domain: Domain, states: Sequence[Sequence[str]]) -> Pictures | None:
    """A picture of each state, or None where the domain draws none, or one too large to take in."""
    answer = _best_drawn(domain).call("showing", "pictures", [list(map(Term, facts)) for facts in states])
    frames = answer["frames"]
    if any(picture is None or sum(map(len, picture)) > _MOST_CELLS for picture in frames):
        return None
    columns = [column for picture in frames for column in picture]
    cells = sorted({cell for column in columns for cell in column})
    return Pictures(
        frames if answer["names"] else _steadied(frames),
        answer["names"],
        answer["caption"],
        hues={cell: (210 + 137 * place) % 360 for place, cell in enumerate(cells)},
        height=max(map(len, columns), default=0),
    )


def _best_drawn(domain: Domain) -> Domain:
    """A run keeps its own copy of a bundled domain, whose picture may since have been mended and given a legend."""
    if domain.name not in {path.stem for path in BUNDLED_FOLDER.glob("*.pl")}:
        return domain
    bundled = Domain.load(domain.name)
    own, latest = (each.call("showing", "outline") for each in (domain, bundled))
    return bundled if own["actions"] == latest["actions"] and latest["legend"] and not own["legend"] else domain


def _steadied(frames: list[Picture]) -> Sequence[Picture]:
    """Where columns come and go, keep each one in its place for as long as its bottom cell stays."""
    if len(set(map(len, frames))) == 1 or not all(map(_bottoms_differ, frames)):
        return frames
    places: dict[str, int] = {}
    placed = []
    for picture in frames:
        free = filterfalse(set(places.values()).__contains__, count())
        places = {bottom: places[bottom] if bottom in places else next(free) for bottom, *_ in picture}
        placed.append({places[column[0]]: column for column in picture})
    width = 1 + max(place for columns in placed for place in columns)
    return [[columns.get(place, []) for place in range(width)] for columns in placed]


def _bottoms_differ(picture: Picture) -> bool:
    return len({column[0] for column in picture if column}) == len(picture)
