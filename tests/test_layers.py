"""Imports point one way, and the jobs that belong to one place stay there."""

import ast
import re

import networkx
import pytest
from installation import CHECKOUT

# A part may import from itself and from the rows above its own. Python parts that are not named are features.
PROLOG_LAYERS = [
    {"world"},
    {"policy"},
    {"search"},
    {"explain", "verify"},
    {"learn", "model"},
    {"api", "console", "pylearner"},
]
PYTHON_LAYERS = [
    {"errors", "terms", "intervals", "notebook", "collector"},
    {"files", "screening", "engine"},
    {"problem", "pddl"},
    {"domain"},
    {"searching"},
    {"policy"},
    {"runs"},
    {"FEATURE"},
    {"__init__"},
    {"cli"},
    {"__main__"},
]

PYTHON = {path.relative_to(CHECKOUT): ast.parse(path.read_bytes()) for path in (CHECKOUT / "pylearner").rglob("*.py")}
PROLOG = {
    path.relative_to(CHECKOUT): re.sub(r"(?s:/\*.*?\*/)|%.*", "", path.read_text(encoding="utf-8"))
    for path in (CHECKOUT / "prolog").rglob("*.pl")
    if path.parent.name != "domains"
}


def part(path):
    return path.parts[1].split(".")[0]


def layer(name, layers):
    for wanted in (name, "FEATURE"):
        for number, names in enumerate(layers):
            if wanted in names:
                return number
    pytest.fail(f"{name} has no place in the layers")


def python_imports(path):
    """Dotted names, down to what `from` takes, wherever in the file they are imported."""
    for node in ast.walk(PYTHON[path]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.parts[: -node.level] if node.level else ()
            yield from (".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names)


def python_graph():
    """The files that each file imports from."""
    homes = {".".join(path.with_suffix("").parts).removesuffix(".__init__"): path for path in PYTHON}
    return {
        path: {homes.get(name) or homes.get(name.rpartition(".")[0]) for name in python_imports(path)} - {None, path}
        for path in PYTHON
    }


def prolog_graph():
    """What each file loads, and the modules that it calls by name without loading them."""
    homes = {re.search(r":- module\((\w+)", text)[1]: path for path, text in PROLOG.items()}
    graph = {}
    for path, text in PROLOG.items():
        loaded = re.findall(r":- (?:use_module|reexport|ensure_loaded|autoload)\(\s*'?([\w./]+)'?\s*[,)]", text)
        files = {(CHECKOUT / path.parent / name).resolve().with_suffix(".pl").relative_to(CHECKOUT) for name in loaded}
        graph[path] = (files | {homes[name] for name in re.findall(r"(\w+):\w", text) if name in homes}) - {path}
    return graph


def circles(graph):
    groups = networkx.strongly_connected_components(networkx.DiGraph(graph))
    return [sorted(map(str, group)) for group in groups if len(group) > 1]


@pytest.mark.parametrize(
    ("graph", "layers", "expected"),
    [(python_graph(), PYTHON_LAYERS, ("domain", "engine")), (prolog_graph(), PROLOG_LAYERS, ("policy", "world"))],
    ids=["python", "prolog"],
)
def test_imports_point_one_way_and_make_no_circle(graph, layers, expected):
    imports = [(user, used) for user, files in graph.items() for used in files]
    between_parts = [(part(user), part(used)) for user, used in imports]
    assert expected in between_parts
    assert [f"{user} {used}" for user, used in imports if layer(part(used), layers) > layer(part(user), layers)] == []
    assert circles(between_parts) == []
    assert circles(graph) == []


def test_only_the_engine_imports_pyswip():
    importers = {part(path) for path in PYTHON if any(name.startswith("pyswip") for name in python_imports(path))}
    assert importers == {"engine"}


def test_only_the_command_line_prints_or_exits():
    reserved = {"print", "exit", "quit", "SystemExit", "sys.exit", "os._exit", "sys.stdout.write", "sys.stderr.write"}

    def used(tree):
        calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
        raised = (node.exc for node in ast.walk(tree) if isinstance(node, ast.Raise) and node.exc)
        return reserved & set(map(ast.unparse, [*calls, *raised]))

    assert {part(path) for path, tree in PYTHON.items() if used(tree)} == {"cli", "__main__"}
