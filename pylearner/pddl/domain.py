"""Reads a PDDL domain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pylearner.errors import did_you_mean
from pylearner.pddl.clauses import domain_text
from pylearner.pddl.declarations import check_name, read_declarations, read_variables
from pylearner.pddl.derived import read_rules, recursive_predicates
from pylearner.pddl.effects import read_effect
from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.library import Block
from pylearner.pddl.model import Action, Declarations, Literal, Rule
from pylearner.pddl.sections import read_sections
from pylearner.pddl.source import Source, quoted
from pylearner.pddl.vocabulary import Vocabulary

_SECTIONS = (":requirements", ":types", ":constants", ":predicates", ":functions", ":action", ":derived")
_ACTION_FIELDS = (":parameters", ":precondition", ":effect")


@dataclass(frozen=True)
class PddlDomain:
    """A domain. `prolog` is its text in the Prolog domain format."""

    name: str
    prolog: str = field(repr=False, compare=False)
    vocabulary: Vocabulary = field(repr=False, compare=False)
    static_predicates: frozenset[str] = field(repr=False)
    strangers: Mapping[str, str] = field(repr=False, compare=False)
    """Objects that the domain names without declaring them, each with the error for a problem that lacks it."""


def read_domain(text: str, source: str) -> PddlDomain:
    """The domain in `text`. `source` is the file's name, for messages."""
    file = Source(text, source, "domain")
    declarations = read_declarations(file, read_sections(file, _SECTIONS))
    actions: dict[str, Action] = {}
    rules: list[Rule] = []
    strangers: dict[str, str] = {}
    for block in file.root[2:]:
        if block[0] == ":derived":
            rules += read_rules(file, block, declarations, strangers)
        elif block[0] == ":action":
            action = _read_action(file, block, declarations, strangers)
            if actions.setdefault(action.name, action) is not action:
                raise file.error(block, f"a second action called {action.name}")
    if not actions:
        raise file.error(file.root, f"the domain {file.title} has no actions")
    listed = list(actions.values())
    vocabulary = Vocabulary(declarations, listed, rules)
    prolog = domain_text(vocabulary, listed, rules, recursive_predicates(file, rules))
    changed = {e.change.predicate for action in listed for e in action.effects if isinstance(e.change, Literal)}
    static = frozenset(declarations.predicates) - changed - declarations.derived
    return PddlDomain(file.title, prolog, vocabulary, static, strangers)


def _read_action(source: Source, block: Block, declarations: Declarations, strangers: dict[str, str]) -> Action:
    if len(block) < 2 or not isinstance(name := block[1], str) or name in _ACTION_FIELDS:
        raise source.error(block, "the action has no name")
    check_name(source, block, name)
    place = f"action {name}"
    fields = _read_fields(source, block, place)
    listed = fields.get(":parameters", [])
    parameters = read_variables(source, listed, listed, declarations.ancestors, place)
    reader = FormulaReader(source, declarations, [*dict(parameters), *declarations.constants], place, strangers)
    precondition = reader.condition(fields.get(":precondition", []), block)
    outcomes = read_effect(reader, fields.get(":effect", []), block)
    return Action(name, parameters, precondition, outcomes, source.line(block))


def _read_fields(source: Source, block: Block, place: str) -> dict[str, Block]:
    fields: dict[str, Block] = {}
    items = iter(block[2:])
    for keyword in items:
        if keyword == ":vars":
            raise source.error(block, f"{place}: :vars is not supported; list them under :parameters", keyword)
        if keyword not in _ACTION_FIELDS:
            hint = did_you_mean(quoted(keyword), _ACTION_FIELDS)
            cause = f"{place}: expected :parameters, :precondition or :effect, not {quoted(keyword)}{hint}"
            raise source.error(keyword if isinstance(keyword, list) else block, cause, keyword)
        if keyword in fields:
            raise source.error(block, f"{place}: a second {keyword}")
        value = next(items, None)
        if not isinstance(value, list):
            raise source.error(block, f"{place}: expected parentheses after {keyword}", keyword)
        fields[keyword] = value
    return fields
