"""Derived predicates: their rules, and which of them depend on themselves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from pylearner.pddl.declarations import read_variables
from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.library import Block
from pylearner.pddl.logic import branches_of, leaves
from pylearner.pddl.model import EQUALS, OBJECT, Conjunction, Declarations, Literal, Rule
from pylearner.pddl.source import Source, quoted


def read_rules(source: Source, block: Block, declarations: Declarations, strangers: dict[str, str]) -> list[Rule]:
    """A rule for each alternative in a `:derived` block."""
    match block:
        case [_, [str(name), *items] as written, body] if name != EQUALS:
            place = f"derived predicate {name}"
            listed = read_variables(source, written, items, declarations.ancestors, place)
            variables = [variable for variable, _ in listed]
            reader = FormulaReader(source, declarations, [*variables, *declarations.constants], place, strangers)
            signature = declarations.predicates.get(name)
            if signature is None or len(signature) != len(listed):
                raise reader.error(written, f"{quoted(written)} is not a predicate that :predicates declares")
            parameters = tuple(
                (variable, declared if kind == OBJECT else kind)
                for (variable, kind), declared in zip(listed, signature, strict=True)
            )
            head, line = Literal(name, tuple(variables)), source.line(block)
            branches = branches_of(reader.condition(body, block))
            return [Rule(head, parameters, branch, line) for branch in branches]
    raise source.error(block, f"expected (:derived (PREDICATE ?PARAMETER ...) CONDITION), not {quoted(block)}")


def recursive_predicates(source: Source, rules: Sequence[Rule]) -> set[str]:
    """Those that depend on themselves. Refuses a cycle through negation."""
    uses: dict[str, set[str]] = {rule.head.predicate: set() for rule in rules}
    for rule in rules:
        uses[rule.head.predicate].update(name for name, _ in _predicates_in(rule.body) if name in uses)
    below = {name: _reached(uses, name) for name in uses}
    for rule in rules:
        name = rule.head.predicate
        for other, negated in _predicates_in(rule.body):
            if negated and name in below.get(other, ()):
                through = "its own negation" if other == name else f"the negation of {other}, which depends on {name}"
                cause = f"derived predicate {name}: a cycle through negation: it depends on {through}"
                raise source.error_on(rule.line, cause)
    return {name for name in uses if name in below[name]}


def _predicates_in(conjunction: Conjunction) -> Iterator[tuple[str, bool]]:
    """Each predicate that is tested, and whether it is wanted false."""
    for leaf, negated in leaves(conjunction):
        if isinstance(leaf, Literal):
            yield leaf.predicate, leaf.negated != negated


def _reached(uses: Mapping[str, set[str]], start: str) -> set[str]:
    reached: set[str] = set()
    level = uses[start]
    while level:
        reached |= level
        level = {other for name in level for other in uses[name]} - reached
    return reached
