"""Lays a domain out as Prolog text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pylearner.pddl.actions import action_clause
from pylearner.pddl.bodies import BodyWriter, rule_text
from pylearner.pddl.costs import cost_clauses
from pylearner.pddl.model import Action, Rule
from pylearner.pddl.numeric_goals import goal_clauses
from pylearner.pddl.updates import numeric_cases
from pylearner.pddl.vocabulary import Vocabulary, indicator
from pylearner.terms import compound


def domain_text(vocabulary: Vocabulary, actions: Sequence[Action], rules: Sequence[Rule], recursive: set[str]) -> str:
    """Each clause is on the line of the PDDL that it comes from, so that Prolog's errors name that line."""
    placed: defaultdict[int, list[str]] = defaultdict(list)
    for head, parameters, body, line in rules:
        writer = BodyWriter(vocabulary)
        placed[line].append(rule_text(writer.literal(head), writer.conditions(parameters, body, {})))
    for action in actions:
        placed[action.line] += [action_clause(vocabulary, case) for case in numeric_cases(action, vocabulary.roles)]
        placed[action.line] += cost_clauses(vocabulary, action)
    lines = [placed[line] for line in range(1, max(placed) + 1)]
    lines += [[clause] for clause in _declarations(vocabulary, {rule.head.predicate for rule in rules}, recursive)]
    return "".join(f"{' '.join(f'{clause}.' for clause in line)}\n" for line in lines)


def _declarations(vocabulary: Vocabulary, defined: set[str], recursive: set[str]) -> Iterator[str]:
    declarations, roles = vocabulary.declarations, vocabulary.roles
    for name, signature in declarations.predicates.items():
        if name in recursive or name not in defined:
            directive = "table" if name in recursive else "dynamic"
            yield f":- {directive}({indicator(vocabulary.predicate(name), len(signature))})"
    facts = [(name, 1) for name in vocabulary.types.names.values()]
    facts += [
        (vocabulary.functions[name], arity + 1)
        for name, arity in declarations.function_arities.items()
        if name in roles.read or name in roles.changed
    ]
    if roles.totals:
        facts.append((vocabulary.metric, len(roles.totals) + 1))
    yield from (f":- dynamic({indicator(name, arity)})" for name, arity in facts)
    writer = BodyWriter(vocabulary, {"?x": "X", "?_": "_"})
    for implication in vocabulary.types.implications():
        yield compound("type_implied_by", map(writer.literal, implication))
    yield from goal_clauses(vocabulary)
