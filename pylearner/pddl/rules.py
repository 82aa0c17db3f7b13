"""Writes derived predicates as background rules."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from pylearner.pddl.bodies import BodyWriter, joined, rule_text
from pylearner.pddl.derived import predicates_in
from pylearner.pddl.logic import complement, terms_in
from pylearner.pddl.model import Condition, Conjunction, Exists, Literal, Or, Rule, Type, Variables
from pylearner.pddl.vocabulary import Vocabulary, applied, indicator, listed


def rule_clauses(vocabulary: Vocabulary, rule: Rule, group: Collection[str]) -> list[str]:
    """`group` holds the predicates that are on a cycle with the rule's own."""
    return _RuleWriter(vocabulary, rule, group).clauses()


class _RuleWriter:
    """Tables cannot recur through negation, so a recursive "for all" becomes a list of objects to prove one by one."""

    def __init__(self, vocabulary: Vocabulary, rule: Rule, group: Collection[str]) -> None:
        self._vocabulary = vocabulary
        self._rule = rule
        self._group = group
        self._helpers: list[str] = []

    def clauses(self) -> list[str]:
        head, parameters, body, _ = self._rule
        writer = BodyWriter(self._vocabulary)
        written = writer.literal(head)
        conditions = writer.conditions(parameters, self._positive(body, dict(parameters)), {})
        return [rule_text(written, conditions), *self._helpers]

    def _recurs(self, condition: Condition) -> bool:
        return any(name in self._group for name, _ in predicates_in((condition,)))

    def _positive(self, conjunction: Conjunction, scope: dict[str, Type]) -> Conjunction:
        return tuple(self._positive_condition(c, scope) if self._recurs(c) else c for c in conjunction)

    def _positive_condition(self, condition: Condition, scope: dict[str, Type]) -> Condition:
        if isinstance(condition, Or):
            return Or(tuple(self._positive(branch, scope) for branch in condition.branches))
        if isinstance(condition, Exists) and not condition.negated:
            return condition._replace(body=self._positive(condition.body, scope | dict(condition.variables)))
        return self._for_all(condition, scope) if isinstance(condition, Exists) else condition

    def _for_all(self, condition: Exists, scope: dict[str, Type]) -> Literal:
        mentioned = terms_in(condition.body)
        shared = tuple((name, kind) for name, kind in scope.items() if name in mentioned)
        guard = tuple(part for part in condition.body if not self._recurs(part))
        wanted = complement(tuple(filter(self._recurs, condition.body)))
        wanted = self._positive(wanted, scope | dict(condition.variables))
        stem = f"{self._rule.head.predicate}_"
        each = self._vocabulary.unused(f"{stem}for_each", len(shared) + 1)
        every = self._vocabulary.unused(f"{stem}for_all", len(shared))
        self._helpers += self._helper_clauses(each, every, shared, condition.variables, guard, wanted)
        return Literal(every, tuple(name for name, _ in shared))

    def _helper_clauses(
        self, each: str, every: str, shared: Variables, variables: Variables, guard: Conjunction, wanted: Conjunction
    ) -> Iterator[str]:
        writer = BodyWriter(self._vocabulary)
        arguments = [writer.term(name) for name, _ in shared]
        binding, bindings = listed(writer.term(name) for name, _ in variables), writer.fresh("bindings")
        collect = f"findall({binding}, {joined(writer.conditions(variables, guard, {}))}, {bindings})"
        check = f"maplist({applied(each, arguments)}, {bindings})"
        yield rule_text(applied(every, arguments), [*writer.conditions(shared, (), {}), collect, check])
        yield rule_text(applied(each, [*arguments, binding]), writer.conditions((), wanted, {}))
        yield f":- table({indicator(each, len(shared) + 1)})"
        yield f"hidden_predicate({indicator(each, len(shared) + 1)})"
