"""Reads an action's effect as a list of outcomes, each a flat list of changes."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pylearner.pddl.formulas import FormulaReader, operation
from pylearner.pddl.library import Block
from pylearner.pddl.logic import FALSE, all_of
from pylearner.pddl.model import EQUALS, TOTAL_COST, Conjunction, Effect, Outcome, Update, Variables
from pylearner.pddl.source import quoted

MAX_OUTCOMES = 4096
_ROUNDING = 1e-6
_ADDITIONS = {"assign": "=", "increase": "+", "decrease": "-"}
_SCALINGS = {"scale-up": "*", "scale-down": "/"}


def read_effect(reader: FormulaReader, formula: str | Block, parent: Block) -> tuple[Outcome, ...]:
    """The probabilities sum to 1. The parts of a conjunction turn out independently of each other."""
    outcomes: tuple[Outcome, ...] = (Outcome(1, ()),)
    for block in reader.conjuncts(formula, parent):
        choices = _outcomes(reader, block)
        if len(outcomes) * len(choices) > MAX_OUTCOMES:
            raise reader.error(block, f"the action has more than {MAX_OUTCOMES:,} outcomes")
        outcomes = tuple(
            Outcome(first.probability * second.probability, first.effects + second.effects)
            for first in outcomes
            for second in choices
        )
    return outcomes


def _outcomes(reader: FormulaReader, block: Block) -> tuple[Outcome, ...]:
    match block:
        case _ if reader.is_fact(block):
            pass
        case ["when", condition, effect]:
            return _within((), reader.condition(condition, block), read_effect(reader, effect, block))
        case ["when", *_]:
            raise reader.error(block, f"expected (when CONDITION EFFECT), not {quoted(block)}")
        case ["forall", list(listed), effect]:
            with reader.quantifying(listed) as variables:
                outcomes = read_effect(reader, effect, block)
            if len(outcomes) > 1:
                raise reader.unsupported(block, "chance effects inside forall")
            return _within(variables, (), outcomes)
        case ["oneof", *choices] if choices:
            return _mixture(reader, block, [(1 / len(choices), choice) for choice in choices])
        case ["probabilistic", *items]:
            return _mixture(reader, block, _weighted(reader, block, items))
        case [str(keyword), _, _] if keyword in _ADDITIONS or keyword in _SCALINGS:
            return (Outcome(1, (Effect(_update(reader, block)),)),)
    literal = reader.literal(block)
    if literal.predicate == EQUALS:
        raise reader.error(block, f"an effect cannot change equality: {quoted(block)}")
    if literal.predicate in reader.declarations.derived:
        raise reader.error(block, f"an effect cannot change the derived predicate {literal.predicate}")
    return (Outcome(1, (Effect(literal),)),)


def _within(variables: Variables, condition: Conjunction, outcomes: Iterable[Outcome]) -> tuple[Outcome, ...]:
    def guarded(effects: Iterable[Effect]) -> tuple[Effect, ...]:
        inside = (Effect(e.change, variables + e.variables, all_of([condition, e.condition])) for e in effects)
        return tuple(effect for effect in inside if effect.condition != FALSE)

    return tuple(Outcome(probability, guarded(effects)) for probability, effects in outcomes)


def _mixture(reader: FormulaReader, block: Block, choices: Iterable[tuple[float, Block]]) -> tuple[Outcome, ...]:
    merged: dict[tuple[Effect, ...], float] = {}
    for weight, choice in choices:
        for probability, effects in read_effect(reader, choice, block):
            merged[effects] = merged.get(effects, 0) + weight * probability
    return tuple(Outcome(probability, effects) for effects, probability in merged.items() if probability > 0)


def _weighted(reader: FormulaReader, block: Block, items: Block) -> list[tuple[float, Block]]:
    if len(items) % 2:
        raise reader.error(block, f"expected (probabilistic PROBABILITY EFFECT ...), not {quoted(block)}")
    weights = [_probability(reader, block, item) for item in items[::2]]
    total = sum(weights)
    if total > 1 + _ROUNDING:
        raise reader.error(block, f"the probabilities sum to {total:.7g}, which is more than 1: {quoted(block)}")
    if total < 1 - _ROUNDING:
        return [*zip(weights, items[1::2], strict=True), (1 - total, [])]
    return [(weight / total, effect) for weight, effect in zip(weights, items[1::2], strict=True)]


def _probability(reader: FormulaReader, block: Block, item: str | Block) -> float:
    ratio = re.fullmatch(r"([^/]+)/([^/]+)", item) if isinstance(item, str) else None
    probability = reader.expression(["/", *ratio.groups()] if ratio else item, block)
    if not isinstance(probability, int | float):
        raise reader.unsupported(block, "probabilities that depend on functions")
    if probability < 0:
        raise reader.error(block, f"the probability {quoted(item)} is negative", item)
    return probability


def _update(reader: FormulaReader, block: Block) -> Update:
    keyword, fluent, amount = block[0], reader.fluent(block[1], block), reader.expression(block[2], block)
    if fluent.function == TOTAL_COST:
        if keyword != "increase":
            raise reader.error(block, f"total-cost can only be increased: {quoted(block)}")
        if isinstance(amount, int | float) and amount < 0:
            raise reader.error(block, f"the cost is negative, and must be 0 or more: {quoted(block)}")
    if keyword in _ADDITIONS:
        return Update(fluent, _ADDITIONS[keyword], amount)
    if (keyword, amount) == ("scale-down", 0):
        raise reader.error(block, f"division by zero in {quoted(block)}")
    return Update(fluent, "=", operation(_SCALINGS[keyword], fluent, amount))
