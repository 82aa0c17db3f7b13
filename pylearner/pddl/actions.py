"""Writes an action as a Prolog clause."""

from __future__ import annotations

from collections.abc import Sequence

from pylearner.pddl.bodies import BodyWriter, Values, arithmetic
from pylearner.pddl.formulas import operation
from pylearner.pddl.logic import FALSE, defined
from pylearner.pddl.model import Action, Expression, Literal, Operation, Outcome
from pylearner.pddl.updates import NumericEffect, numeric_effects, overlap
from pylearner.pddl.vocabulary import Vocabulary, listed
from pylearner.terms import Term, compound


def action_clause(vocabulary: Vocabulary, action: Action) -> Term:
    """`action` is one of `numeric_cases`."""
    return _ActionWriter(vocabulary, action).clause()


def sum_of(writer: BodyWriter, effects: Sequence[NumericEffect], values: Values, total: str) -> str:
    """A condition that makes `total` the sum of what the effects add, over every binding of their variables."""
    step = writer.fresh("step")
    branches = []
    for (_, operator, amount), variables, condition in effects:
        known = dict(values)
        conditions = writer.once_each(variables, condition + defined(amount), known)
        signed = arithmetic(amount if operator == "+" else operation("-", 0, amount), known)
        branches.append(", ".join([*conditions, f"{step} is {signed}"]))
    return f"aggregate_all(sum({step}), ({' ; '.join(branches)}), {total})"


def _conditional(conditions: Sequence[str], fact: str) -> str:
    return f"when({listed(conditions)}, {fact})" if conditions else fact


class _ActionWriter:
    def __init__(self, vocabulary: Vocabulary, action: Action) -> None:
        self._action = action
        self._roles = vocabulary.roles
        self._writer = BodyWriter(vocabulary)
        self._values: Values = {}
        self._head = self._writer.head(action.name, action.parameters)
        self._preconditions = self._writer.conditions(action.parameters, action.precondition, self._values)

    def clause(self) -> Term:
        outcomes = [(outcome.probability, self._changes(outcome)) for outcome in self._action.outcomes]
        if len(outcomes) == 1:
            return compound("action", [self._head, listed(self._preconditions), *outcomes[0][1]])
        written = listed(compound("outcome", [f"{chance:.15g}", *changes]) for chance, changes in outcomes)
        return compound("action", [self._head, listed(self._preconditions), written])

    def _changes(self, outcome: Outcome) -> tuple[Term, Term]:
        adds: dict[str, None] = {}
        deletes: dict[str, None] = {}
        for change, variables, condition in outcome.effects:
            if isinstance(change, Literal):
                conditions = self._writer.conditions(variables, condition, dict(self._values))
                fact = self._writer.literal(change._replace(negated=False))
                (deletes if change.negated else adds)[_conditional(conditions, fact)] = None
        updates = [e for e in numeric_effects(outcome) if e.change.fluent.function not in self._roles.unstored]
        for index in range(len(updates)):
            add, delete = self._update(updates, index)
            adds[add] = deletes[delete] = None
        return listed(adds), listed(fact for fact in deletes if fact not in adds)

    def _update(self, updates: Sequence[NumericEffect], index: int) -> tuple[str, str]:
        """The fact with a fluent's new value, and the fact with its old one."""
        (fluent, operator, amount), variables, condition = updates[index]
        writer = self._writer
        before = dict(self._values)
        reading = writer.conditions(variables, condition + defined(fluent), before)
        delete = _conditional(reading, writer.value_fact(fluent, before[fluent]))

        known = dict(self._values)
        needed = defined(amount) if operator == "=" else defined(fluent, amount)
        if updates[index].is_plain:
            needed = () if operator == "=" else defined(fluent)
        conditions = writer.conditions(variables, condition + needed, known)
        value: Expression = amount if operator == "=" else Operation(operator, fluent, amount)
        if operator != "=" and (rivals := self._rivals(updates, index)):
            total = writer.fresh("change")
            conditions.append(sum_of(writer, rivals, known, total))
            text = f"{known[fluent]} + {total}"
        elif isinstance(value, Operation):
            text = arithmetic(value, known)
        else:
            return _conditional(conditions, writer.value_fact(fluent, arithmetic(value, known))), delete
        new = writer.fresh(f"new-{fluent.function}")
        (conditions or self._preconditions).append(f"{new} is {text}")
        return _conditional(conditions, writer.value_fact(fluent, new)), delete

    def _rivals(self, updates: Sequence[NumericEffect], index: int) -> list[NumericEffect]:
        """Every effect that may add to the same fluent as this one, itself included. None where it is alone."""
        own = updates[index]
        rivals = []
        for number, effect in enumerate(updates):
            other = effect.renamed(self._action, f"sum {index} {number}")
            equal = overlap(self._action, own.change.fluent, other.change.fluent)
            if equal != FALSE and other.change.operator != "=":
                rivals.append(other._replace(condition=other.condition + equal))
        repeats = any(name not in own.change.fluent.arguments for name, _ in own.variables)
        return rivals if repeats or len(rivals) > 1 else []
