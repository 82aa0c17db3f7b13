"""Action costs: the values that a problem gives, and what a plan adds up to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pylearner.errors import InputError, did_you_mean
from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.library import Block
from pylearner.pddl.model import CostTable, PddlDomain
from pylearner.pddl.plans import format_action
from pylearner.pddl.source import quoted


def read_costs(domain: PddlDomain, reader: FormulaReader, assignments: Iterable[Block]) -> CostTable | None:
    """The values in `(= (FUNCTION ...) NUMBER)` blocks. Those that no action's cost uses are passed over."""
    used = {cost[0] for action in domain.actions.values() for cost in action.costs if isinstance(cost, tuple)}
    values: dict[tuple[str, ...], int] = {}
    for block in assignments:
        if len(block) != 3 or not isinstance(block[2], str):
            raise reader.error(block, f"expected (= (FUNCTION ...) NUMBER), not {quoted(block)}")
        term = reader.function_term(block[1], block)
        if term[0] in used:
            value = reader.cost_value(block[2], block)
            if values.setdefault(term, value) != value:
                raise reader.error(block, f"{quoted(block[1])} is given two values, {values[term]} and {value}")
    return CostTable(reader.source.name, values) if domain.has_costs else None


def plan_cost(domain: PddlDomain, costs: CostTable | None, actions: Iterable[tuple[str, Sequence[str]]]) -> int | None:
    """The total cost of `actions`, each a name with its arguments. None where the domain has no action costs."""
    if costs is None:
        return None
    return sum(_action_cost(domain, costs, name, arguments) for name, arguments in actions)


def _action_cost(domain: PddlDomain, costs: CostTable, name: str, arguments: Sequence[str]) -> int:
    action = domain.actions.get(name)
    if action is None or len(action.parameters) != len(arguments):
        hint = "" if action else did_you_mean(name, domain.actions)
        raise InputError(f"{format_action(name, arguments)} is not an action of the domain {domain.name}{hint}")
    binding = dict(zip(action.parameters, arguments, strict=True))
    total = 0
    for cost in action.costs:
        if isinstance(cost, int):
            total += cost
            continue
        term = tuple(binding.get(word, word) for word in cost)
        if term not in costs.values:
            needed_by = format_action(name, arguments)
            raise InputError(f"{costs.source}: :init: no value for {quoted(list(term))}, the cost of {needed_by}")
        total += costs.values[term]
    return total
