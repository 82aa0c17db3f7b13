"""What PDDL files say, as plain values. Names are PDDL's own, in lower case."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Type: TypeAlias = tuple[str, ...]
"""One type name, or the sorted members of an `either`."""

Variables: TypeAlias = tuple[tuple[str, Type], ...]
Number: TypeAlias = int | float

OBJECT: Type = ("object",)
EQUALS = "="
TOTAL_COST = "total-cost"
REWARD = "reward"


class Fluent(NamedTuple):
    """A numeric function applied to its arguments."""

    function: str
    arguments: tuple[str, ...] = ()


class Operation(NamedTuple):
    operator: str
    left: Expression
    right: Expression


Expression: TypeAlias = Number | Fluent | Operation


class Literal(NamedTuple):
    predicate: str
    arguments: tuple[str, ...]
    negated: bool = False


class Comparison(NamedTuple):
    """Holds only where both sides have a value. The operator is Prolog's."""

    operator: str
    left: Expression
    right: Expression


class Defined(NamedTuple):
    """Every fluent in the expression has a value, and no divisor is zero."""

    expression: Expression


class Or(NamedTuple):
    branches: tuple[Conjunction, ...]


class Exists(NamedTuple):
    """Negated, it stands for a universal quantifier. With no variables, it is then a plain negation."""

    variables: Variables
    body: Conjunction
    negated: bool = False


Condition: TypeAlias = Literal | Comparison | Defined | Or | Exists
Conjunction: TypeAlias = tuple[Condition, ...]


class Update(NamedTuple):
    """A fluent's new value is the amount, or its old value with the amount added or subtracted: `=`, `+` or `-`."""

    fluent: Fluent
    operator: str
    amount: Expression


class Effect(NamedTuple):
    """A change that is made for every binding of the variables that meets the condition."""

    change: Literal | Update
    variables: Variables = ()
    condition: Conjunction = ()


class Outcome(NamedTuple):
    probability: float
    effects: tuple[Effect, ...]


class Action(NamedTuple):
    name: str
    parameters: Variables
    precondition: Conjunction
    outcomes: tuple[Outcome, ...]
    line: int

    @property
    def effects(self) -> list[Effect]:
        return [effect for outcome in self.outcomes for effect in outcome.effects]


class Rule(NamedTuple):
    """One way for a derived predicate to hold."""

    head: Literal
    parameters: Variables
    body: Conjunction
    line: int


class Declarations(NamedTuple):
    """The names that a domain offers to its actions and problems."""

    ancestors: Mapping[str, frozenset[str]]  # A type counts among its own ancestors.
    constants: Mapping[str, frozenset[str]]  # Every type that the constant has.
    predicates: Mapping[str, tuple[Type, ...]]
    function_arities: Mapping[str, int]
    derived: frozenset[str]
