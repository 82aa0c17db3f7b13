"""A simulator's states, as sets of facts that are cheap to change and to look things up in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from hashlib import blake2b
from operator import xor
from typing import NamedTuple, TypeAlias

Fact: TypeAlias = tuple[str, ...]
"""A name and its arguments, each as Prolog writes it. An action has the same form."""
Predicate: TypeAlias = tuple[str, int]
Slot: TypeAlias = tuple[Predicate, int]
"""A predicate and one of its argument positions, counted from 1."""


class Goal(NamedTuple):
    """A fact that must hold, or must not. One that must not may have `_` for any argument."""

    positive: bool
    fact: Fact

    def __str__(self) -> str:
        return fact_text(self.fact) if self.positive else f"\\+ {fact_text(self.fact)}"


class Change(NamedTuple):
    added: frozenset[Fact] = frozenset()
    removed: frozenset[Fact] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)

    def __str__(self) -> str:
        parts = [("adds", self.added), ("deletes", self.removed)]
        said = [f"{verb} {', '.join(map(fact_text, sorted(facts)))}" for verb, facts in parts if facts]
        return " and ".join(said) or "changes nothing"


def predicate_of(fact: Fact) -> Predicate:
    return fact[0], len(fact) - 1


def fact_text(fact: Sequence[str]) -> str:
    return f"{fact[0]}({', '.join(fact[1:])})" if fact[1:] else fact[0]


@lru_cache(maxsize=1 << 16)
def _code(fact: Fact) -> int:
    return int.from_bytes(blake2b(repr(fact).encode(), digest_size=16).digest(), "big")


class _Index:
    """The facts of an episode's start, which all its later states share."""

    def __init__(self, facts: frozenset[Fact]) -> None:
        self.facts = facts
        self.by_predicate: dict[Predicate, list[Fact]] = defaultdict(list)
        self.by_object: dict[str, dict[Slot, list[Fact]]] = defaultdict(lambda: defaultdict(list))
        for fact in sorted(facts):
            predicate = predicate_of(fact)
            self.by_predicate[predicate].append(fact)
            for position in range(1, len(fact)):
                self.by_object[fact[position]][predicate, position].append(fact)


@dataclass(frozen=True)
class State:
    """The facts of a start, and how this state differs from it. States with the same facts and goal are equal."""

    code: int
    """A Zobrist hash of the facts."""
    goal: tuple[Goal, ...]
    start: _Index = field(compare=False, repr=False)
    since: Change = field(compare=False, default=Change())

    @classmethod
    def of(cls, facts: frozenset[Fact], goal: tuple[Goal, ...]) -> State:
        return cls(reduce(xor, map(_code, facts), 0), goal, _Index(facts))

    @property
    def facts(self) -> frozenset[Fact]:
        return (self.start.facts - self.since.removed) | self.since.added

    def __contains__(self, fact: Fact) -> bool:
        return fact in self.since.added or (fact in self.start.facts and fact not in self.since.removed)

    def change(self, adds: Iterable[Fact], deletes: Iterable[Fact]) -> Change:
        """What really changes where these facts are deleted, and then those are added."""
        new = frozenset(adds)
        return Change(
            frozenset(fact for fact in new if fact not in self),
            frozenset(fact for fact in deletes if fact in self and fact not in new),
        )

    def after(self, change: Change) -> State:
        if not change:
            return self
        added = (self.since.added - change.removed) | (change.added - self.since.removed)
        removed = (self.since.removed - change.added) | (change.removed - self.since.added)
        code = reduce(xor, map(_code, change.added | change.removed), self.code)
        return State(code, self.goal, self.start, Change(added, removed))

    def predicates(self) -> list[Predicate]:
        """Every predicate that has a fact here, and perhaps some that have lost theirs."""
        return sorted({*self.start.by_predicate, *map(predicate_of, self.since.added)})

    def of_predicate(self, predicate: Predicate) -> list[Fact]:
        """The predicate's facts. The list is not to be changed."""
        added = [fact for fact in self.since.added if predicate_of(fact) == predicate]
        facts = self.start.by_predicate.get(predicate, [])
        if added or any(predicate_of(fact) == predicate for fact in self.since.removed):
            return [fact for fact in facts if fact not in self.since.removed] + sorted(added)
        return facts

    def about(self, name: str) -> Iterator[tuple[Slot, list[Fact]]]:
        """The facts that mention an object, by the slot that it fills."""
        slots = self.start.by_object.get(name, {})
        changed = sorted(fact for facts in self.since for fact in facts if name in fact[1:])
        if changed:
            slots = dict(slots)
            for fact in changed:
                for slot in ((predicate_of(fact), place) for place in range(1, len(fact)) if fact[place] == name):
                    others = [other for other in slots.get(slot, ()) if other != fact]
                    slots[slot] = [*others, fact] if fact in self.since.added else others
        return ((slot, facts) for slot, facts in slots.items() if facts)

    def matching(self, wanted: Fact) -> list[Fact]:
        """The facts that agree with `wanted` wherever it has no `_`."""
        known = [(place, name) for place, name in enumerate(wanted) if place and name != "_"]
        if len(known) == len(wanted) - 1:
            return [wanted] if wanted in self else []
        if not known:
            return self.of_predicate(predicate_of(wanted))
        facts = dict(self.about(known[0][1])).get((predicate_of(wanted), known[0][0]), [])
        return [fact for fact in facts if all(fact[place] == name for place, name in known)]
