"""Costs: what each action adds to a domain's totals, and the weights that a problem's metric gives them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial, reduce

from pylearner.pddl.actions import sum_of
from pylearner.pddl.bodies import BodyWriter, Values, arithmetic, rule_text
from pylearner.pddl.formulas import FormulaReader, operation
from pylearner.pddl.library import Block
from pylearner.pddl.logic import defined
from pylearner.pddl.model import REWARD, TOTAL_COST, Action, Expression, Fluent, Number, Operation
from pylearner.pddl.updates import numeric_effects
from pylearner.pddl.vocabulary import Vocabulary
from pylearner.terms import Term, compound

_TIME = "total-time"
_SUCCESS = ("goal-achieved", "goal-probability")


def cost_clauses(vocabulary: Vocabulary, action: Action) -> list[str]:
    """The first clause that applies counts: that for a problem's own metric, and then that for `total-cost`."""
    totals = vocabulary.roles.totals
    if _usual_metric(vocabulary) == {REWARD: -1}:
        return [_CostWriter(vocabulary, action).plain("reward", REWARD)]
    weighted = [_CostWriter(vocabulary, action).weighted()] if totals else []
    plain = [_CostWriter(vocabulary, action).plain("cost", TOTAL_COST)] if TOTAL_COST in totals else []
    prices = dict.fromkeys(filter(None, map(vocabulary.roles.price, action.effects)))
    return weighted + plain + [_CostWriter(vocabulary, action).missing(price) for price in prices]


def metric_facts(
    vocabulary: Vocabulary, reader: FormulaReader, section: Block | None, values: Mapping[Fluent, Number]
) -> list[Term]:
    """The fact metric(WeightOfAStep, WeightOfEachTotal...), where the cost clauses need it."""
    roles, usual = vocabulary.roles, _usual_metric(vocabulary)
    weights = (section and _read_metric(vocabulary, reader, section, values)) or usual
    if not roles.totals or (weights == usual and roles.prices <= {fluent.function for fluent in values}):
        return []
    return [compound(vocabulary.metric, (repr(weights.get(name, 0)) for name in [_TIME, *roles.totals]))]


def _read_metric(
    vocabulary: Vocabulary, reader: FormulaReader, section: Block, values: Mapping[Fluent, Number]
) -> dict[str, Number]:
    match section:
        case [_, "minimize" | "maximize" as direction, expression]:
            weights = _MetricReader(vocabulary, reader, section, values).weights(expression)
        case _:
            raise reader.error(section, "expected (:metric minimize EXPRESSION)")
    sign = 1 if direction == "minimize" else -1
    weights = {name: sign * weight for name, weight in weights.items() if name and weight}
    if weights in ({}, _usual_metric(vocabulary)):
        return {}
    if REWARD in _usual_metric(vocabulary):
        raise reader.unsupported(section, "metrics other than `maximize (reward)`, in a domain with rewards,")
    for name, weight in weights.items():
        if weight < 0:
            raise reader.error(section, f"the metric makes a cost negative: it seeks to raise {name}")
    return weights


def _usual_metric(vocabulary: Vocabulary) -> dict[str, Number]:
    """What counts in a problem with no metric."""
    roles = vocabulary.roles
    return {TOTAL_COST: 1} if TOTAL_COST in roles.totals else {REWARD: -1} if REWARD in roles.unstored else {_TIME: 1}


