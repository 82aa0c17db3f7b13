"""A table of examples and features as bit masks, and the beam search for conditions over it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from pylearner.learning import settings


@dataclass(frozen=True)
class Conditions:
    """Features, each wanted or negated, and the rows in which all are as wanted."""

    features: tuple[tuple[str, bool], ...]
    cost: float
    rows: int


class Table:
    """Each example has a bit for each of its rows, and above them one that stands for the example."""

    def __init__(self, answer: dict[str, Any]) -> None:
        self.good = self.bad = self.unknown = self._tops = 0
        self._top_of: dict[int, int] = {}
        bit = 1
        for example, labels in answer["rows"]:
            for label in labels:
                setattr(self, label, getattr(self, label) | bit)
                bit <<= 1
            self._top_of[example] = bit
            self._tops |= bit
            bit <<= 1
        self.rows = self.good | self.bad | self.unknown
        self._columns = []
        for feature, cost, digits in answer["columns"]:
            mask = int(digits, 16)
            if mask != self.rows:
                self._columns.append(Conditions(((feature, True),), cost, mask))
                self._columns.append(Conditions(((feature, False),), cost + 0.1, self.rows & ~mask))

    def examples(self, rows: int) -> int:
        """The examples with any of these rows: adding all rows carries into an example's bit where it has one."""
        return (rows + self.rows) & self._tops

    def bits(self, examples: Iterable[int]) -> int:
        return sum(self._top_of.get(example, 0) for example in set(examples))

    def listed(self, bits: int) -> set[int]:
        return {example for example, top in self._top_of.items() if top & bits}

    def search(self, worth: Callable[[Conditions], float], promise: Callable[[Conditions], float]) -> list[Conditions]:
        """Conditions from the most worth down. The beam goes on from those with the most promise."""
        beam = [Conditions((), 0.0, self.rows)]
        found = {self.rows: beam[0]}
        for _ in range(settings.MOST_NEW_CONDITIONS):
            longer: dict[int, Conditions] = {}
            for known in beam:
                for column in self._columns:
                    rows, cost = known.rows & column.rows, known.cost + column.cost
                    if rows & self.good and (rows not in found or cost < found[rows].cost):
                        found[rows] = longer[rows] = Conditions(known.features + column.features, cost, rows)
            beam = nlargest(settings.BEAM_WIDTH, (c for c in longer.values() if c.rows & ~self.good), key=promise)
        return sorted(found.values(), key=worth, reverse=True)
