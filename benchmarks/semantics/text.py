"""PDDL text as nested lists."""

from __future__ import annotations

import re
from typing import Any, TypeAlias

Expression: TypeAlias = list[Any]
Typed: TypeAlias = list[tuple[str, set[str]]]

_BEYOND = (":axiom", ":durative-action", ":constraints", ":process", ":event", ":task", ":method", ":htn")


class UnreadablePddl(Exception):
    """The domain or problem is malformed or goes beyond what is covered, so the plan cannot be judged."""


def code(text: str) -> str:
    return re.sub(r";.*", "", text).lower()


def shown(expression: Any) -> str:
    return expression if isinstance(expression, str) else f"({' '.join(map(shown, expression))})"


def definition(text: str, kind: str) -> list[Expression]:
    """The sections of the one domain or problem in the text."""
    stack: list[Expression] = [[]]
    for token in re.findall(r"[()]|-(?![\d.])|[^\s()][^\s()?]*", code(text)):
        if token == "(":
            stack.append([])
        elif token != ")":
            stack[-1].append(token)
        elif len(stack) > 1:
            closed = stack.pop()
            stack[-1].append(closed)
        else:
            raise UnreadablePddl(f"the {kind} has a ')' too many")
    for item in stack[0]:
        match item:
            case ["define", [found, _], *sections] if found == kind and all(sections):
                for section in sections:
                    if section[0] in _BEYOND:
                        raise UnreadablePddl(f"the {kind}'s {section[0]} is not covered")
                return sections
    raise UnreadablePddl(f"not a PDDL {kind}")


def body(sections: list[Expression], keyword: str) -> Expression:
    return [item for section in sections if section[0] == keyword for item in section[1:]]


def typed_names(items: Expression) -> Typed:
    """The names in `a b - t c - (either t u) d`, each with the types written for it."""
    typed: Typed = []
    waiting: list[str] = []
    remaining = iter(items)
    for item in remaining:
        if item == "-":
            written = next(remaining, "object")
            typed += [(name, {written} if isinstance(written, str) else set(written[1:])) for name in waiting]
            waiting = []
        else:
            waiting.append(item)
    return typed + [(name, {"object"}) for name in waiting]


def object_types(objects: Typed, hierarchy: Typed) -> dict[str, set[str]]:
    types_of: dict[str, set[str]] = {}
    for name, written in objects:
        types = types_of.setdefault(name, {"object"})
        new = written
        while new:
            types |= new
            new = {parent for child, parents in hierarchy if child in new for parent in parents} - types
    return types_of


def conjuncts(formula: Expression) -> list[Expression]:
    if formula[:1] == ["and"]:
        return [conjunct for part in formula[1:] for conjunct in conjuncts(part)]
    return [formula] if formula else []
