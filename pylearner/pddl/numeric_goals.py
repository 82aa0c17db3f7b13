"""A numeric goal as one ground condition, which can head a rule, and the background rules that prove it."""

from __future__ import annotations

from collections.abc import Iterator

from pylearner.pddl.bodies import arithmetic, rule_text
from pylearner.pddl.logic import fluents_in
from pylearner.pddl.model import Comparison, Fluent
from pylearner.pddl.vocabulary import BOUNDS, Vocabulary, applied, indicator
from pylearner.terms import Term, atom, compound


def numeric_goal(vocabulary: Vocabulary, comparison: Comparison) -> Term:
    """`fuel_at_least(van, 3)` for a fluent and a number, else `numbers_hold(fuel(van) >= 2 * fuel(car))`."""
    operator, left, right = comparison
    if isinstance(left, Fluent) and isinstance(right, int | float) and operator in BOUNDS:
        return compound(vocabulary.bounds[left.function, operator], [*map(atom, left.arguments), repr(right)])
    terms = {f: applied(f.function, list(map(atom, f.arguments))) for f in fluents_in([left, right])}
    return compound(vocabulary.numbers_hold, [f"{arithmetic(left, terms)} {operator} {arithmetic(right, terms)}"])


def goal_clauses(vocabulary: Vocabulary) -> Iterator[str]:
    if not vocabulary.roles.changed:
        return
    value_of = atom(vocabulary.value_of)
    for function in vocabulary.roles.changed:
        arguments = [f"X{number + 1}" for number in range(vocabulary.declarations.function_arities[function])]
        fact = compound(vocabulary.functions[function], [*arguments, "Value"])
        for operator in BOUNDS:
            name = vocabulary.bounds[function, operator]
            yield rule_text(compound(name, [*arguments, "Bound"]), [fact, f"Value {operator} Bound"])
            yield f"hidden_predicate({indicator(name, len(arguments) + 1)})"
        yield rule_text(f"{value_of}({applied(function, arguments)}, Value)", [fact])
    sides = [f"{value_of}(Left, X)", f"{value_of}(Right, Y)"]
    yield rule_text(f"{value_of}(Number, Number)", ["number(Number)"])
    for operator in "+-*/":
        guard = ["Y =\\= 0"] if operator == "/" else []
        yield rule_text(f"{value_of}(Left {operator} Right, Value)", [*sides, *guard, f"Value is X {operator} Y"])
    for operator in [*BOUNDS, "=\\="]:
        yield rule_text(compound(vocabulary.numbers_hold, [f"Left {operator} Right"]), [*sides, f"X {operator} Y"])
    yield f"hidden_predicate({indicator(vocabulary.value_of, 2)})"
    yield f"hidden_predicate({indicator(vocabulary.numbers_hold, 1)})"
