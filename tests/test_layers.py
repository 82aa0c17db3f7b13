"""Imports point one way, and the jobs that belong to one place stay there."""

import ast
import graphlib
import re

import pytest
from installation import CHECKOUT

# A part may import from itself and from the rows above its own. Python parts that are not named are features.
PROLOG_LAYERS = [{"world"}, {"policy"}, {"search"}, {"explain", "verify"}, {"learn", "model"}, {"api", "console"}]
PYTHON_LAYERS = [
    {"errors", "terms"},
    {"files", "screening", "engine"},
    {"problem", "pddl"},
    {"domain"},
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
    """Dotted names, down to what `from` takes, wherever in the file they are imported.

    Jupyter looks for `_repr_html_` on the value itself, so that method alone may reach up to the report.
    """
    nodes = list(ast.walk(PYTHON[path]))
    hooks = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == "_repr_html_"]
    for node in set(nodes).difference(*map(ast.walk, hooks)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.parts[: -node.level] if node.level else ()
            yield from (".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names)


def python_graph():
    graph = {part(path): set() for path in PYTHON}
    for path in PYTHON:
        for package, name, *_ in (f"{imported}.".split(".") for imported in python_imports(path)):
            if package == "pylearner":
                graph[part(path)] |= {name if name in graph else "__init__"} - {part(path)}
    return graph


def prolog_graph():
    """What each file loads, and the modules that it calls by name without loading them."""
    homes = {re.search(r":- module\((\w+)", text)[1]: path for path, text in PROLOG.items()}
    graph = {}
    for path, text in PROLOG.items():
        loaded = re.findall(r":- (?:use_module|reexport|ensure_loaded|autoload)\(\s*'?([\w./]+)'?\s*[,)]", text)
        files = {(CHECKOUT / path.parent / name).resolve().with_suffix(".pl").relative_to(CHECKOUT) for name in loaded}
        graph[path] = (files | {homes[name] for name in re.findall(r"(\w+):\w", text) if name in homes}) - {path}
    return graph


def upward(edges, layers):
    return [(user, used) for user, used in edges if layer(used, layers) > layer(user, layers)]


def test_python_imports_point_one_way():
    graph = python_graph()
    assert "engine" in graph["domain"]
    assert upward([(user, used) for user in graph for used in graph[user]], PYTHON_LAYERS) == []
    graphlib.TopologicalSorter(graph).prepare()


def test_prolog_imports_point_one_way():
    edges = {(part(user), part(used)) for user, files in prolog_graph().items() for used in files}
    assert ("policy", "world") in edges
    assert upward(edges, PROLOG_LAYERS) == []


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
