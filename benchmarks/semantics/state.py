"""A state, and the truth of conditions in it.

A comparison with an undefined value is neither true nor false, which is None here. Only what is true is met.
"""

from __future__ import annotations

import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from benchmarks.semantics.text import Expression, Typed, UnreadablePddl, conjuncts, shown, typed_names

Fact: TypeAlias = tuple[str, ...]
Binding: TypeAlias = Mapping[str, str]
Rules: TypeAlias = Mapping[str, list[tuple[Typed, Expression]]]

_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_NUMBER = re.compile(r"[-+]?\.?\d.*")


class Change(NamedTuple):
    """A value of None makes a fluent undefined."""

    adds: frozenset[Fact]
    deletes: frozenset[Fact]
    values: dict[Fact, float | None]


def ground(term: str | Expression, binding: Binding) -> Fact:
    words = [term] if isinstance(term, str) else term
    if not all(isinstance(word, str) for word in words):
        raise UnreadablePddl(f"{shown(term)} is not covered")
    return tuple([binding.get(word, word) for word in words])


def _either(truths: Iterable[bool | None]) -> bool | None:
    result: bool | None = False
    for truth in truths:
        if truth:
            return True
        if truth is None:
            result = None
    return result


def _opposite(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


class State:
    def __init__(self, types_of: Mapping[str, set[str]], rules: Rules) -> None:
        self.types_of = types_of
        self.facts: defaultdict[str, set[Fact]] = defaultdict(set)
        self.values: dict[Fact, float] = {}
        self.fingerprint = 0
        """The same whenever the facts and values are."""
        self._rules = rules
        self._cycles = _cycles(rules)
        self._derived: dict[Fact, bool] = {}
        self._members: dict[frozenset[str], list[str]] = {}

    def apply(self, change: Change) -> Change:
        """Makes the change, in which an add wins over a delete, and returns the one that undoes it."""
        added = frozenset(fact for fact in change.adds if fact not in self.facts[fact[0]])
        deleted = frozenset(fact for fact in change.deletes - change.adds if fact in self.facts[fact[0]])
        old = {fluent: self.values.pop(fluent, None) for fluent in change.values}
        for fact in added | deleted:
            self.facts[fact[0]] ^= {fact}
        self.values.update({fluent: value for fluent, value in change.values.items() if value is not None})
        for item in (*added, *deleted, *old.items(), *change.values.items()):
            self.fingerprint ^= hash(repr(item))
        self._derived.clear()
        return Change(deleted, added, old)

    def truth(self, formula: Expression, binding: Binding) -> bool | None:
        match formula:
            case [] | ["and", *_]:
                return _opposite(_either(_opposite(self.truth(part, binding)) for part in formula[1:]))
            case ["not", list(inner)]:
                return _opposite(self.truth(inner, binding))
            case ["or", *parts]:
                return _either(self.truth(part, binding) for part in parts)
            case ["imply", list(premise), list(conclusion)]:
                return self.truth(["or", ["not", premise], conclusion], binding)
            case ["exists", list(variables), list(body)]:
                return _either(
                    self.truth(body, inner) for inner in self.bindings(typed_names(variables), binding, body)
                )
            case ["forall", list(variables), list(body)]:
                inners = self.bindings(typed_names(variables), binding, body[1] if body[:1] == ["imply"] else [])
                return _opposite(_either(_opposite(self.truth(body, inner)) for inner in inners))
            case ["=", str(left), str(right)] if binding.get(left, left) in self.types_of:
                return binding.get(left, left) == binding.get(right, right)
            case [str(symbol), left, right] if symbol in _COMPARISONS:
                first, second = self.value(left, binding), self.value(right, binding)
                return None if first is None or second is None else _COMPARISONS[symbol](first, second)
        fact = ground(formula, binding)
        return self._is_derived(fact) if fact[0] in self._rules else fact in self.facts[fact[0]]

    def value(self, expression: Any, binding: Binding) -> float | None:
        match expression:
            case str() if _NUMBER.fullmatch(expression):
                return reduce(operator.truediv, map(float, expression.split("/")))
            case [str(symbol), *parts] if symbol in _ARITHMETIC:
                operands = [0.0] * (len(parts) == 1) + [self.value(part, binding) for part in parts]
                if None in operands or (symbol == "/" and 0 in operands[1:]):
                    return None
                return reduce(_ARITHMETIC[symbol], operands)
        return self.values.get(ground(expression, binding))

    def bindings(self, variables: Typed, outer: Binding, needed: Expression) -> Iterator[Binding]:
        """Each choice of objects for the variables, less some of those for which `needed` is false."""
        allowed = dict(variables)
        outer = {name: value for name, value in outer.items() if name not in allowed}
        for part in conjuncts(needed):
            if part[0] in self.facts and all(isinstance(w, str) for w in part) and not allowed.keys().isdisjoint(part):
                pattern = ground(part, outer)
                rest = [variable for variable in variables if variable[0] not in pattern]
                for fact in [fact for fact in self.facts[part[0]] if _fits(pattern, fact, allowed)]:
                    chosen = {word: name for word, name in zip(pattern, fact, strict=True) if word in allowed}
                    if ground(list(pattern), chosen) == fact and all(self.is_a(chosen[v], allowed[v]) for v in chosen):
                        yield from self.bindings(rest, outer | chosen, needed)
                return
        for names in product(*map(self._of_type, allowed.values())):
            yield outer | dict(zip(allowed, names, strict=True))

    def is_a(self, name: str, types: set[str]) -> bool:
        return not types.isdisjoint(self.types_of[name])

    def _of_type(self, types: set[str]) -> list[str]:
        key = frozenset(types)
        if key not in self._members:
            self._members[key] = [name for name in self.types_of if self.is_a(name, types)]
        return self._members[key]

    def _is_derived(self, fact: Fact) -> bool:
        if fact not in self._derived:
            if cycle := self._cycles[fact[0]]:
                self._derive_all(cycle)
            else:
                self._derived[fact] = self._follows(fact)
        return self._derived.get(fact, False)

    def _follows(self, fact: Fact) -> bool:
        return any(
            all(self.is_a(name, types) for name, (_, types) in zip(fact[1:], head, strict=True))
            and self.truth(body, dict(zip(dict(head), fact[1:], strict=True)))
            for head, body in self._rules[fact[0]]
        )

    def _derive_all(self, predicates: Iterable[str]) -> None:
        """The least fixed point: start with none true, and add those that follow until no more do."""
        heads = [(name, head) for name in predicates for head, _ in self._rules[name]]
        waiting = {(name, *binding.values()) for name, head in heads for binding in self.bindings(head, {}, [])}
        if waiting <= self._derived.keys():
            return
        self._derived.update(dict.fromkeys(waiting, False))
        while found := set(filter(self._follows, waiting)):
            self._derived.update(dict.fromkeys(found, True))
            waiting -= found


def _fits(pattern: Fact, fact: Fact, free: Mapping[str, Any]) -> bool:
    return all(word == name or word in free for word, name in zip(pattern, fact, strict=True))


def _cycles(rules: Rules) -> dict[str, set[str]]:
    """For each derived predicate, those that it rests on and that rest on it."""
    below = {name: {used for _, body in rules[name] for used in _heads(body) if used in rules} for name in rules}
    for middle, name in product(rules, rules):
        if middle in below[name]:
            below[name] |= below[middle]
    return {name: {other for other in below[name] if name in below[other]} for name in rules}


def _heads(formula: Expression) -> Iterator[str]:
    for position, part in enumerate(formula):
        if isinstance(part, list):
            yield from _heads(part)
        elif position == 0:
            yield part
