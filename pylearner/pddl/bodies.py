"""Writes conditions as Prolog: facts first, then tests, each once its variables are bound."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from pylearner.pddl.logic import expressions_in, flattened, fluents_in, parts_of, terms_in
from pylearner.pddl.model import (
    EQUALS,
    Comparison,
    Conjunction,
    Defined,
    Exists,
    Expression,
    Fluent,
    Literal,
    Operation,
    Or,
    Variables,
)
from pylearner.pddl.vocabulary import Vocabulary, applied, operand
from pylearner.terms import Term, atom, compound

Values: TypeAlias = dict[Fluent, str]
"""The Prolog variable that holds each fluent's value, for those that have been read."""

# A domain may have facts called `true` and `false`.
_TRUE, _FALSE = "0 == 0", "0 == 1"
_PRIORITY = {"+": 2, "-": 2, "*": 1, "/": 1}


def joined(conditions: Sequence[str]) -> str:
    """The conditions as one."""
    return conditions[0] if len(conditions) == 1 else f"({', '.join(conditions) or _TRUE})"


def rule_text(head: str, conditions: Sequence[str]) -> str:
    return f"{head} :- {', '.join(conditions)}" if conditions else head


def arithmetic(expression: Expression, values: Mapping[Fluent, str], room: int = 2) -> str:
    """`room` is the loosest priority that needs no parentheses."""
    if isinstance(expression, Fluent):
        return values[expression]
    if isinstance(expression, Operation):
        operator, left, right = expression
        priority = _PRIORITY[operator]
        text = f"{arithmetic(left, values, priority)} {operator} {arithmetic(right, values, priority - 1)}"
        return text if priority <= room else f"({text})"
    return repr(expression)


