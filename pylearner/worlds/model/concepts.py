"""Yes-or-no questions about a state: whether it has won, has lost, or offers an action."""

from __future__ import annotations

from collections import Counter

from pylearner.worlds.model.cases import Case
from pylearner.worlds.model.covering import Table, cost_of, cover
from pylearner.worlds.model.language import PLAIN, QUANTIFIERS, Conditions, Extras, extras_of, holds
from pylearner.worlds.model.novelty import Novelty
from pylearner.worlds.model.views import Viewer
from pylearner.worlds.states import Fact, State

_SHORT = 5.5
"""Rules that cost no more than this are kept without trying a wider language."""
_CONFIRMATIONS = 4
"""How often a rule for the end of an episode is put to the test."""


class Concept:
    """Rules that match the examples marked yes and none of the others, in the narrowest language that does it well."""

    def __init__(self, viewer: Viewer, languages: list[Extras]) -> None:
        self.rules: list[Conditions] = []
        self.consistent = True
        """False once no rules fit the examples."""
        self._viewer = viewer
        self._extras = PLAIN
        self._tables = {extras: Table() for extras in languages}
        self._examples: Counter[tuple[State, Fact, bool]] = Counter()

    def holds(self, state: State, arguments: Fact = ()) -> bool:
        if not self.rules:
            return False
        mask = self._mask(state, arguments)
        return any(holds(rule, mask) for rule in self.rules)

    def _mask(self, state: State, arguments: Fact) -> int:
        return self._viewer.view(state, arguments, self._extras).mask

    def add(self, state: State, arguments: Fact, answer: bool) -> None:
        self._examples[state, arguments, answer] += 1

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


class Ending(Concept):
    """The states that win, or those that lose. Only a visit tells, so it knows which are worth one."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer, [PLAIN, *(extras | {QUANTIFIERS} for extras in viewer.language.widths)])
        self._novelty = Novelty(viewer.language, [])

    def add(self, state: State, arguments: Fact, answer: bool) -> None:
        super().add(state, arguments, answer)
        if self.rules:
            self._novelty.see(self._mask(state, arguments))

    def fit(self) -> None:
        super().fit()
        self._novelty = Novelty(self._viewer.language, [Case(rule, ()) for rule in self.rules], hits=_CONFIRMATIONS)
        for state, arguments, _ in self._examples.elements() if self.rules else ():
            self._novelty.see(self._mask(state, arguments))

    def is_uncertain(self, state: State, arguments: Fact = ()) -> bool:
        return bool(self.rules) and self._novelty.is_new(self._mask(state, arguments), all_pairs=False)
