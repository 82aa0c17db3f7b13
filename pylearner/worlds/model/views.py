"""A state as it looks from an action: the roles that name objects there, and the patterns that hold."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations, product

from pylearner.worlds.model.derived import at_most_one
from pylearner.worlds.model.language import (
    ARITHMETIC,
    FORMULA,
    LESS,
    PLUS_ONE,
    POSITIVE,
    QUANTIFIERS,
    SAME,
    Extras,
    Language,
    Pattern,
    Role,
)
from pylearner.worlds.model.vocabulary import MOST_ARGUMENTS, integer
from pylearner.worlds.states import Fact, Predicate, Slot, State, fact_text, predicate_of

_CROWD = 12
"""Where an object fills one slot of more facts than this, as a direction does, they are not followed one by one."""
_MOST_KEPT = 50_000


@dataclass
class View:
    mask: int = 0
    patterns: list[Pattern] = field(default_factory=list)
    objects: dict[Role, str] = field(default_factory=dict)


class Viewer:
    """Works out views in one language, and keeps them."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.made = 0
        self._kept: dict[tuple[int, Fact, Extras], View] = {}

    def view(self, state: State, arguments: Fact, extras: Extras) -> View:
        key = (state.code, arguments, extras)
        if key not in self._kept:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            self.made += 1
            self._kept[key] = _Walk(self.language, state, extras).outwards_from(arguments)
        return self._kept[key]


class _Walk:
    """Follows facts outwards from the arguments and from the predicates that have one fact."""

    def __init__(self, language: Language, state: State, extras: Extras) -> None:
        self._language, self._state, self._extras = language, state, extras
        self._words = language.vocabulary
        self._hidden = {definition.head for definition in self._words.derived}
        self._view = View()
        self._roles: defaultdict[str, list[Role]] = defaultdict(list)
        self._fresh: list[tuple[Role, str]] = []

    def outwards_from(self, arguments: Fact) -> View:
        language, words = self._language, self._words
        self._fresh = [(language.argument(place), name) for place, name in enumerate(arguments, 1)]
        for (first, one), (second, other) in combinations(self._fresh, 2):
            if one == other:
                self._note((SAME,), (first, second))
        for role, name in self._fresh:
            if name in words.values or name in self._extras or not any(self._state.about(name)):
                self._note((SAME,), (role, language.constant(name)))
        roots = (self._extras & words.constants) | {words.protagonist or ""}
        self._fresh += [(language.constant(name), name) for name in sorted(roots) if name]
        predicates = [predicate for predicate in self._state.predicates() if self._shown(predicate)]
        for predicate in predicates:
            for fact in self._state.of_predicate(predicate)[:1]:
                self._note(fact, (None,) * predicate[1])
        while self._fresh:
            self._spread()
        if ARITHMETIC in self._extras:
            self._compare()
        if QUANTIFIERS in self._extras:
            for formula in _formulas(self._state, predicates, words.fluents - self._hidden):
                self._note((FORMULA + formula,), ())
        return self._view

    def _shown(self, predicate: Predicate) -> bool:
        return predicate not in self._hidden and predicate[1] <= MOST_ARGUMENTS

    def _spread(self) -> None:
        """Name the fresh roles' objects, and note every pattern that uses one of those roles."""
        fresh, self._fresh = dict(self._fresh), []
        for role, name in fresh.items():
            self._view.objects[role] = name
            self._roles[name].append(role)
        facts = dict.fromkeys(fact for name in dict.fromkeys(fresh.values()) for fact in self._followed(name, fresh))
        for fact in facts:
            for roles in product(*(self._choices(fact, name) for name in fact[1:])):
                if not fresh.keys().isdisjoint(roles):
                    self._note(fact, roles)

    def _followed(self, name: str, fresh: dict[Role, str]) -> Iterator[Fact]:
        for (predicate, place), facts in self._state.about(name):
            if not self._shown(predicate):
                continue
            if len(facts) <= _CROWD:
                yield from facts
            elif predicate[1] == 2:
                yield facts[0]
                yield from (fact for fact in facts if fact[3 - place] in self._roles)
            else:
                for role in self._roles[name]:
                    if role in fresh:
                        self._note(facts[0], tuple(role if p == place else None for p in range(1, predicate[1] + 1)))
        if ARITHMETIC in self._extras and (number := integer(name)) is not None:
            yield from ((PLUS_ONE, name, str(number + 1)), (PLUS_ONE, str(number - 1), name))

    def _choices(self, fact: Fact, name: str) -> list[Role | None]:
        choices: list[Role | None] = [None, *self._roles.get(name, ())]
        if name in self._words.values and name not in self._extras and len(fact) <= 3:
            choices.append(self._language.constant(name))
        return choices

    def _compare(self) -> None:
        numbers = [(role, integer(name)) for role, name in self._view.objects.items() if role.constant is None]
        known = [(role, number) for role, number in numbers if number is not None]
        for role, number in known:
            if number > 0:
                self._note((POSITIVE,), (role,))
        for (low, small), (high, large) in permutations(known, 2):
            if small < large:
                self._note((LESS,), (low, high))

    def _note(self, fact: Fact, roles: tuple[Role | None, ...]) -> None:
        pattern = self._language.pattern(fact[0], roles)
        if pattern and not self._view.mask & pattern.bit and pattern.extras <= self._extras:
            self._view.mask |= pattern.bit
            self._view.patterns.append(pattern)
            self._fresh += [(role, fact[role.position]) for role in pattern.gives]
            if pattern.gives and not any(roles) and predicate_of(fact) in self._words.pointers:
                self._note_value(fact)

    def _note_value(self, fact: Fact) -> None:
        """A pointer such as `light(green)` may be tested for its value."""
        if len(fact) == 2 and fact[1] in self._words.values:
            self._note(fact, (self._language.constant(fact[1]),))


def _formulas(state: State, predicates: list[Predicate], fluents: frozenset[Predicate]) -> Iterator[str]:
    """What holds of all objects: no two facts of a fluent, or none that share an object, or how two slots overlap."""
    for predicate in sorted(fluents):
        if predicate[1] and len(state.of_predicate(predicate)) <= 1:
            yield at_most_one(predicate)
        for place in (1, 2) if predicate[1] == 2 else ():
            if len({fact[place] for fact in state.of_predicate(predicate)}) == len(state.of_predicate(predicate)):
                one, other = (("A", name)[:: 3 - 2 * place] for name in "BC")
                yield f"\\+ ({fact_text([predicate[0], *one])}, {fact_text([predicate[0], *other])}, B \\== C)"
    slots = [(p, place) for p in sorted({*predicates, *fluents}) if p[1] <= 2 for place in range(1, p[1] + 1)]
    members = {slot: {fact[slot[1]] for fact in state.of_predicate(slot[0])} for slot in slots}
    for first, second in permutations(slots, 2):
        if not fluents.isdisjoint((first[0], second[0])):
            if members[first] <= members[second]:
                yield f"\\+ ({_filled(first)}, \\+ {_filled(second)})"
            if first < second and members[first].isdisjoint(members[second]):
                yield f"\\+ ({_filled(first)}, {_filled(second)})"


def _filled(slot: Slot) -> str:
    (name, arity), place = slot
    return fact_text([name, *("A" if position == place else "_" for position in range(1, arity + 1))])
