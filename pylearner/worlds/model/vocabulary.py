"""What the states seen so far say about the simulator's predicates and objects."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, product
from typing import TypeAlias

from pylearner.worlds.model.derived import Definition, definitions
from pylearner.worlds.states import Change, Fact, Predicate, Slot, State, predicate_of

Mode: TypeAlias = tuple[Predicate, tuple[int, ...]]
"""A predicate, and the positions that are known when it is looked up."""

MOST_CONSTANTS = 8
"""A slot that has held more objects than this does not make constants of them."""
MOST_ARGUMENTS = 5
"""Facts with more arguments than this take no part in conditions."""


@dataclass(frozen=True)
class Vocabulary:
    fluents: frozenset[Predicate]
    pointers: frozenset[Predicate]
    """The fluents that have exactly one fact in every state, such as where the agent is."""
    ambiguous: frozenset[Mode]
    """The look-ups that have given more than one fact, and so name no object."""
    constants: frozenset[str]
    """The objects that are few enough of their kind for a rule to name."""
    values: frozenset[str]
    """The constants that are neither numbers nor of a type. Even plain conditions may test for these."""
    attributes: frozenset[str]
    """The values that no fact is about, such as colours."""
    properties: frozenset[Predicate]
    """The predicates that give objects their attributes, and never a new one."""
    has_numbers: bool
    protagonist: str | None
    """The object that most steps are about, as in `at(robot, Cell)`, where there is one."""
    derived: tuple[Definition, ...]


class Survey:
    """Gathers a vocabulary from starts and steps."""

    def __init__(self) -> None:
        self.predicates: set[Predicate] = set()
        self._states: dict[State, None] = {}
        self._fluents: set[Predicate] = set()
        self._added: set[Predicate] = set()
        self._always: set[Predicate] | None = None
        self._ambiguous: set[Mode] = set()
        self._objects: defaultdict[Slot, set[str]] = defaultdict(set)
        self._varying: set[Slot] = set()
        self._subjects: Counter[str] = Counter()
        self._changes = 0
        self._agreed: dict[Definition, int | None] = {}

    def see_start(self, state: State) -> None:
        if state in self._states:
            return
        for predicate in state.predicates():
            facts = state.of_predicate(predicate)
            for known in _known_positions(predicate):
                if len({tuple(fact[place] for place in known) for fact in facts}) < len(facts):
                    self._ambiguous.add((predicate, known))
        self._see(state, state.facts)

    def see_step(self, change: Change, after: State) -> None:
        self._fluents.update(map(predicate_of, change.added | change.removed))
        self._added.update(map(predicate_of, change.added))
        self._changes += bool(change)
        pairs = [(new, old) for new, old in product(*change) if predicate_of(new) == predicate_of(old)]
        self._varying.update((predicate_of(new), n) for new, old in pairs for n in range(len(new)) if new[n] != old[n])
        self._subjects.update({new[1] for new, old in pairs if len(new) > 2 and new[:2] == old[:2]})
        for fact in change.added:
            for known in _known_positions(predicate_of(fact)):
                wanted = tuple(name if place in (0, *known) else "_" for place, name in enumerate(fact))
                if len(after.matching(wanted)) > 1:
                    self._ambiguous.add((predicate_of(fact), known))
        self._see(after, change.added)

    def _see(self, state: State, new: Iterable[Fact]) -> None:
        self._states[state] = None
        present = {predicate for predicate in state.predicates() if state.of_predicate(predicate)}
        self.predicates |= present
        self._always = present if self._always is None else self._always & present
        for fact in new:
            for place in range(1, len(fact)):
                self._objects[predicate_of(fact), place].add(fact[place])

    def vocabulary(self) -> Vocabulary:
        slots: defaultdict[str, list[Slot]] = defaultdict(list)
        for slot, names in self._objects.items():
            for name in names:
                slots[name].append(slot)
        constants = {name for name in slots if all(len(self._objects[slot]) <= MOST_CONSTANTS for slot in slots[name])}
        single = {predicate for predicate in self._always or () if (predicate, ()) not in self._ambiguous}
        # The one fact state(door, open) is about one door of what may be many, so each argument must vary.
        pointers = frozenset(
            p for p in single if p[1] and all((p, place + 1) in self._varying for place in range(p[1]))
        )
        values = frozenset(
            name
            for name in constants
            if integer(name) is None
            if all(arity > 1 for (_, arity), _ in slots[name]) or all(p in pointers for p, _ in slots[name])
        )
        attributes = frozenset(name for name in values if all(place > 1 or p in pointers for p, place in slots[name]))
        subjects = sorted(name for name, count in self._subjects.items() if 2 * count > self._changes)
        return Vocabulary(
            frozenset(self._fluents),
            pointers,
            frozenset(self._ambiguous),
            frozenset(constants),
            values,
            attributes,
            frozenset(p for p in self.predicates - self._added if p[1] == 2 and self._objects[p, 2] <= attributes),
            any(integer(name) is not None for name in slots),
            subjects[0] if subjects else None,
            self._derived(),
        )

    def _derived(self) -> tuple[Definition, ...]:
        """A definition for each fluent that has agreed with one in every state."""
        types = sorted(name for name, arity in self.predicates - self._fluents if arity == 1)
        bases = sorted(base for base in self._fluents if (base, ()) in self._ambiguous)
        found: dict[Predicate, Definition] = {}
        for head, base in product(sorted(self._fluents, key=lambda head: (-head[1], head)), bases):
            if head not in found and base not in found and all(other.base != head for other in found.values()):
                for definition in filter(self._agrees, definitions(head, base, types)):
                    found.setdefault(head, definition)
        return tuple(found.values())

    def _agrees(self, definition: Definition) -> bool:
        checked = self._agreed.get(definition, 0)
        agrees = checked is not None and all(
            definition.facts(state) == set(state.of_predicate(definition.head))
            for state in list(self._states)[checked:]
        )
        self._agreed[definition] = len(self._states) if agrees else None
        return agrees


def integer(name: str) -> int | None:
    return int(name) if name.removeprefix("-").isdecimal() else None


def _known_positions(predicate: Predicate) -> list[tuple[int, ...]]:
    arity = predicate[1]
    sizes = range(arity if arity <= MOST_ARGUMENTS else 1)
    return [known for size in sizes for known in combinations(range(1, arity + 1), size)]
