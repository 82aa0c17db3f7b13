"""Which of a policy's modules call which, laid out as one column so that it fits a phone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import networkx as nx


@dataclass(frozen=True)
class Module:
    name: str
    lines: list[int]
    """Where each of its rules starts."""
    actions: list[str]
    calls: list[str]
    root: bool
    """Whether the example has such a goal."""


def modules(clauses: Sequence[Mapping[str, Any]], roots: Sequence[str]) -> list[Module]:
    """The policy's modules and those that they call, with callers before what they call as far as cycles allow."""
    rules = [{"line": clause["line"], **clause["rule"]} for clause in clauses if clause["rule"]]
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted((rule["module"] for rule in rules), key=lambda name: name not in roots))
    graph.add_edges_from((rule["module"], called) for rule in rules for called in rule["calls"])
    found = []
    for name in reversed(list(nx.dfs_postorder_nodes(graph))):
        own = [rule for rule in rules if rule["module"] == name]
        actions = sorted({rule["name"] for rule in own if rule["name"]})
        found.append(Module(name, [rule["line"] for rule in own], actions, list(graph.successors(name)), name in roots))
    return found
