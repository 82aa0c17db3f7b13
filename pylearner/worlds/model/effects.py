"""What actions do: the changes that steps made, with roles in place of objects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from pylearner.worlds.model.covering import Table, rows_in
from pylearner.worlds.model.language import PLAIN, Conditions, Extras, Language, Literal, Role, in_full
from pylearner.worlds.model.views import View
from pylearner.worlds.states import Change, Fact, State, predicate_of

_MOST_NAMES = 200
"""How many ways of naming one changed fact are kept."""
_SEEDS = 4


class Lifted(NamedTuple):
    """One fact that an effect adds or deletes."""

    added: bool
    name: str
    roles: tuple[Role, ...]


@dataclass(frozen=True)
class Effect:
    facts: tuple[Lifted, ...]

    @property
    def roles(self) -> list[Role]:
        return list(dict.fromkeys(role for fact in self.facts for role in fact.roles))

    @property
    def needs(self) -> Conditions:
        return in_full(Literal(role.source, True) for role in self.roles if role.source)

    def change(self, state: State, view: View) -> Change | None:
        """What it would change, or None where one of its roles names nothing or a fact to delete is missing."""
        ground: tuple[list[Fact], list[Fact]] = ([], [])
        for added, name, roles in self.facts:
            names = [role.constant or view.objects.get(role, "") for role in roles]
            if not all(names):
                return None
            ground[added].append((name, *names))
        return state.change(ground[True], ground[False]) if all(fact in state for fact in ground[False]) else None


@dataclass
class Reach:
    """The rows that an effect bears on, among the first `rows`."""

    rows: int = 0
    explains: int = 0
    """It gives just what happened, though that may be nothing."""
    alters: int = 0
    """It would change something."""


class StepTable(Table):
    """A table whose rows are the steps of one action."""

    def __init__(self, language: Language, extras: Extras = PLAIN) -> None:
        super().__init__()
        self.language, self.extras = language, extras
        self.changed = 0
        self._steps: list[tuple[State, Change]] = []
        self._shapes: defaultdict[tuple[object, ...], int] = defaultdict(int)
        self._lifted: defaultdict[Lifted, int] = defaultdict(int)
        self._reach: defaultdict[Effect, Reach] = defaultdict(Reach)

    def add_step(self, view: View, state: State, change: Change) -> None:
        row = 1 << len(self.views)
        self.add(view)
        self._steps.append((state, change))
        if change:
            self.changed |= row
            self._shapes[_shape(change)] |= row
            for names in self._namings(view, change):
                for lifted in names:
                    self._lifted[lifted] |= row

    def reach(self, effect: Effect) -> Reach:
        reach = self._reach[effect]
        for row in range(reach.rows, len(self.views)):
            state, happened = self._steps[row]
            change = effect.change(state, self.views[row])
            reach.explains |= (change == happened) << row
            reach.alters |= bool(change) << row
        reach.rows = len(self.views)
        return reach

    def cost(self, effect: Effect) -> float:
        constants = sum(self.language.role_cost(role) for role in effect.roles if role.constant)
        return constants + sum(pattern.weight for pattern, _ in effect.needs)

    def effects(self, rows: int) -> list[tuple[Effect, int]]:
        """Few effects that explain every change among the rows, each with the rows that it is the first to explain."""
        chosen: list[Effect] = []
        left = rows & self.changed
        while left:
            # A large change may include a small one, where some of the facts that it adds held already.
            seeds = sorted(rows_in(left), key=lambda row: -sum(map(len, self._steps[row][1])))
            found = dict.fromkeys(self._generalised(row, left) for row in seeds[:: -(-len(seeds) // _SEEDS)])
            chosen.append(max(found, key=lambda e: ((self.reach(e).explains & left).bit_count(), -self.cost(e))))
            left &= ~self.reach(chosen[-1]).explains
        for effect in list(chosen):
            others = [other for other in chosen if other is not effect]
            if not self._unexplained(others, rows):
                chosen = others
        return [(e, self._unexplained(chosen[:n], rows) & self.reach(e).explains) for n, e in enumerate(chosen)]

    def _unexplained(self, effects: list[Effect], rows: int) -> int:
        for effect in effects:
            rows &= ~self.reach(effect).explains
        return rows & self.changed

    def _generalised(self, row: int, among: int) -> Effect:
        """A row's change, named so that it is also the change of as many other rows as can be."""
        change = self._steps[row][1]
        among &= self._shapes[_shape(change)]
        facts = []
        for names in self._namings(self.views[row], change):
            facts.append(max(names, key=lambda lifted: (self._lifted[lifted] & among).bit_count()))
            among &= self._lifted[facts[-1]]
        return Effect(tuple(facts))

    def _namings(self, view: View, change: Change) -> Iterator[list[Lifted]]:
        """For each changed fact, the ways to write it with roles, cheapest first."""
        roles: defaultdict[str, list[Role]] = defaultdict(list)
        attributes = self.language.vocabulary.attributes
        for role, name in view.objects.items():
            # An attribute's own name says more than a look-up that has nothing to do with the action.
            if role.constant is None and not (name in attributes and role.source and not role.source.local):
                roles[name].append(role)
        price = self.language.role_cost
        for added, facts in ((False, change.removed), (True, change.added)):
            for name, *objects in sorted(facts):
                most = max(2, int(_MOST_NAMES ** (1 / max(1, len(objects)))))
                choices = [[*sorted(roles[one], key=price)[:most], self.language.constant(one)] for one in objects]
                ways = sorted(product(*choices), key=lambda way: sum(map(price, way)))
                yield [Lifted(added, name, way) for way in ways]


def _shape(change: Change) -> tuple[object, ...]:
    return tuple(tuple(sorted(map(predicate_of, facts))) for facts in change)
