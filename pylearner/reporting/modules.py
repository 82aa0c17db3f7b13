"""Which of a policy's modules call which."""

from __future__ import annotations

import textwrap

import networkx as nx
from markupsafe import Markup

from pylearner.policy import Policy
from pylearner.problem import CheckedProblem
from pylearner.reporting.charts import BLUE, GREY, INK, drawing, svg

_LABEL_WIDTH = 24


def module_graph(policy: Policy, problem: CheckedProblem) -> nx.DiGraph:
    """An edge for each call. A module has its number of `rules`, its `actions`, and whether it is a `root`."""
    answer = policy.call("showing", "module_calls", problem.term)
    graph = nx.DiGraph()
    for rule in answer["rules"]:
        graph.add_node(rule["module"])
        graph.add_edges_from((rule["module"], called) for called in rule["calls"])
    for module, data in graph.nodes(data=True):
        actions = [rule["action"] for rule in answer["rules"] if rule["module"] == module]
        data.update(rules=len(actions), actions=sorted(set(filter(None, actions))), root=module in answer["roots"])
    return graph


def graph_chart(graph: nx.DiGraph) -> Markup:
    layers = _layers(graph)
    width, height = 2.4 * max(map(len, layers)), 1.05 * len(layers)
    with drawing(width + 0.6, height) as figure:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(-width / 2 - 0.3, width / 2 + 0.3), ylim=(len(layers) - 0.5, -0.5))
        axes.set_axis_off()
        boxes = {}
        for depth, layer in enumerate(layers):
            for place, module in enumerate(layer):
                data = graph.nodes[module]
                frame = {
                    "boxstyle": "round,pad=0.55",
                    "facecolor": "#dfebfb" if data["root"] else "white",
                    "edgecolor": BLUE if data["rules"] else GREY,
                    "linestyle": "-" if data["rules"] else "--",
                }
                across = 2.4 * (place - (len(layer) - 1) / 2)
                boxes[module] = axes.text(across, depth, _label(graph, module), ha="center", va="center", bbox=frame)
        for caller, called in graph.edges:
            if caller != called:
                tail, head = boxes[caller], boxes[called]
                straight = head.get_position()[1] > tail.get_position()[1] and not graph.has_edge(called, caller)
                arrow = {
                    "arrowstyle": "-|>",
                    "color": INK,
                    "connectionstyle": f"arc3,rad={0 if straight else 0.25}",
                    "patchA": tail.get_bbox_patch(),
                    "patchB": head.get_bbox_patch(),
                }
                axes.annotate("", head.get_position(), tail.get_position(), arrowprops=arrow, zorder=4)
        figure.set_layout_engine("none")
        return svg(figure)


def _layers(graph: nx.DiGraph) -> list[list[str]]:
    """Modules by their distance from those that nothing outside their own cycle calls."""
    cycles = nx.condensation(graph)
    tops = [
        max(sorted(cycles.nodes[cycle]["members"]), key=lambda module: graph.nodes[module]["root"])
        for cycle, callers in cycles.in_degree
        if not callers
    ]
    return list(nx.bfs_layers(graph, sorted(tops)))


def _label(graph: nx.DiGraph, module: str) -> str:
    name = textwrap.fill(module, _LABEL_WIDTH, max_lines=2, placeholder="…")
    return f"{name}\n(calls itself)" if graph.has_edge(module, module) else name
