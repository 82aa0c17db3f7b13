"""Conditions and roles as the Prolog text of one clause."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import count, permutations

from pylearner.worlds.model.language import (
    FORMULA,
    LESS,
    PLUS_ONE,
    POSITIVE,
    SAME,
    Conditions,
    Literal,
    Pattern,
    Role,
    in_full,
    looked_up,
)
from pylearner.worlds.states import fact_text

# A variable stands as its number between two of these until the clause is whole. Prolog writes no name with one.
_MARK = "\0"
_VARIABLE = re.compile(f"{_MARK}(\\d+){_MARK}")


class Clause:
    """Each role is a variable, named after the fact that gives it, or `_` where it occurs once."""

    def __init__(self, conditions: Conditions) -> None:
        pointers = [Literal(need, True) for pattern, _ in conditions for need in pattern.needs if not need.links]
        self._conditions = in_full((*pointers, *conditions))
        self._known = looked_up(self._conditions)
        self._pinned = _pinned(self._known)
        self._names: dict[Role, str] = {}
        self._stems: list[str] = []

    def term(self, name: str, roles: Iterable[Role | None]) -> str:
        return fact_text([name, *map(self.name, roles)])

    def name(self, role: Role | None) -> str:
        if role is None:
            return "_"
        if role in self._pinned:
            return self.name(self._pinned[role])
        if role.constant:
            return role.constant
        if role not in self._names:
            self._names[role] = f"{_MARK}{len(self._stems)}{_MARK}"
            self._stems.append(_stem(role))
        return self._names[role]

    def leaves_open(self, argument: Role) -> bool:
        """Whether nothing in the conditions gives the argument a value."""
        return _MARK in self.name(argument) and not any(pattern.binds(argument) for pattern in self._known)

    def body(self) -> list[str]:
        facts = [self._text(pattern) for pattern, positive in self._conditions if positive]
        negations = [self._negation(pattern) for pattern, positive in self._conditions if not positive]
        return [text for text in dict.fromkeys(facts + negations) if text]

    def conditional(self, conditions: Conditions, name: str, roles: Iterable[Role]) -> str:
        """An added or deleted fact, with those of its conditions that the clause does not have already."""
        outer = self._conditions, self._known, dict(self._names)
        self._known |= looked_up(conditions)
        self._conditions = tuple(literal for literal in conditions if literal not in outer[0])
        body, fact = self.body(), self.term(name, roles)
        self._conditions, self._known, self._names = outer
        return f"when([{', '.join(body)}], {fact})" if body else fact

    def rule(self, head: str) -> str:
        body = self.body()
        return self.finished(f"{head} :- {', '.join(body)}." if body else f"{head}.")

    def finished(self, text: str) -> str:
        """The whole clause, with its variables named."""
        names: dict[str, str] = {}
        for number, uses in Counter(_VARIABLE.findall(text)).items():
            choices = (f"{self._stems[int(number)]}{suffix if suffix > 1 else ''}" for suffix in count(1))
            names[number] = next(name for name in choices if name not in names.values()) if uses > 1 else "_"
        return _VARIABLE.sub(lambda found: names[found[1]], text)

    def _negation(self, pattern: Pattern) -> str:
        if pattern.name == SAME:
            return " \\== ".join(map(self.name, pattern.roles))
        own = [part for part in (*pattern.needs, pattern) if part not in self._known]
        parts = ", ".join(map(self._text, own))
        for role in (role for part in own for role in part.gives):
            del self._names[role]  # Its variables are its own.
        return f"\\+ {parts}" if len(own) == 1 else f"\\+ ({parts})"

    def _text(self, pattern: Pattern) -> str:
        given = {role.position: role for role in pattern.gives}
        names = [self.name(role or given.get(place)) for place, role in enumerate(pattern.roles, 1)]
        if pattern.name == SAME:
            return "" if names[0] == names[1] else " == ".join(names)
        if pattern.name == PLUS_ONE:
            return f"{names[1]} is {names[0]} + 1" if pattern.roles[0] else f"{names[0]} is {names[1]} - 1"
        if pattern.name in (LESS, POSITIVE):
            return " < ".join(names) if pattern.name == LESS else f"{names[0]} > 0"
        return fact_text([pattern.name.removeprefix(FORMULA), *names])


def _pinned(known: frozenset[Pattern]) -> dict[Role, Role]:
    """The roles that must be a certain constant or argument, which is then written in their place."""
    pinned: dict[Role, Role] = {}
    ordered = sorted(known, key=lambda pattern: pattern.bit)
    for first, second in (pattern.roles for pattern in ordered if pattern.name == SAME):
        if first and second and second.constant:
            pinned[first] = second
    for source, test in permutations(ordered, 2):
        if source.predicate == test.predicate and all(
            given is role or (given is None and role and not role.source)
            for given, role in zip(source.roles, test.roles, strict=True)
        ):
            pinned |= {role: root for role in source.gives if (root := test.roles[role.position - 1])}
    return pinned


def _stem(role: Role) -> str:
    if role.source is None:
        return "XYZ"[min(role.position, 3) - 1]
    stem = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z]+", role.source.name))
    return "N" if role.source.name == PLUS_ONE else stem if len(stem) > 1 else "V"
