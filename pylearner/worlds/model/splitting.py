"""Where a probability or a cost depends on the state. Rows are split only where luck is no explanation."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping

from pylearner.worlds.model.covering import Table
from pylearner.worlds.model.language import Conditions, in_full

Misfit = Callable[[int], float]
"""How badly one figure fits these rows, as a negative log-likelihood."""

_MOST_CONDITIONS = 6


def split(table: Table, rows: int, given: Conditions, misfit: Misfit, depth: int = 0) -> list[tuple[Conditions, int]]:
    """Conditions that divide the rows between them, each with its rows."""
    whole = misfit(rows)
    best, best_gain = None, 0.0
    for candidate in table.candidates(rows, given) if whole and depth < _MOST_CONDITIONS else ():
        if candidate.literal.positive:
            parts = misfit(candidate.rows), misfit(rows & ~candidate.rows)
            # Worlds often rule a thing out altogether, so a part with no exceptions needs less evidence.
            price = 3 * candidate.cost + (5 if all(parts) else 1)
            if whole - sum(parts) - price > best_gain:
                best, best_gain = candidate, whole - sum(parts) - price
    if best is None:
        return [(given, rows)]
    sides = ((best.literal, best.rows), (best.literal.negated(), rows & ~best.rows))
    return [leaf for side, part in sides for leaf in split(table, part, in_full((*given, side)), misfit, depth + 1)]


def share_misfit(hits: int) -> Misfit:
    """For the chance that a row is one of `hits`."""

    def misfit(rows: int) -> float:
        counts = (rows & hits).bit_count(), (rows & ~hits).bit_count()
        return -sum(count * math.log(count / sum(counts)) for count in counts if count)

    return misfit


def mean(values: Mapping[float, int], rows: int) -> float:
    """`values` has the rows of each value."""
    return sum(value * (rows & part).bit_count() for value, part in values.items()) / rows.bit_count()


def mean_misfit(values: Mapping[float, int], rows: int) -> Misfit:
    """For the mean of a value, on a scale at which noise among all `rows` gains a split little."""

    def squares(part: int) -> float:
        counts = [(value, count) for value, having in values.items() if (count := (part & having).bit_count())]
        centre = mean(values, part)
        return sum(count * (value - centre) ** 2 for value, count in counts) if len(counts) > 1 else 0

    variance = squares(rows) / max(rows.bit_count(), 40)
    return lambda part: squares(part) / (2 * variance) if variance else 0
