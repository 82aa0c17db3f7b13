"""Reads a PDDL problem, given its domain."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import NamedTuple

from pylearner.collector import collector_paused
from pylearner.errors import InputError
from pylearner.pddl.costs import metric_facts
from pylearner.pddl.declarations import read_objects
from pylearner.pddl.domain import PddlDomain
from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.goals import GoalGrounder, goal_terms
from pylearner.pddl.library import Block
from pylearner.pddl.logic import all_of, expressions_in, fluents_in, leaves
from pylearner.pddl.model import Comparison, Conjunction, Exists, Fluent, Literal, Or
from pylearner.pddl.sections import read_sections
from pylearner.pddl.source import Source, quoted
from pylearner.pddl.start import Start, check_types
from pylearner.pddl.vocabulary import Vocabulary
from pylearner.terms import Term, atom, compound

_SECTIONS = (":domain", ":requirements", ":objects", ":init", ":goal", ":goal-reward", ":metric", ":length")


class PddlProblem(NamedTuple):
    """A problem, as Prolog terms."""

    name: str
    init: tuple[Term, ...]
    goal: tuple[Term, ...]


def read_problem(domain: PddlDomain, text: str, source: str) -> PddlProblem:
    """The problem in `text`. `source` is the file's name, for messages."""
    with collector_paused():
        file = Source(text, source, "problem")
        sections = read_sections(file, _SECTIONS)
        try:
            return _read_problem(domain, file, sections)
        except InputError as error:
            # Generated problems often misname their domain, so the name matters only where something does not fit.
            named = sections.get(":domain")
            if named and named[1:] != [domain.name]:
                mismatch = f"the problem says {quoted(named)}, but the domain given is {domain.name}"
                raise InputError(f"{error}; {mismatch}") from None
            raise


def _read_problem(domain: PddlDomain, source: Source, sections: Mapping[str, Block]) -> PddlProblem:
    _check_outline(source, sections)
    vocabulary, declarations = domain.vocabulary, domain.vocabulary.declarations
    objects = read_objects(source, sections.get(":objects", []), declarations.ancestors, declarations.constants)
    for name, error in domain.strangers.items():
        if name not in objects:
            raise InputError(f"{error}; list it under :constants, or under :objects in {source.name}")

    def reader(place: str) -> FormulaReader:
        return FormulaReader(source, declarations, objects, place)

    start = Start(vocabulary, reader(":init"), objects, sections[":init"])
    for name in sorted(vocabulary.roles.tallies):
        if Fluent(name) not in start.values:
            raise source.error(sections[":init"], f":init: ({name}) has no value, but an action increases it")
    goal = _read_goal(domain, reader(":goal"), objects, start, sections[":goal"])
    if any(isinstance(part, Or | Exists) for part in goal):
        vocabulary = deepcopy(vocabulary)  # A formula may need a type that the domain has no predicate for.
    goals = tuple(dict.fromkeys(goal_terms(vocabulary, goal)))
    init = _start_terms(vocabulary, objects, start, goal)
    init += metric_facts(vocabulary, reader(":metric"), sections.get(":metric"), start.values)
    return PddlProblem(source.title, tuple(init), goals)


def _check_outline(source: Source, sections: Mapping[str, Block]) -> None:
    for keyword in (":init", ":goal"):
        if keyword not in sections:
            raise source.error(source.root, f"the problem has no {keyword} section")
    if len(sections[":goal"]) != 2:
        raise source.error(sections[":goal"], ":goal takes one condition; join several with (and ...)")


def _read_goal(
    domain: PddlDomain, reader: FormulaReader, objects: Mapping[str, frozenset[str]], start: Start, section: Block
) -> Conjunction:
    roles = domain.vocabulary.roles
    parts = []
    for block in reader.conjuncts(section[1], section):
        parts.append(reader.condition(block, section))
        for leaf, _ in leaves(parts[-1]):
            if isinstance(leaf, Literal):
                if all(argument in objects for argument in leaf.arguments):
                    check_types(reader, objects, leaf, block)
                continue
            for fluent in fluents_in(expressions_in((leaf,))):
                if fluent.function in roles.unstored:
                    raise reader.unsupported(block, f"goals about {fluent.function}")
                required = isinstance(leaf, Comparison) and leaf in parts[-1]
                if required and fluent not in start.values and fluent.function not in roles.assigned:
                    shown = quoted([fluent.function, *fluent.arguments])
                    raise reader.error(block, f"{shown} has no value in :init, and no action gives it one")
    return GoalGrounder(domain, objects, start.facts, start.values).goals(all_of(parts))


def _start_terms(
    vocabulary: Vocabulary, objects: Mapping[str, frozenset[str]], start: Start, goal: Conjunction
) -> list[Term]:
    """A value that nothing can ask for is left out."""
    roles = vocabulary.roles
    in_goal = {fluent.function for fluent in fluents_in(expressions_in(goal))}
    stored = (set(roles.changed) - roles.tallies) | roles.read | in_goal
    written = {name: atom(name) for name in objects}.__getitem__
    return [
        *(
            compound(predicate, [written(member)])
            for kind, predicate in vocabulary.types.names.items()
            for member, types in objects.items()
            if not types.isdisjoint(kind)
        ),
        *(compound(vocabulary.predicate(fact[0]), map(written, fact[1:])) for fact in start.facts),
        *(
            compound(vocabulary.functions[function], [*map(written, arguments), repr(value)])
            for (function, arguments), value in start.values.items()
            if function in stored
        ),
    ]
