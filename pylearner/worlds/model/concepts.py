"""Yes-or-no questions about a state: whether it has won, has lost, or offers an action."""

from __future__ import annotations

from pylearner.worlds.model.covering import Table, cost_of, cover
from pylearner.worlds.model.language import PLAIN, Conditions, Extras, extras_of, holds
from pylearner.worlds.model.views import Viewer
from pylearner.worlds.states import Fact, State

_SHORT = 5.5
"""Rules that cost no more than this are kept without trying a wider language."""


class Concept:
    """Rules that match the examples marked yes and none of the others, in the narrowest language that does it well."""

    def __init__(self, viewer: Viewer, languages: list[Extras]) -> None:
        self.rules: list[Conditions] = []
        self.consistent = True
        """False once no rules fit the examples."""
        self._viewer = viewer
        self._extras = PLAIN
        self._tables = {extras: Table() for extras in languages}
        self._examples: dict[tuple[State, Fact, bool], None] = {}

    def __len__(self) -> int:
        return len(self._examples)

    def holds(self, state: State, arguments: Fact = ()) -> bool:
        if not self.rules:
            return False
        mask = self._viewer.view(state, arguments, self._extras).mask
        return any(holds(rule, mask) for rule in self.rules)

    def add(self, state: State, arguments: Fact, answer: bool) -> None:
        self._examples[state, arguments, answer] = None

    def fit(self) -> None:
        good = sum(answer << row for row, (_, _, answer) in enumerate(self._examples))
        best: list[Conditions] | None = None if good else []
        for extras, table in self._tables.items() if good else ():
            for state, arguments, _ in list(self._examples)[len(table.views) :]:
                table.add(self._viewer.view(state, arguments, extras))
            rules = cover(table, good, table.everything & ~good)
            if rules is not None and (best is None or cost_of(rules) < cost_of(best)):
                best = [self._completed(table, rule, good & table.matching(rule)) for rule in rules]
            if best is not None and cost_of(best) <= _SHORT:
                break
        self.consistent = best is not None
        self.rules = best or []
        self._extras = extras_of(literal for rule in self.rules for literal in rule)

    def _completed(self, table: Table, rule: Conditions, rows: int) -> Conditions:
        return rule