class BodyWriter:
    """Writes the parts of one clause, whose variables it keeps apart.

    A type condition that a fact implies is left out, unless `every_type` is set.
    """

    def __init__(
        self, vocabulary: Vocabulary, variables: Mapping[str, str] | None = None, *, every_type: bool = False
    ) -> None:
        self._every_type = every_type
        self.vocabulary = vocabulary
        self._variables = dict(variables or {})
        self._uses = dict.fromkeys(self._variables.values(), 1)

    def fresh(self, hint: str) -> str:
        """A new variable. `?from-city` gives `FromCity`, and then `FromCity2`."""
        stem = "".join(word.capitalize() for word in re.findall(r"[a-z0-9]+", hint.split(" ")[0]))
        name = stem = stem if stem[:1].isalpha() else f"V{stem}"
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def forget(self) -> None:
        """From here on, every PDDL variable gets a new Prolog variable."""
        self._variables.clear()

    def term(self, term: str) -> str:
        if term.startswith("?") and term not in self._variables:
            self._variables[term] = self.fresh(term)
        return self._variables.get(term) or atom(term)

    def head(self, name: str, variables: Variables) -> Term:
        return applied(name, [self.term(variable) for variable, _ in variables])

    def literal(self, literal: Literal) -> Term:
        if literal.predicate == EQUALS:
            left, right = (self.term(term) if term.startswith("?") else operand(term) for term in literal.arguments)
            return Term(f"{left} \\== {right}" if literal.negated else f"{left} == {right}")
        fact = applied(self.vocabulary.predicate(literal.predicate), [self.term(term) for term in literal.arguments])
        return Term(f"\\+ {fact}") if literal.negated else fact

    def value_fact(self, fluent: Fluent, value: str) -> Term:
        return compound(self.vocabulary.functions[fluent.function], [*map(self.term, fluent.arguments), value])

    def conditions(self, variables: Variables, conjunction: Conjunction, values: Values) -> list[str]:
        """Conditions that bind `variables` and test `conjunction`. `values` gains the fluents that they read."""
        variables, conjunction = flattened(variables, conjunction)
        derived = self.vocabulary.declarations.derived
        facts = sorted(_positive_facts(conjunction), key=lambda fact: fact.predicate in derived)
        typing = [] if self._every_type else facts
        untyped = {name: kind for name, kind in variables if not self.vocabulary.types.follows_from(typing, name, kind)}
        choices = self._binding_choices(conjunction, set(untyped) - terms_in(tuple(facts)))
        left_to = {choice: tuple((name, untyped.pop(name)) for name in names) for choice, names in choices.items()}
        numeric = [condition for condition in conjunction if isinstance(condition, Comparison | Defined)]
        literals = [condition for condition in conjunction if isinstance(condition, Literal)]
        nested = [condition for condition in conjunction if isinstance(condition, Or | Exists)]
        return [
            *map(self.literal, facts),
            *(compound(self.vocabulary.types.name(kind), [self.term(name)]) for name, kind in untyped.items()),
            *(self._nested(choice, bound, values) for choice, bound in left_to.items()),
            *self._reads(expressions_in(tuple(numeric)), values),
            *(self.literal(test) for test in literals if test.predicate == EQUALS and not test.negated),
            *(self.literal(test) for test in literals if test.predicate == EQUALS and test.negated),
            *(self.literal(fact) for fact in literals if fact.predicate != EQUALS and fact.negated),
            *(self._nested(condition, (), values) for condition in nested if condition not in left_to),
            *_comparisons(numeric, values),
        ]

    def once_each(self, variables: Variables, conjunction: Conjunction, values: Values) -> list[str]:
        """As `conditions`, but they succeed only once for a binding of `variables`, so that it can be counted."""
        derived = self.vocabulary.declarations.derived
        repeating = tuple(
            condition
            for condition in conjunction
            if isinstance(condition, Or)
            or (isinstance(condition, Exists) and not condition.negated)
            or (isinstance(condition, Literal) and not condition.negated and condition.predicate in derived)
        )
        once = (Exists((), (Exists((), repeating, True),), True),) if repeating else ()
        return self.conditions(variables, tuple(c for c in conjunction if c not in repeating) + once, values)

    @staticmethod
    def _binding_choices(conjunction: Conjunction, unbound: set[str]) -> dict[Or, list[str]]:
        """Where every branch of a disjunction binds a variable, trying all the objects of its type would be waste."""
        choices = {}
        for choice in conjunction:
            if isinstance(choice, Or) and (bound := unbound & _bound_by((choice,))):
                choices[choice] = sorted(bound)
                unbound = unbound - terms_in((choice,))
        return choices

    def _nested(self, condition: Or | Exists, variables: Variables, values: Values) -> str:
        if isinstance(condition, Exists):
            return f"\\+ {joined(self.conditions(condition.variables, condition.body, dict(values)))}"
        branches = [", ".join(self.conditions(variables, branch, dict(values))) for branch in condition.branches]
        return f"({' ; '.join(branch or _TRUE for branch in branches)})" if branches else _FALSE

    def _reads(self, expressions: Iterable[Expression], values: Values) -> list[str]:
        new = [fluent for fluent in dict.fromkeys(fluents_in(expressions)) if fluent not in values]
        values.update({fluent: self.fresh(fluent.function) for fluent in new})
        return [self.value_fact(fluent, values[fluent]) for fluent in new]


def _positive_facts(conjunction: Conjunction) -> list[Literal]:
    return [c for c in conjunction if isinstance(c, Literal) and not c.negated and c.predicate != EQUALS]


def _bound_by(conjunction: Conjunction) -> set[str]:
    _, conjunction = flattened((), conjunction)
    bound = terms_in(tuple(_positive_facts(conjunction)))
    for choice in conjunction:
        if isinstance(choice, Or) and choice.branches:
            bound |= set.intersection(*map(_bound_by, choice.branches))
    return bound


def _comparisons(conditions: Sequence[Comparison | Defined], values: Values) -> list[str]:
    """A division by zero has no value, so it makes the conditions false."""
    divisions = [
        p for p in parts_of(expressions_in(tuple(conditions))) if isinstance(p, Operation) and p.operator == "/"
    ]
    tests = [
        Comparison("=\\=", p.right, 0) for p in divisions if isinstance(p.right, Fluent | Operation) or not p.right
    ]
    tests += [condition for condition in conditions if isinstance(condition, Comparison)]
    return [f"{arithmetic(t.left, values)} {t.operator} {arithmetic(t.right, values)}" for t in dict.fromkeys(tests)]
