"""The Prolog name of everything in a domain. It is the user's own, unless that name is taken."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pylearner.pddl.functions import FunctionRoles
from pylearner.pddl.model import Action, Declarations, Rule
from pylearner.pddl.type_facts import TypeFacts
from pylearner.terms import Term, atom, compound

_OPERATOR = re.compile(
    r"as|discontiguous|div|divmod|dynamic|initialization|is|meta_predicate|mod|module_transparent|multifile|public"
    r"|rdiv|rem|table|tdiv|thread_initialization|thread_local|tnot|volatile|xor|\W+"
)
BOUNDS = {"=:=": "equals", ">=": "at_least", "=<": "at_most", ">": "above", "<": "below"}
_PRICES = {("cost", 2), ("reward", 2)}
# A rule with such a head means something of its own in a Prolog domain.
_RESERVED = {
    *_PRICES,
    *[("action", 3), ("action", 4), ("constraint", 3), ("generate_problem", 4), ("inconsistent_problem", 3)],
    *[("hidden_predicate", 1), ("picture_columns", 1), ("type_implied_by", 2)],
}


def operand(name: str) -> Term:
    """The atom called `name`, fit to stand beside an operator."""
    return Term(f"({atom(name)})") if _OPERATOR.fullmatch(name) else atom(name)


def applied(name: str, arguments: Sequence[str]) -> Term:
    return compound(name, arguments) if arguments else operand(name)


def indicator(name: str, arity: int) -> str:
    return f"({atom(name)})/{arity}"


def listed(items: Iterable[str]) -> Term:
    return Term(f"[{', '.join(items)}]")


class Vocabulary:
    """A function of N arguments is a predicate of N + 1, whose last argument is the value."""

    def __init__(self, declarations: Declarations, actions: Sequence[Action], rules: Sequence[Rule]) -> None:
        self.declarations = declarations
        self.roles = FunctionRoles(actions, rules)
        self.types = TypeFacts(declarations, actions, rules)
        arities = {name: len(signature) for name, signature in declarations.predicates.items()}
        self._taken = {*_RESERVED, *arities.items(), *((name, 1) for name in self.types.names.values()), ("object", 1)}
        self._renamed = {
            name: self.unused(name, arity, "_fact")
            for name, arity in arities.items()
            if (name, arity) in (_RESERVED if name in declarations.derived else _PRICES if self.roles.totals else ())
        }
        self.functions = {
            name: self.unused(name, arity + 1, "_value") for name, arity in declarations.function_arities.items()
        }
        self.bounds = {
            (name, operator): self.unused(f"{name}_{words}", declarations.function_arities[name] + 1)
            for name in self.roles.changed
            for operator, words in BOUNDS.items()
        }
        """For a function and a comparison, the predicate that a goal uses to compare it with a number."""
        self.numbers_hold = self.unused("numbers_hold", 1, "_goal")
        self.value_of = self.unused("value_of", 2)
        self.metric = self.unused("metric", len(self.roles.totals) + 1)

    def predicate(self, name: str) -> str:
        return self._renamed.get(name, name)

    def unused(self, name: str, arity: int, suffix: str = "_") -> str:
        """Takes a name for a predicate that the user did not declare."""
        while (name, arity) in self._taken:
            name += suffix
        self._taken.add((name, arity))
        return name
