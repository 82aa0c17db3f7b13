"""What PDDL files say, as plain values. Names are PDDL's own, in lower case."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pylearner.terms import Term

Type: TypeAlias = tuple[str, ...]
"""One type name, or the sorted members of an `either`."""

OBJECT: Type = ("object",)
EQUALS = "="


class Literal(NamedTuple):
    predicate: str
    arguments: tuple[str, ...]
    negated: bool = False


Cost: TypeAlias = int | tuple[str, ...]
"""A number, or a function's name followed by its arguments."""


@dataclass(frozen=True)
class Action:
    name: str
    parameters: Mapping[str, Type]
    preconditions: tuple[Literal, ...]
    effects: tuple[Literal, ...]
    costs: tuple[Cost, ...]


@dataclass(frozen=True)
class Declarations:
    """The names that a domain offers to its actions and problems."""

    ancestors: Mapping[str, frozenset[str]]  # A type counts among its own ancestors.
    constants: Mapping[str, frozenset[str]]  # Every type that the constant has.
    predicates: Mapping[str, tuple[Type, ...]]
    function_arities: Mapping[str, int]


@dataclass(frozen=True)
class PddlDomain:
    """A domain. `prolog` is its text in the Prolog domain format."""

    name: str
    prolog: str = field(repr=False)
    declarations: Declarations = field(repr=False, hash=False)
    actions: Mapping[str, Action] = field(repr=False, hash=False)
    type_predicates: Mapping[Type, str] = field(repr=False, hash=False)

    @property
    def has_costs(self) -> bool:
        return any(action.costs for action in self.actions.values())


@dataclass(frozen=True)
class CostTable:
    """The values that one problem gives to its domain's cost functions."""

    source: str
    values: Mapping[tuple[str, ...], int] = field(repr=False, hash=False)


@dataclass(frozen=True)
class PddlProblem:
    """A problem, as Prolog terms. `costs` is None where the domain has no action costs."""

    name: str
    init: tuple[Term, ...] = field(repr=False)
    goal: tuple[Term, ...] = field(repr=False)
    costs: CostTable | None = field(repr=False)
