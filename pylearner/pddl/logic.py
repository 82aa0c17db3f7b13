"""Building, negating and searching conditions. Conjunctions stay flat, with negation pushed inwards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from pylearner.pddl.model import (
    EQUALS,
    Comparison,
    Condition,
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

FALSE: Conjunction = (Or(()),)


def all_of(parts: Iterable[Conjunction]) -> Conjunction:
    conditions = dict.fromkeys(condition for part in parts for condition in part)
    return FALSE if FALSE[0] in conditions else tuple(conditions)


def any_of(parts: Iterable[Conjunction]) -> Conjunction:
    branches = tuple(dict.fromkeys(branch for part in parts for branch in branches_of(part)))
    if () in branches:
        return ()
    return branches[0] if len(branches) == 1 else (Or(branches),)


def branches_of(conjunction: Conjunction) -> tuple[Conjunction, ...]:
    return conjunction[0].branches if len(conjunction) == 1 and isinstance(conjunction[0], Or) else (conjunction,)


def for_some(variables: Variables, body: Conjunction) -> Conjunction:
    return (Exists(variables, body),) if variables and body != FALSE else body


def for_none(variables: Variables, body: Conjunction) -> Conjunction:
    return complement(for_some(variables, body))


def complement(conjunction: Conjunction) -> Conjunction:
    """What holds exactly where `conjunction` does not."""
    return any_of(map(_complement, conjunction))


def _complement(condition: Condition) -> Conjunction:
    match condition:
        case Literal():
            return (condition._replace(negated=not condition.negated),)
        case Or(branches):
            return all_of(map(complement, branches))
        case Exists(variables, body, negated):
            return for_some(variables, body) if negated else (Exists(variables, body, True),)
    # The opposite comparison would not do: where a value is undefined, neither holds.
    return (Exists((), (condition,), True),)


def same(first: Iterable[str], second: Iterable[str]) -> Conjunction:
    """That two lists of arguments name the same objects."""
    pairs = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]
    if any(not left.startswith("?") and not right.startswith("?") for left, right in pairs):
        return FALSE
    return tuple(Literal(EQUALS, pair) for pair in pairs)


def defined(*expressions: Expression) -> Conjunction:
    return tuple(Defined(expression) for expression in expressions if isinstance(expression, Fluent | Operation))


def flattened(variables: Variables, conjunction: Conjunction) -> tuple[Variables, Conjunction]:
    """The same, with the variables of its existential quantifiers moved to the front."""
    conditions: list[Condition] = []
    for condition in conjunction:
        if isinstance(condition, Exists) and not condition.negated:
            variables, body = flattened(variables + condition.variables, condition.body)
            conditions += body
        else:
            conditions.append(condition)
    return variables, tuple(conditions)


def leaves(conjunction: Conjunction, negated: bool = False) -> Iterator[tuple[Literal | Comparison | Defined, bool]]:
    """Each condition that has none inside it, and whether it is under an odd number of negated quantifiers."""
    for condition in conjunction:
        if isinstance(condition, Or):
            for branch in condition.branches:
                yield from leaves(branch, negated)
        elif isinstance(condition, Exists):
            yield from leaves(condition.body, negated != condition.negated)
        else:
            yield condition, negated


def expressions_in(conjunction: Conjunction) -> Iterator[Expression]:
    for leaf, _ in leaves(conjunction):
        if isinstance(leaf, Comparison):
            yield from (leaf.left, leaf.right)
        elif isinstance(leaf, Defined):
            yield leaf.expression


def parts_of(expressions: Iterable[Expression]) -> Iterator[Expression]:
    """The expressions and all those within them, innermost first."""
    for expression in expressions:
        if isinstance(expression, Operation):
            yield from parts_of((expression.left, expression.right))
        yield expression


def fluents_in(expressions: Iterable[Expression]) -> list[Fluent]:
    return [part for part in parts_of(expressions) if isinstance(part, Fluent)]


def terms_in(conjunction: Conjunction) -> set[str]:
    """The variables and objects that are arguments anywhere in `conjunction`."""
    facts = [leaf for leaf, _ in leaves(conjunction) if isinstance(leaf, Literal)]
    in_fluents = {term for fluent in fluents_in(expressions_in(conjunction)) for term in fluent.arguments}
    return in_fluents.union(*(fact.arguments for fact in facts))


class Substitution:
    """Replaces each variable and object by what `replace` gives for it."""

    def __init__(self, replace: Callable[[str], str]) -> None:
        self._replace = replace

    def variables(self, variables: Variables) -> Variables:
        return tuple((self._replace(name), kind) for name, kind in variables)

    def fluent(self, fluent: Fluent) -> Fluent:
        return Fluent(fluent.function, tuple(map(self._replace, fluent.arguments)))

    def expression(self, expression: Expression) -> Expression:
        if isinstance(expression, Operation):
            return Operation(expression.operator, self.expression(expression.left), self.expression(expression.right))
        return self.fluent(expression) if isinstance(expression, Fluent) else expression

    def conjunction(self, conjunction: Conjunction) -> Conjunction:
        return tuple(map(self._condition, conjunction))

    def _condition(self, condition: Condition) -> Condition:
        match condition:
            case Literal(predicate, arguments, negated):
                return Literal(predicate, tuple(map(self._replace, arguments)), negated)
            case Comparison(operator, left, right):
                return Comparison(operator, self.expression(left), self.expression(right))
            case Defined(expression):
                return Defined(self.expression(expression))
            case Or(branches):
                return Or(tuple(map(self.conjunction, branches)))
        return Exists(self.variables(condition.variables), self.conjunction(condition.body), condition.negated)
