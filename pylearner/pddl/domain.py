"""Reads a PDDL domain."""

from __future__ import annotations

from pylearner.errors import did_you_mean
from pylearner.pddl.clauses import domain_text
from pylearner.pddl.declarations import check_name, read_declarations, read_parameters
from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.library import Block
from pylearner.pddl.model import Action, Declarations, PddlDomain, Type
from pylearner.pddl.sections import read_name, read_sections
from pylearner.pddl.source import Source, quoted
from pylearner.pddl.type_facts import TypeFacts

_SECTIONS = (":requirements", ":types", ":constants", ":predicates", ":functions", ":action")
_ACTION_FIELDS = (":parameters", ":precondition", ":effect")


def read_domain(text: str, source: str) -> PddlDomain:
    """The domain in `text`. `source` is the file's name, for messages."""
    file = Source(text, source)
    name = read_name(file, "domain")
    declarations = read_declarations(file, read_sections(file, _SECTIONS))
    actions: dict[str, Action] = {}
    for block in file.root[2:]:
        if block[0] == ":action":
            action = _read_action(file, block, declarations)
            if actions.setdefault(action.name, action) is not action:
                raise file.error(block, f"a second action called {action.name}")
    if not actions:
        raise file.error(file.root, f"the domain {name} has no actions")
    types = TypeFacts(declarations, actions.values())
    return PddlDomain(name, domain_text(declarations, actions.values(), types), declarations, actions, types.names)


def _read_action(source: Source, block: Block, declarations: Declarations) -> Action:
    if len(block) < 2 or not isinstance(name := block[1], str) or name in _ACTION_FIELDS:
        raise source.error(block, "the action has no name")
    check_name(source, block, name)
    place = f"action {name}"
    fields = _read_fields(source, block, place)
    listed = fields.get(":parameters", [])
    parameters: dict[str, Type] = {}
    for variable, kind in read_parameters(source, listed, listed, declarations.ancestors):
        if variable in parameters:
            raise source.error(listed, f"{place}: a second parameter called {variable}")
        parameters[variable] = kind
    reader = FormulaReader(source, declarations, [*parameters, *declarations.constants], place)
    preconditions = dict.fromkeys(map(reader.literal, reader.conjuncts(fields.get(":precondition", []), block)))
    effects, costs = reader.effects(fields.get(":effect", []), block)
    return Action(name, parameters, tuple(preconditions), effects, costs)


def _read_fields(source: Source, block: Block, place: str) -> dict[str, Block]:
    fields: dict[str, Block] = {}
    items = iter(block[2:])
    for keyword in items:
        if keyword == ":vars":
            raise source.error(block, f"{place}: existential quantifiers (:vars) are not supported", keyword)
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
