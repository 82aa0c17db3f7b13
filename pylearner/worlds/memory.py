"""Telling chance from a state that the facts do not show. Chance has no memory."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pylearner.worlds.simulator import Step
from pylearner.worlds.states import Change, Fact, State, fact_text


def hidden_state(steps: Sequence[Step]) -> str | None:
    """A message, where what an action does in one state depends on the step before. It is Pearson's test."""
    tables: defaultdict[tuple[State, Fact], Counter[tuple[object, Change]]] = defaultdict(Counter)
    for earlier, step in pairwise(steps):
        last = (earlier.action, earlier.change) if earlier.after is step.before else None
        tables[step.before.state, step.action][last, step.change] += 1
    tests = {key: _dependence(table) for key, table in tables.items()}
    for name in sorted({action[0] for _, action in tests}):
        own = {key: test for key, test in tests.items() if key[1][0] == name}
        statistic, freedom = map(sum, zip(*own.values(), strict=True))
        if statistic > 1.5 * freedom + 6 * math.sqrt(2 * freedom) + 10:
            key = max(own, key=lambda key: own[key][0] - own[key][1])
            first, second, *_ = dict.fromkeys(change for _, change in tables[key])
            return (
                f"the facts do not determine what {fact_text(key[1])} does: from one state it sometimes {first}, and "
                f"sometimes {second}. That depends on earlier steps, so it is not chance; add a fact for what is hidden"
            )
    return None


def _dependence(table: Counter[tuple[object, Change]]) -> tuple[float, float]:
    """The chi-squared statistic, and its degrees of freedom."""
    rows: Counter[object] = Counter()
    columns: Counter[Change] = Counter()
    for (row, column), count in table.items():
        rows[row] += count
        columns[column] += count
    share = sum(count**2 / (rows[row] * columns[column]) for (row, column), count in table.items())
    return (table.total() - 1) * (share - 1), (len(rows) - 1) * (len(columns) - 1)
