"""Conditions from examples. Sets of examples are bit masks over the rows of a table."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pylearner.worlds.model.language import Conditions, Literal, Pattern, in_full, looked_up
from pylearner.worlds.model.views import View

RULE_COST = 1.0
_MOST_BRANCHES = 3000
_FIRST_CONDITIONS = 6
_MOST_RULES = 12


def rows_in(rows: int) -> Iterator[int]:
    while rows:
        yield (rows & -rows).bit_length() - 1
        rows &= rows - 1


class Candidate(NamedTuple):
    cost: float
    rows: int
    literal: Literal


class Table:
    """Examples as rows, and for each pattern the rows in which it holds."""

    def __init__(self) -> None:
        self.views: list[View] = []
        self.columns: defaultdict[Pattern, int] = defaultdict(int)

    def add(self, view: View) -> None:
        row = 1 << len(self.views)
        self.views.append(view)
        for pattern in view.patterns:
            self.columns[pattern] |= row

    @property
    def everything(self) -> int:
        return (1 << len(self.views)) - 1

    def matching(self, conditions: Iterable[Literal]) -> int:
        rows = self.everything
        for pattern, positive in conditions:
            column = self.columns.get(pattern, 0)
            rows &= column if positive else ~column
        return rows

    def shared(self, rows: int) -> list[Pattern]:
        """The patterns that hold in all these rows: their anti-unification."""
        return [pattern for pattern, column in self.columns.items() if column & rows == rows]

    def candidates(self, rows: int, given: Conditions) -> list[Candidate]:
        """The cheapest literal for each way of dividing the rows, cheapest first."""
        known = looked_up(given)
        best: dict[int, Candidate] = {}
        for pattern, column in self.columns.items():
            if 0 != column & rows != rows:
                for literal, part in (
                    (Literal(pattern, True), rows & column),
                    (Literal(pattern, False), rows & ~column),
                ):
                    cost = _cost(literal, known)
                    if part not in best or cost < best[part].cost:
                        best[part] = Candidate(cost, part, literal)
        return sorted(best.values(), key=lambda candidate: candidate.cost)


def _cost(literal: Literal, known: frozenset[Pattern]) -> float:
    """A negation says less than a fact does, and the negation of several facts says less still."""
    pattern, positive = literal
    return pattern.cost(known) + (0 if positive else 0.1 if len(pattern.links - known) <= 1 else 0.6)


def cost_of(rules: Iterable[Conditions], given: Conditions = ()) -> float:
    total = 0.0
    for rule in rules:
        known = looked_up(given)
        total += RULE_COST
        for literal in sorted(in_full(rule), key=lambda literal: not literal.positive):
            total += _cost(literal, known)
            known |= looked_up([literal])
    return total


def cover(table: Table, good: int, bad: int, given: Conditions = ()) -> list[Conditions] | None:
    """Few and cheap rules, each with `given`, that between them match every good row and no bad one."""
    bad &= table.matching(given)
    candidates = table.candidates(good | bad, given)

    def rules(left: int, most: int) -> list[Conditions] | None:
        """One rule for all the rows that are left, or one for the best part and more for the rest."""
        if not left:
            return []
        whole = _reduced(candidates, left, bad)
        options = [] if whole is None else [[whole]]
        if most > 1 and (whole is None or cost_of([whole], given) > 2 * (RULE_COST + 1)):
            part = _best_part(candidates, left, bad)
            first = _reduced(candidates, part, bad) if part else None
            if first is not None and (rest := rules(left & ~table.matching(first), most - 1)) is not None:
                options.append([first, *rest])
        return min(options, key=lambda option: cost_of(option, given), default=None)

    found = rules(good, _MOST_RULES)
    return None if found is None else [in_full((*given, *rule)) for rule in found]


def _reduced(candidates: list[Candidate], good: int, bad: int) -> Conditions | None:
    """The cheapest part of what the good rows share that still excludes every bad row, by branch and bound."""
    shared = [candidate for candidate in candidates if candidate.rows & good == good]
    left = bad
    for candidate in shared:
        left &= candidate.rows
    if left:
        return None
    best: list[Candidate] = []
    left = bad
    while left:
        best.append(max(shared, key=lambda candidate: (left & ~candidate.rows).bit_count() / (candidate.cost + 0.01)))
        left &= best[-1].rows
    bound = sum(candidate.cost for candidate in best)
    stack: list[tuple[float, int, list[Candidate]]] = [(0.0, bad, [])]
    for _ in range(_MOST_BRANCHES):
        if not stack:
            break
        cost, left, chosen = stack.pop()
        if cost >= bound - 1e-9:
            continue
        if not left:
            bound, best = cost, chosen
        row = left & -left
        useful = [candidate for candidate in shared if row & ~candidate.rows and cost + candidate.cost < bound]
        stack += [(cost + more.cost, left & more.rows, [*chosen, more]) for more in reversed(useful)]
    return tuple(candidate.literal for candidate in best)


def _best_part(candidates: list[Candidate], good: int, bad: int) -> int:
    """The good rows of the rule that covers most of them for its cost, of several grown as FOIL grows one."""

    def ranked(good: int, bad: int) -> list[Candidate]:
        before = math.log(good.bit_count() / (good | bad).bit_count())

        def gain(candidate: Candidate) -> float:
            kept = (good & candidate.rows).bit_count()
            after = math.log(kept / (kept + (bad & candidate.rows).bit_count()))
            return kept * (after - before) / (candidate.cost + 0.01)

        useful = (candidate for candidate in candidates if good & candidate.rows and bad & ~candidate.rows)
        return sorted(useful, key=gain, reverse=True)

    best, best_worth = 0, 0.0
    for first in ranked(good, bad)[:_FIRST_CONDITIONS]:
        kept, left, cost = good & first.rows, bad & first.rows, RULE_COST + first.cost
        while left and (further := ranked(kept, left)):
            kept, left, cost = kept & further[0].rows, left & further[0].rows, cost + further[0].cost
        if not left and kept != good and kept.bit_count() / cost > best_worth:
            best, best_worth = kept, kept.bit_count() / cost
    return best