class _CostWriter:
    def __init__(self, vocabulary: Vocabulary, action: Action) -> None:
        self._action = action
        self._writer = BodyWriter(vocabulary)
        self._head = self._writer.head(action.name, action.parameters)
        self._conditions: list[str] = []
        self._values: Values = {}

    def plain(self, predicate: str, total: str) -> str:
        return self._clause(predicate, self._growth(total))

    def missing(self, price: Fluent) -> str:
        """The cost of an action whose price has no value. A problem in Prolog may give no prices, and counts steps."""
        writer, vocabulary = self._writer, self._writer.vocabulary
        any_price = compound(vocabulary.functions[price.function], ["_"] * (len(price.arguments) + 1))
        any_metric = compound(vocabulary.metric, ["_"] * (len(vocabulary.roles.totals) + 1))
        undefined = compound("undefined", [compound(price.function, map(writer.term, price.arguments))])
        conditions = [f"\\+ {writer.value_fact(price, '_')}", f"({any_price} ; {any_metric})"]
        return rule_text(compound("cost", [self._head, undefined]), conditions)

    def weighted(self) -> str:
        vocabulary = self._writer.vocabulary
        cost: Expression = self._variable("step-weight")
        for total in vocabulary.roles.totals:
            weight, growth = self._variable(f"{total}-weight"), self._growth(total)
            cost = Operation("+", cost, Operation("*", weight, growth)) if growth else cost
        weights = [name for fluent, name in self._values.items() if fluent.function.endswith("-weight ")]
        self._conditions.insert(0, compound(vocabulary.metric, weights))
        return self._clause("cost", cost)

    def _variable(self, hint: str) -> Fluent:
        """A stand-in for a Prolog variable in an expression. No function of the user's has a space in its name."""
        fluent = Fluent(f"{hint} ", (str(len(self._values)),))
        self._values[fluent] = self._writer.fresh(hint)
        return fluent

    def _growth(self, total: str) -> Expression:
        """How much the action adds to `total`, on average over its outcomes."""
        chances: dict[Expression, float] = {}
        for outcome in self._action.outcomes:
            effects = [effect for effect in numeric_effects(outcome) if effect.change.fluent == Fluent(total)]
            amount: Expression = 0
            for _, operator, more in (effect.change for effect in effects if effect.is_plain):
                self._conditions += self._writer.conditions((), defined(more), self._values)
                amount = more if (amount, operator) == (0, "+") else operation(operator, amount, more)
            if conditional := [effect for effect in effects if not effect.is_plain]:
                extra = self._variable("extra")
                self._conditions.append(sum_of(self._writer, conditional, self._values, self._values[extra]))
                amount = Operation("+", amount, extra) if amount else extra
            chances[amount] = chances.get(amount, 0) + outcome.probability
        if len(chances) == 1:
            return next(iter(chances))
        return reduce(partial(operation, "+"), (operation("*", chance, amount) for amount, chance in chances.items()))

    def _clause(self, predicate: str, amount: Expression) -> str:
        result = arithmetic(amount, self._values)
        if isinstance(amount, Operation):
            result, worked_out = self._writer.fresh(predicate), result
            self._conditions.append(f"{result} is {worked_out}")
        return rule_text(compound(predicate, [self._head, result]), self._conditions)


class _MetricReader:
    """Reads a weighted sum. The weight under the empty name is its constant part."""

    def __init__(
        self, vocabulary: Vocabulary, reader: FormulaReader, section: Block, values: Mapping[Fluent, Number]
    ) -> None:
        self._roles = vocabulary.roles
        self._reader = reader
        self._section = section
        self._values = values

    def weights(self, item: str | Block) -> dict[str, Number]:
        match item:
            case str(name) | [str(name)] if name == _TIME or name in _SUCCESS:
                # Without durations, time is the number of steps. Reaching the goal comes first in any case.
                return {_TIME: 1} if name == _TIME else {}
            case ["-", operand]:
                return _scaled(self.weights(operand), -1)
            case ["+" | "-" | "*" | "/" as operator, first, *others] if others:
                weights = self.weights(first)
                for other in others:
                    weights = self._combined(operator, weights, self.weights(other))
                return weights
        value = self._reader.expression(item, self._section)
        if isinstance(value, int | float):
            return {"": value}
        if isinstance(value, Fluent) and value.function in self._roles.totals:
            return {value.function: 1}
        if isinstance(value, Fluent) and value.function not in self._roles.changed:
            return {"": self._values.get(value, 0)}
        raise self._reader.unsupported(self._section, "metrics over a function that has arguments or can fall")

    def _combined(self, operator: str, left: dict[str, Number], right: dict[str, Number]) -> dict[str, Number]:
        if operator in "+-":
            right = _scaled(right, 1 if operator == "+" else -1)
            return {name: left.get(name, 0) + right.get(name, 0) for name in left | right}
        if operator == "*" and set(left) == {""}:
            return _scaled(right, left[""])
        if set(right) != {""}:
            raise self._reader.unsupported(self._section, "metrics other than weighted sums")
        if operator == "/" and not right[""]:
            raise self._reader.error(self._section, "division by zero")
        return _scaled(left, right[""] if operator == "*" else 1 / right[""])


def _scaled(weights: Mapping[str, Number], factor: Number) -> dict[str, Number]:
    return {name: weight * factor for name, weight in weights.items()}
