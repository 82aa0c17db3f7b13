"""What an action's numeric effects add to its precondition, and how effects on one fluent combine."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from pylearner.pddl.formulas import operation
from pylearner.pddl.functions import FunctionRoles
from pylearner.pddl.logic import FALSE, Substitution, all_of, complement, defined, for_none, same
from pylearner.pddl.model import Action, Conjunction, Effect, Fluent, Outcome, Update, Variables

# Cases multiply. Past this many ways to overlap, the effects are summed when the action is taken.
MAX_OVERLAPS = 4


class NumericEffect(NamedTuple):
    """An Effect whose change is an Update."""

    change: Update
    variables: Variables
    condition: Conjunction

    @property
    def is_plain(self) -> bool:
        return not self.variables and not self.condition

    def renamed(self, action: Action, tag: str) -> NumericEffect:
        """The same effect with variables of its own, other than the action's parameters."""
        parameters = dict(action.parameters)
        rename = Substitution(lambda term: f"{term} {tag}" if term[0] == "?" and term not in parameters else term)
        change = Update(rename.fluent(self.change.fluent), self.change.operator, rename.expression(self.change.amount))
        return NumericEffect(change, rename.variables(self.variables), rename.conjunction(self.condition))


def numeric_effects(outcome: Outcome) -> list[NumericEffect]:
    return [NumericEffect(e.change, e.variables, e.condition) for e in outcome.effects if isinstance(e.change, Update)]


def numeric_cases(action: Action, roles: FunctionRoles) -> list[Action]:
    """The action as cases in which no two unconditional effects change one fluent.

    `(increase (stock ?to) 1)` and `(decrease (stock ?from) 1)` give one case where the places differ, and one
    where they are the same. A case is legal only where its effects have values and do not contradict each other.
    """
    needs = [part for outcome in action.outcomes for part in _needs(action, outcome, roles)]
    precondition = all_of([action.precondition, *needs])
    if precondition == FALSE:
        return [action._replace(precondition=FALSE, outcomes=(Outcome(1, ()),))]
    return list(_split(action._replace(precondition=precondition)))


def overlap(action: Action, first: Fluent, second: Fluent) -> Conjunction:
    """What makes two fluents the same one, as far as the action's precondition allows."""
    if first.function != second.function:
        return FALSE
    equal = same(first.arguments, second.arguments)
    unsettled = tuple(test for test in equal if test not in action.precondition)
    ways = [equal, *((part,) for part in (*equal, *same(second.arguments, first.arguments)))]
    return FALSE if any(test in action.precondition for way in ways for test in complement(way)) else unsettled


def _needs(action: Action, outcome: Outcome, roles: FunctionRoles) -> Iterator[Conjunction]:
    effects = numeric_effects(outcome)
    for number, effect in enumerate(effects):
        if roles.price(Effect(*effect)):
            continue  # A missing price is an error, which the action's cost reports.
        (fluent, operator, amount), variables, condition = effect.renamed(action, f"defined {number}")
        reads_itself = operator != "=" and fluent.function not in roles.unstored | roles.tallies
        needed = defined(fluent, amount) if reads_itself else defined(amount)
        yield for_none(variables, all_of([condition, complement(needed)]))
    for (number, one), (other_number, other) in combinations_with_replacement(enumerate(effects), 2):
        if "=" in (one.change.operator, other.change.operator):
            first = one.renamed(action, f"first {number} {other_number}")
            second = other.renamed(action, f"second {number} {other_number}")
            both = [first.condition, second.condition, overlap(action, first.change.fluent, second.change.fluent)]
            if number == other_number:
                if {name for name, _ in one.variables} <= set(one.change.fluent.arguments):
                    continue
                both.append(complement(same(dict(first.variables), dict(second.variables))))
            yield for_none(first.variables + second.variables, all_of(both))


def _split(action: Action) -> Iterator[Action]:
    overlaps = list(_overlaps(action))
    if not overlaps or len({equal for equal, *_ in overlaps}) > MAX_OVERLAPS:
        yield action
        return
    equal, index, first, second = overlaps[0]
    if equal:
        yield from _split(action._replace(precondition=all_of([action.precondition, complement(equal)])))
    effects = list(action.outcomes[index].effects)
    effects.remove(Effect(second))
    total = operation("+" if first.operator == second.operator else "-", first.amount, second.amount)
    effects[effects.index(Effect(first))] = Effect(first._replace(amount=total))
    outcomes = list(action.outcomes)
    outcomes[index] = outcomes[index]._replace(effects=tuple(effects))
    yield from _split(action._replace(precondition=all_of([action.precondition, equal]), outcomes=tuple(outcomes)))


def _overlaps(action: Action) -> Iterator[tuple[Conjunction, int, Update, Update]]:
    """When two unconditional additions are to one fluent, the index of their outcome, and the two."""
    for index, outcome in enumerate(action.outcomes):
        additions = [e.change for e in numeric_effects(outcome) if e.is_plain and e.change.operator != "="]
        for first, second in combinations(additions, 2):
            if (equal := overlap(action, first.fluent, second.fluent)) != FALSE:
                yield equal, index, first, second
