"""Reads what a file declares: types, objects, parameters, predicates and functions."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from pylearner.errors import did_you_mean
from pylearner.pddl.library import Block, MalformedError, parse_typed_list
from pylearner.pddl.model import OBJECT, REWARD, TOTAL_COST, Declarations, Type, Variables
from pylearner.pddl.source import Source, quoted


def read_declarations(source: Source, sections: Mapping[str, Block]) -> Declarations:
    ancestors = _read_types(source, sections.get(":types", []))
    return Declarations(
        ancestors=ancestors,
        constants=read_objects(source, sections.get(":constants", []), ancestors, {}),
        predicates=_read_predicates(source, sections.get(":predicates", []), ancestors),
        function_arities=_read_functions(source, sections.get(":functions", [])),
        derived=frozenset(filter(None, map(_derived_name, source.root[2:]))),
    )


def read_objects(
    source: Source, section: Block, ancestors: Mapping[str, frozenset[str]], constants: Mapping[str, frozenset[str]]
) -> dict[str, frozenset[str]]:
    """Every type of every object, constants included. One declared twice, or with `either`, has all the types named."""
    objects = dict(constants)
    for name, members in _typed_names(source, section, section[1:], ancestors):
        if name.startswith(("?", ":")):
            raise source.error(section, f"{quoted(name)} cannot name an object", name)
        objects[name] = objects.get(name, frozenset()).union(*(ancestors[member] for member in members))
    return objects


def read_variables(source: Source, block: Block, items: Block, types: Collection[str], place: str) -> Variables:
    variables: dict[str, Type] = {}
    for name, kind in _read_parameters(source, block, items, types):
        if name in variables:
            raise source.error(block, f"{place}: a second parameter called {name}")
        variables[name] = kind
    return tuple(variables.items())


def _read_parameters(source: Source, block: Block, items: Block, types: Collection[str]) -> list[tuple[str, Type]]:
    parameters = _typed_names(source, block, items, types)
    for name, _ in parameters:
        if not name.startswith("?"):
            raise source.error(block, f"the parameter {quoted(name)} must start with '?'", name)
    return parameters


def check_name(source: Source, block: Block, name: str) -> None:
    """Refuses symbols, such as `==`, which as Prolog conditions would mean something else."""
    if not (name[0].isalnum() or name[0] == "_"):
        raise source.error(block, f"the name {quoted(name)} must start with a letter or a digit", name)


def _derived_name(section: Block) -> str | None:
    match section:
        case [":derived", [str(name), *_], *_]:
            return name
    return None


def _typed_names(source: Source, block: Block, items: Block, types: Collection[str] | None) -> list[tuple[str, Type]]:
    try:
        entries = parse_typed_list(items)
    except MalformedError as error:
        raise source.error(block, f"{error.cause}: {quoted(error.item or block)}") from None
    return [(name, _read_type(source, block, written, types)) for name, written in entries]


def _read_type(source: Source, block: Block, written: str | Block, types: Collection[str] | None) -> Type:
    members = [written] if isinstance(written, str) else written[1:]
    if not members or not all(isinstance(member, str) for member in members):
        raise source.error(block, f"expected (either TYPE ...), not {quoted(written)}")
    for member in members:
        if types is not None and member not in types:
            raise source.error(block, f"undefined type {quoted(member)}{did_you_mean(member, types)}", member)
    return tuple(sorted(set(members)))


def _read_types(source: Source, section: Block) -> dict[str, frozenset[str]]:
    parents: dict[str, set[str]] = {"object": set()}
    for name, members in _typed_names(source, section, section[1:], None):
        if name == "object" and members != OBJECT:
            raise source.error(section, "the type object includes all others, so it cannot have a parent")
        for mentioned in (name, *members):
            check_name(source, section, mentioned)
            parents.setdefault(mentioned, set())
        parents[name].update(set(members) - {name})

    ancestors = {}
    for name in parents:
        above: set[str] = set()
        level = parents[name]
        while level:
            above |= level
            level = {parent for member in level for parent in parents[member]} - above
        if name in above:
            raise source.error(section, f"the type {name} is its own supertype", name)
        ancestors[name] = frozenset({name, "object", *above})
    return ancestors


def _read_predicates(source: Source, section: Block, types: Collection[str]) -> dict[str, tuple[Type, ...]]:
    predicates: dict[str, tuple[Type, ...]] = {}
    for block in section[1:]:
        match block:
            case ["=", *_]:
                pass  # Some older domains declare equality.
            case [str(name), *items]:
                check_name(source, block, name)
                signature = tuple(kind for _, kind in _read_parameters(source, block, items, types))
                if predicates.setdefault(name, signature) != signature:
                    raise source.error(block, f"the predicate {name} is declared twice, with different parameters")
            case _:
                raise source.error(section, f"expected (PREDICATE ?PARAMETER ...), not {quoted(block)}", block)
    return predicates


def _read_functions(source: Source, section: Block) -> dict[str, int]:
    arities = {TOTAL_COST: 0, REWARD: 0}
    for block in section[1:]:
        match block:
            case "-" | "number" | "-number" | "int" | "integer" | "float" | "real":
                pass
            case [str(name), *items]:
                check_name(source, block, name)
                arities[name] = len(_typed_names(source, block, items, None))
            case _:
                raise source.unsupported(section, "object fluents")
    return arities
