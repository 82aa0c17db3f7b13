"""Writes what was read as Prolog, under the user's own names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from pylearner.pddl.model import EQUALS, Action, Declarations, Literal
from pylearner.pddl.type_facts import TypeFacts
from pylearner.terms import Term, atom, compound

_OPERATOR = re.compile(
    r"as|discontiguous|div|divmod|dynamic|initialization|is|meta_predicate|mod|module_transparent|multifile|public"
    r"|rdiv|rem|table|tdiv|thread_initialization|thread_local|tnot|volatile|xor|\W+"
)


def domain_text(declarations: Declarations, actions: Iterable[Action], types: TypeFacts) -> str:
    """The domain in the Prolog domain format, one clause a line."""
    arities = [(name, len(signature)) for name, signature in declarations.predicates.items()]
    arities += [(name, 1) for name in types.names.values()]
    clauses = [f":- dynamic(({atom(name)})/{arity})" for name, arity in arities]
    clauses += [_action_clause(action, types) for action in actions]
    clauses += [
        compound("type_implied_by", [literal_term(literal, {"?x": "X", "?_": "_"}) for literal in implication])
        for implication in types.implications()
    ]
    return "".join(f"{clause}.\n" for clause in clauses)


def literal_term(literal: Literal, variables: Mapping[str, str]) -> Term:
    """`literal` as a condition. `variables` gives the Prolog name of each PDDL variable in it."""
    if literal.predicate == EQUALS:
        left, right = (variables.get(term) or _operand(term) for term in literal.arguments)
        return Term(f"{left} \\== {right}" if literal.negated else f"{left} == {right}")
    arguments = [variables.get(term) or atom(term) for term in literal.arguments]
    fact = compound(literal.predicate, arguments) if arguments else _operand(literal.predicate)
    return Term(f"\\+ {fact}") if literal.negated else fact


def _operand(name: str) -> Term:
    return Term(f"({atom(name)})") if _OPERATOR.fullmatch(name) else atom(name)


def _action_clause(action: Action, types: TypeFacts) -> Term:
    variables = _variable_names(action.parameters)
    facts = [literal for literal in action.preconditions if literal.predicate != EQUALS]
    # Tests come last, because they mean the same as in PDDL only once their variables are bound.
    preconditions = [
        *(fact for fact in facts if not fact.negated),
        *(Literal(types.names[kind], (variable,)) for variable, kind in types.conditions(action)),
        *(literal for literal in action.preconditions if literal.predicate == EQUALS and not literal.negated),
        *(literal for literal in action.preconditions if literal.predicate == EQUALS and literal.negated),
        *(fact for fact in facts if fact.negated),
    ]
    adds = [effect for effect in action.effects if not effect.negated]
    deletes = [effect._replace(negated=False) for effect in action.effects if effect.negated]
    lists = [
        f"[{', '.join(literal_term(literal, variables) for literal in literals)}]"
        for literals in (preconditions, adds, [fact for fact in deletes if fact not in adds])
    ]
    return compound("action", [literal_term(Literal(action.name, tuple(variables)), variables), *lists])


def _variable_names(parameters: Iterable[str]) -> dict[str, str]:
    """`?from-city` becomes `FromCity`."""
    names: dict[str, str] = {}
    for parameter in parameters:
        name = "".join(word.capitalize() for word in re.findall(r"[a-z0-9]+", parameter))
        if not name[:1].isalpha():
            name = f"V{name}"
        while name in names.values():
            name += "_"
        names[parameter] = name
    return names
