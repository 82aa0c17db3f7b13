"""A domain with one of its problems: which steps are legal, what they do, and what they cost."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from benchmarks.semantics.state import Binding, Change, Fact, State, ground
from benchmarks.semantics.text import (
    Expression,
    Typed,
    UnreadablePddl,
    body,
    conjuncts,
    definition,
    object_types,
    shown,
    typed_names,
)

# Each effect is its keyword (`add`, `not`, `increase`, `decrease` or `assign`), a fact or a fluent, and an amount.
_Effects: TypeAlias = list[tuple[str, Fact, float]]
_Chances: TypeAlias = list[tuple[float, _Effects]]

_SCALINGS = {"scale-up": "*", "scale-down": "/"}
_TIME = ("total-time",)


class IllegalStep(Exception):
    """The step cannot be taken in the current state. The message says why."""


class _Action(NamedTuple):
    parameters: Typed
    precondition: Expression
    effect: Expression


class Task:
    """`state` begins as the problem's start."""

    def __init__(self, domain_text: str, problem_text: str) -> None:
        domain, problem = definition(domain_text, "domain"), definition(problem_text, "problem")
        if not any(section[0] == ":goal" for section in problem):
            raise UnreadablePddl("the problem has no goal")
        self._actions = {section[1]: _action(section) for section in domain if section[0] == ":action"}
        self.goals = conjuncts(["and", *body(problem, ":goal")])
        self._metric = body(problem, ":metric") or _usual_metric([action.effect for action in self._actions.values()])
        declared = [*typed_names(body(domain, ":constants")), *typed_names(body(problem, ":objects"))]
        self.state = State(object_types(declared, typed_names(body(domain, ":types"))), _rules(domain))
        init = conjuncts(["and", *body(problem, ":init")])
        values: dict[Fact, float | None] = {("total-cost",): 0.0, ("reward",): 0.0, _TIME: 0.0}
        values |= {ground(entry[1], {}): self.state.value(entry[2], {}) for entry in init if entry[0] == "="}
        facts = frozenset(ground(entry, {}) for entry in init if entry[0] not in ("=", "not"))
        self.state.apply(Change(facts, frozenset(), values))
        self._metric_at_start = self._metric_value()

    def unmet_goal(self) -> Expression | None:
        return next((goal for goal in self.goals if not self.state.truth(goal, {})), None)

    def cost(self) -> float | None:
        """What the steps so far have cost by the metric, or by the domain's own costs. None with neither."""
        now = self._metric_value()
        return None if now is None or self._metric_at_start is None else now - self._metric_at_start

    def legal_steps(self) -> Iterator[Fact]:
        for name, action in self._actions.items():
            for binding in self.state.bindings(action.parameters, {}, action.precondition):
                step = (name, *(binding[variable] for variable, _ in action.parameters))
                try:
                    self.outcomes(step)
                except IllegalStep:
                    continue
                yield step

    def outcomes(self, step: Fact) -> list[tuple[float, Change]]:
        """What `step` may do in the current state, with the probability of each. Raises IllegalStep."""
        name, *arguments = step
        action = self._actions.get(name)
        if action is None:
            raise IllegalStep("no such action")
        if len(arguments) != len(action.parameters):
            raise IllegalStep(f"expected {len(action.parameters)} arguments")
        for (_, allowed), argument in zip(action.parameters, arguments, strict=True):
            if argument not in self.state.types_of:
                raise IllegalStep(f"no such object as {argument}")
            if not self.state.is_a(argument, allowed):
                raise IllegalStep(f"{argument} is not of type {' or '.join(sorted(allowed))}")
        binding = dict(zip(dict(action.parameters), arguments, strict=True))
        for condition in conjuncts(action.precondition):
            if not self.state.truth(condition, binding):
                raise IllegalStep(f"the precondition {shown(_bound(condition, binding))} does not hold")
        return [(chance, self._change(effects)) for chance, effects in self._effects(action.effect, binding)]

    def _metric_value(self) -> float | None:
        value = self.state.value(self._metric[1], {}) if self._metric else None
        return -value if value and self._metric[0] == "maximize" else value

    def _effects(self, effect: Expression, binding: Binding) -> _Chances:
        match effect:
            case [] | ["and", *_]:
                return _together(self._effects(part, binding) for part in effect[1:])
            case ["forall", list(variables), list(inner)]:
                needed = inner[1] if inner[:1] == ["when"] else []
                bindings = self.state.bindings(typed_names(variables), binding, needed)
                return _together(self._effects(inner, each) for each in bindings)
            case ["when", list(condition), list(inner)]:
                return self._effects(inner if self.state.truth(condition, binding) else [], binding)
            case ["oneof", *choices]:
                return self._one_of([(1 / len(choices), choice) for choice in choices], binding)
            case ["probabilistic", *items]:
                weights = [self._number(item, binding) for item in items[::2]]
                return self._one_of([*zip(weights, items[1::2], strict=True), (1 - sum(weights), [])], binding)
            case ["scale-up" | "scale-down" as keyword, fluent, factor]:
                return self._effects(["assign", fluent, [_SCALINGS[keyword], fluent, factor]], binding)
            case ["assign" | "increase" | "decrease" as keyword, fluent, amount] if self._is_fluent(fluent):
                return [(1, [(keyword, ground(fluent, binding), self._number(amount, binding))])]
            case ["not", list(fact)]:
                return [(1, [("not", ground(fact, binding), 0)])]
        return [(1, [("add", ground(effect, binding), 0)])]

    def _is_fluent(self, term: Any) -> bool:
        """A domain may have a predicate called `assign`."""
        return isinstance(term, list) or (term,) in self.state.values

    def _one_of(self, choices: Iterable[tuple[float, Expression]], binding: Binding) -> _Chances:
        possible = [(weight, choice) for weight, choice in choices if weight > 1e-9]
        return [(weight * p, effects) for weight, choice in possible for p, effects in self._effects(choice, binding)]

    def _number(self, expression: Any, binding: Binding) -> float:
        value = self.state.value(expression, binding)
        if value is None:
            raise IllegalStep(f"{shown(_bound(expression, binding))} has no value")
        return value

    def _change(self, effects: _Effects) -> Change:
        by_fluent: defaultdict[Fact, list[tuple[str, float]]] = defaultdict(list, {_TIME: [("increase", 1)]})
        for keyword, fluent, amount in effects:
            if keyword not in ("add", "not"):
                by_fluent[fluent].append((keyword, -amount if keyword == "decrease" else amount))
        values: dict[Fact, float | None] = {}
        for fluent, updates in by_fluent.items():
            if all(keyword != "assign" for keyword, _ in updates):
                values[fluent] = self._number(list(fluent), {}) + sum(amount for _, amount in updates)
            elif len(updates) == 1:
                values[fluent] = updates[0][1]
            else:
                raise IllegalStep(f"{shown(fluent)} is both assigned and changed in another way")
        adds, deletes = (frozenset(fact for keyword, fact, _ in effects if keyword == k) for k in ("add", "not"))
        return Change(adds, deletes, values)


