"""Splits a problem's goal into goals. "For all" gives one an object, and what never changes is worked out."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from pylearner.pddl.bodies import BodyWriter, joined
from pylearner.pddl.domain import PddlDomain
from pylearner.pddl.formulas import comparison, operation
from pylearner.pddl.logic import FALSE, Substitution, all_of, any_of, complement, fluents_in, parts_of
from pylearner.pddl.model import (
    EQUALS,
    Comparison,
    Condition,
    Conjunction,
    Exists,
    Expression,
    Fluent,
    Literal,
    Number,
    Operation,
    Or,
    Type,
    Variables,
)
from pylearner.pddl.numeric_goals import numeric_goal
from pylearner.pddl.vocabulary import Vocabulary
from pylearner.terms import Term

_TESTS = {"<": operator.lt, "=<": operator.le, ">": operator.gt, ">=": operator.ge, "=:=": operator.eq}


def goal_terms(vocabulary: Vocabulary, goals: Conjunction) -> Iterator[Term]:
    """A goal with a disjunction or an existential quantifier stays one formula, with variables of its own."""
    # A saved problem may not have a variable in a lone fact, which is more likely a slip.
    writer = BodyWriter(vocabulary, every_type=True)
    for goal in goals:
        writer.forget()
        if isinstance(goal, Literal):
            yield writer.literal(goal)
        elif isinstance(goal, Comparison):
            yield numeric_goal(vocabulary, goal)
        else:
            yield Term(joined(writer.conditions((), (goal,), {})))


class GoalGrounder:
    def __init__(
        self,
        domain: PddlDomain,
        objects: Mapping[str, frozenset[str]],
        facts: Sequence[Sequence[str]],
        values: Mapping[Fluent, Number],
    ) -> None:
        self._static = domain.static_predicates
        self._changed = domain.vocabulary.roles.changed
        self._objects = objects
        self._facts = facts
        self._values = values
        self._indexes: dict[tuple[str, tuple[int, ...]], dict[tuple[str, ...], list[Sequence[str]]]] = {}

    def goals(self, goal: Conjunction) -> Conjunction:
        """A fact that the user listed stays, and so does a goal that can never hold, so that a message can name it."""
        parts = [(part,) if isinstance(part, Literal) else self._ground(part) for part in goal]
        return all_of((Exists((), (old,)),) if new == FALSE else new for old, new in zip(goal, parts, strict=True))

    def _all(self, conjunction: Conjunction) -> Conjunction:
        return all_of(map(self._ground, conjunction))

    def _ground(self, condition: Condition) -> Conjunction:
        match condition:
            case Literal(predicate, arguments, negated) if predicate == EQUALS or predicate in self._static:
                holds = arguments[0] == arguments[1] if predicate == EQUALS else bool(self._matches(condition, {}))
                return () if holds != negated else FALSE
            case Comparison():
                return self._compared(condition)
            case Or(branches):
                return any_of(map(self._all, branches))
            case Exists((), body, True):
                return complement(self._all(body))
            case Exists(variables, body, True):
                wanted = complement(body)
                bindings = self._bindings(variables, body, {})
                return all_of(self._all(_substitution(binding).conjunction(wanted)) for binding in bindings)
        return (condition,)

    def _compared(self, test: Comparison) -> Conjunction:
        test = comparison(test.operator, self._folded(test.left), self._folded(test.right))
        sides = [test.left, test.right]
        undefined = any(fluent.function not in self._changed for fluent in fluents_in(sides))
        if undefined or any(isinstance(p, Operation) and (p.operator, p.right) == ("/", 0) for p in parts_of(sides)):
            return FALSE
        if fluents_in(sides):
            return (test,)
        return () if _TESTS.get(test.operator, operator.ne)(test.left, test.right) else FALSE

    def _folded(self, expression: Expression) -> Expression:
        if isinstance(expression, Operation):
            return operation(expression.operator, self._folded(expression.left), self._folded(expression.right))
        if isinstance(expression, Fluent) and expression.function not in self._changed:
            return self._values.get(expression, expression)
        return expression

    def _bindings(self, variables: Variables, body: Conjunction, binding: dict[str, str]) -> Iterator[dict[str, str]]:
        """Those that can meet `body`. Its static facts give them faster than trying every choice of objects would."""
        types = dict(variables)
        for index, fact in enumerate(body):
            if isinstance(fact, Literal) and not fact.negated and fact.predicate in self._static:
                for arguments in self._matches(fact, binding):
                    new = {term: name for term, name in zip(fact.arguments, arguments, strict=True) if term in types}
                    if all(self._is_a(name, types[term]) for term, name in new.items()):
                        yield from self._bindings(variables, body[index + 1 :], binding | new)
                return
        unbound = [name for name in types if name not in binding]
        choices = [[member for member in self._objects if self._is_a(member, types[name])] for name in unbound]
        for chosen in product(*choices):
            yield binding | dict(zip(unbound, chosen, strict=True))

    def _is_a(self, name: str, kind: Type) -> bool:
        return not self._objects[name].isdisjoint(kind)

    def _matches(self, fact: Literal, binding: Mapping[str, str]) -> list[Sequence[str]]:
        """The arguments of the start's facts that agree with `fact` wherever it is bound."""
        arguments = [binding.get(term, term) for term in fact.arguments]
        known = tuple(position for position, term in enumerate(arguments) if not term.startswith("?"))
        if (fact.predicate, known) not in self._indexes:
            index = self._indexes[fact.predicate, known] = defaultdict(list)
            for predicate, *names in self._facts:
                if predicate == fact.predicate:
                    index[tuple(names[position] for position in known)].append(names)
        return self._indexes[fact.predicate, known].get(tuple(arguments[position] for position in known), [])


def _substitution(binding: Mapping[str, str]) -> Substitution:
    return Substitution(lambda term: binding.get(term, term))
