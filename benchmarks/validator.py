"""Checks a plan against a PDDL domain and problem.

It shares no code with pylearner or with the parser that pylearner uses, so that a mistake in either cannot hide
itself. It covers STRIPS with types, constants, equality and negation; action costs do not bear on validity.

    python benchmarks/validator.py DOMAIN PROBLEM PLAN
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

Expression: TypeAlias = list[Any]
Fact: TypeAlias = tuple[str, ...]
Literal: TypeAlias = tuple[bool, Fact]


class InvalidPlan(Exception):
    """The plan does not solve the problem. The message gives the step and the cause."""


class UnreadablePddl(Exception):
    """The domain or problem is malformed or goes beyond STRIPS, so the plan cannot be judged."""


@dataclass(frozen=True)
class _Action:
    parameters: list[tuple[str, set[str]]]
    preconditions: list[Literal]
    effects: list[Literal]


def validate(domain: Path, problem: Path, plan: Path) -> int:
    """The length of the plan. Raises InvalidPlan unless every step is legal and the goal holds at the end."""
    domain_sections, problem_sections = _definition(domain, "domain"), _definition(problem, "problem")
    actions = {section[1]: _action(section) for section in domain_sections if section[0] == ":action"}
    declared = [*_typed(_body(domain_sections, ":constants")), *_typed(_body(problem_sections, ":objects"))]
    types_of = _object_types(declared, _typed(_body(domain_sections, ":types")))
    init = [entry for entry in _body(problem_sections, ":init") if entry[:1] != ["="]]
    state = {fact for positive, fact in _literals(["and", *init]) if positive}
    if not any(section[0] == ":goal" for section in problem_sections):
        raise UnreadablePddl(f"{problem}: no goal")
    goal = list(_literals(["and", *_body(problem_sections, ":goal")]))

    steps = _steps(plan)
    for number, step in enumerate(steps, start=1):
        if cause := _apply(step, actions, types_of, state):
            raise InvalidPlan(f"step {number}, {_shown(step)}: {cause}")
    for positive, fact in goal:
        if _holds(fact, state) != positive:
            raise InvalidPlan(f"after step {len(steps)}: the goal {_shown(fact, positive)} does not hold")
    return len(steps)


def _apply(step: Fact, actions: dict[str, _Action], types_of: dict[str, set[str]], state: set[Fact]) -> str | None:
    """Changes `state` by `step`, or returns why the step is illegal."""
    name, *arguments = step
    action = actions.get(name)
    if action is None:
        return "no such action"
    if len(arguments) != len(action.parameters):
        return f"expected {len(action.parameters)} arguments"
    binding = {}
    for (variable, allowed), argument in zip(action.parameters, arguments, strict=True):
        if argument not in types_of:
            return f"no such object as {argument}"
        if allowed.isdisjoint(types_of[argument]):
            return f"{argument} is not of type {' or '.join(sorted(allowed))}"
        binding[variable] = argument

    def ground(fact: Fact) -> Fact:
        return tuple([binding.get(word, word) for word in fact])

    for positive, fact in action.preconditions:
        if _holds(ground(fact), state) != positive:
            return f"the precondition {_shown(ground(fact), positive)} does not hold"
    state.difference_update(ground(fact) for positive, fact in action.effects if not positive)
    state.update(ground(fact) for positive, fact in action.effects if positive)
    return None


def _holds(fact: Fact, state: set[Fact]) -> bool:
    return fact[1] == fact[2] if fact[0] == "=" else fact in state


def _shown(fact: Fact, positive: bool = True) -> str:
    text = f"({' '.join(fact)})"
    return text if positive else f"(not {text})"


def _code(path: Path) -> str:
    return re.sub(r";.*", "", path.read_text(encoding="utf-8-sig", errors="replace")).lower()


def _steps(plan: Path) -> list[Fact]:
    steps: list[Fact] = []
    for line in filter(None, map(str.strip, _code(plan).split("\n"))):
        found = re.fullmatch(r"(?:[\d.]+\s*:)?\s*\(\s*([^()\s][^()]*)\)\s*(?:\[[\d.]+\])?", line)
        if not found:
            raise InvalidPlan(f"step {len(steps) + 1}: not an action: {line}")
        steps.append(tuple(found[1].split()))
    return steps


def _definition(path: Path, kind: str) -> list[Expression]:
    """The sections of the one domain or problem in the file."""
    stack: list[Expression] = [[]]
    for token in re.findall(r"[()-]|[^\s()][^\s()?]*", _code(path)):
        if token == "(":
            stack.append([])
        elif token != ")":
            stack[-1].append(token)
        elif len(stack) > 1:
            closed = stack.pop()
            stack[-1].append(closed)
        else:
            raise UnreadablePddl(f"{path}: a ')' too many")
    match stack:
        case [[["define", [found, _], *sections]]] if found == kind and all(sections):
            for section in sections:
                if section[0] in (":derived", ":axiom", ":durative-action", ":constraints", ":process", ":event"):
                    raise UnreadablePddl(f"{path}: {section[0]} goes beyond STRIPS")
            return sections
    raise UnreadablePddl(f"{path}: not a PDDL {kind}")


def _body(sections: list[Expression], keyword: str) -> Expression:
    return [item for section in sections if section[0] == keyword for item in section[1:]]


def _typed(items: Expression) -> list[tuple[str, set[str]]]:
    """The names in `a b - t c - (either t u) d`, each with the types written for it."""
    typed: list[tuple[str, set[str]]] = []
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


def _object_types(objects: list[tuple[str, set[str]]], hierarchy: list[tuple[str, set[str]]]) -> dict[str, set[str]]:
    types_of: dict[str, set[str]] = {}
    for name, written in objects:
        types = types_of.setdefault(name, {"object"})
        new = written
        while new:
            types |= new
            new = {parent for child, parents in hierarchy if child in new for parent in parents} - types
    return types_of


def _action(section: Expression) -> _Action:
    fields = dict(zip(section[2::2], section[3::2], strict=False))
    effects = list(_literals(fields.get(":effect", [])))
    return _Action(_typed(fields.get(":parameters", [])), list(_literals(fields.get(":precondition", []))), effects)


def _literals(formula: Expression) -> Iterator[Literal]:
    match formula:
        case [] | ["increase", ["total-cost"] | "total-cost", _]:
            pass
        case ["and", *parts]:
            for part in parts:
                yield from _literals(part)
        case ["not", list(inner)] if len(negated := list(_literals(inner))) == 1:
            yield not negated[0][0], negated[0][1]
        case [*words] if all(isinstance(word, str) for word in words):
            yield True, tuple(words)
        case _:
            raise UnreadablePddl(f"({formula[0]} ...) goes beyond STRIPS")


def main() -> int:
    parser = argparse.ArgumentParser(description="Check a plan. Status: 0 valid, 1 invalid, 2 unreadable input.")
    for name in ("domain", "problem", "plan"):
        parser.add_argument(name, type=Path)
    files = parser.parse_args()
    try:
        print(f"valid, of length {validate(files.domain, files.problem, files.plan)}")
    except InvalidPlan as error:
        print(f"{files.plan}: {error}", file=sys.stderr)
        return 1
    except (UnreadablePddl, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
