"""Reads a PDDL problem, given its domain."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pylearner.pddl.clauses import literal_term
from pylearner.pddl.costs import read_costs
from pylearner.pddl.declarations import read_objects
from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.library import Block
from pylearner.pddl.model import EQUALS, Literal, PddlDomain, PddlProblem
from pylearner.pddl.sections import read_name, read_sections
from pylearner.pddl.source import Source, quoted
from pylearner.terms import Term, atom, compound

_SECTIONS = (":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length")


def read_problem(domain: PddlDomain, text: str, source: str) -> PddlProblem:
    """The problem in `text`. `source` is the file's name, for messages."""
    with _collector_paused():
        return _read_problem(domain, Source(text, source))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large problem makes many small lists and no cycles, so looking for cycles meanwhile is time lost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_problem(domain: PddlDomain, source: Source) -> PddlProblem:
    name = read_name(source, "problem")
    sections = read_sections(source, _SECTIONS)
    _check_outline(domain, source, sections)
    declarations = domain.declarations
    objects = read_objects(source, sections.get(":objects", []), declarations.ancestors, declarations.constants)
    type_facts = [
        compound(predicate, [atom(member)])
        for kind, predicate in domain.type_predicates.items()
        for member, types in objects.items()
        if not types.isdisjoint(kind)
    ]

    reader = FormulaReader(source, declarations, objects, ":init")
    entries = [entry for part in sections[":init"][1:] for entry in reader.conjuncts(part, sections[":init"])]
    init = _read_init(reader, objects, [entry for entry in entries if entry[0] != EQUALS])
    costs = read_costs(domain, reader, [entry for entry in entries if entry[0] == EQUALS])
    goal = _read_goal(FormulaReader(source, declarations, objects, ":goal"), objects, sections[":goal"])
    return PddlProblem(name, (*type_facts, *init), goal, costs)


def _check_outline(domain: PddlDomain, source: Source, sections: Mapping[str, Block]) -> None:
    named = sections.get(":domain")
    if named and named[1:] != [domain.name]:
        raise source.error(named, f"the problem says {quoted(named)}, but the domain given is {domain.name}")
    for keyword in (":init", ":goal"):
        if keyword not in sections:
            raise source.error(source.root, f"the problem has no {keyword} section")
    if len(sections[":goal"]) != 2:
        raise source.error(sections[":goal"], ":goal takes one condition; join several with (and ...)")
    metric = sections.get(":metric")
    if metric and metric[1:] not in (["minimize", ["total-cost"]], ["minimize", "total-cost"]):
        raise source.unsupported(metric, "metrics other than `minimize (total-cost)`")


def _read_init(reader: FormulaReader, objects: Mapping[str, frozenset[str]], blocks: list[Block]) -> list[Term]:
    denied: dict[Term, bool] = {}
    for block in blocks:
        predicate, arguments, negated = _typed_literal(reader, objects, block)
        if denied.setdefault(compound(predicate, map(atom, arguments)), negated) != negated:
            raise reader.error(block, f"{quoted([predicate, *arguments])} is both true and false")
    return [fact for fact, negated in denied.items() if not negated]


def _read_goal(reader: FormulaReader, objects: Mapping[str, frozenset[str]], section: Block) -> tuple[Term, ...]:
    literals = (_typed_literal(reader, objects, block) for block in reader.conjuncts(section[1], section))
    return tuple(dict.fromkeys(literal_term(literal, {}) for literal in literals))


def _typed_literal(reader: FormulaReader, objects: Mapping[str, frozenset[str]], block: Block) -> Literal:
    """Actions leave out the type conditions that facts imply, so a fact must fit its signature."""
    literal = reader.literal(block)
    signature = reader.declarations.predicates.get(literal.predicate, ())
    for argument, kind in zip(literal.arguments, signature, strict=False):
        if objects[argument].isdisjoint(kind):
            raise reader.error(block, f"{argument} is not of type {' or '.join(kind)} in {quoted(block)}")
    return literal