def _together(parts: Iterable[_Chances]) -> _Chances:
    chances: _Chances = [(1, [])]
    for part in parts:
        chances = [(p * q, effects + more) for p, effects in chances for q, more in part]
    return chances


def _bound(expression: Any, binding: Binding) -> Any:
    return (
        binding.get(expression, expression) if isinstance(expression, str) else [_bound(e, binding) for e in expression]
    )


def _action(section: Expression) -> _Action:
    fields = dict(zip(section[2::2], section[3::2], strict=False))
    if unknown := fields.keys() - {":parameters", ":precondition", ":effect"}:
        raise UnreadablePddl(f"{min(unknown)} is not covered")
    return _Action(
        typed_names(fields.get(":parameters", [])), fields.get(":precondition", []), fields.get(":effect", [])
    )


def _usual_metric(effects: Expression) -> Expression:
    text = shown(effects)
    return ["minimize", "total-cost"] if "total-cost" in text else ["maximize", "reward"] if "(reward)" in text else []


def _rules(domain: list[Expression]) -> dict[str, list[tuple[Typed, Expression]]]:
    """A rule's parameter with no type has the one that its predicate declares."""
    signatures = {name: typed_names(items) for name, *items in body(domain, ":predicates")}
    rules: dict[str, list[tuple[Typed, Expression]]] = {}
    for _, (name, *items), condition in (section for section in domain if section[0] == ":derived"):
        pairs = zip(typed_names(items), signatures[name], strict=True)
        head = [(variable, declared if types == {"object"} else types) for (variable, types), (_, declared) in pairs]
        rules.setdefault(name, []).append((head, condition))
    return rules
