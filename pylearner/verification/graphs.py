"""What the graphs that Prolog lays out say about a policy."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import networkx as nx

FAULTS = ("broken", "stuck", "loop")


class StateGraph:
    """States numbered from 0, the starts first. Edges point backwards, since every question starts from an end."""

    def __init__(self, answer: dict[str, str]) -> None:
        rows = json.loads(answer["rows"])
        self.codes = answer["codes"].split()
        self.labels = [label for label, _ in rows]
        self.backwards = nx.DiGraph()
        self.backwards.add_nodes_from(range(len(self.codes)))
        self.backwards.add_edges_from((after, state) for state, (_, nexts) in enumerate(rows) for after in nexts)

    @property
    def complete(self) -> bool:
        return len(self.labels) == len(self.codes)

    def labelled(self, label: str) -> set[int]:
        return {state for state, own in enumerate(self.labels) if own == label}

    def distances_to(self, ends: Iterable[int]) -> dict[int, int]:
        """The fewest steps to one of `ends`, for each state that has a way there."""
        layers = nx.bfs_layers(self.backwards, list(ends))
        return {state: distance for distance, layer in enumerate(layers) for state in layer}

    def on_cycles(self) -> set[int]:
        components = nx.strongly_connected_components(self.backwards)
        return set(nx.nodes_with_selfloops(self.backwards)).union(*(each for each in components if len(each) > 1))

    def longest_ways(self, left_out: Collection[int]) -> dict[int, int]:
        """The most steps to an end, for each state but `left_out`, which holds all that lead to a cycle."""
        rest = self.backwards.subgraph(set(self.backwards) - set(left_out)) if left_out else self.backwards
        layers = nx.topological_generations(rest)
        return {state: length for length, layer in enumerate(layers) for state in layer}

    def way_down(self, start: int, distances: dict[int, int]) -> list[int]:
        """A shortest way from `start` to an end that `distances` were measured to."""
        way = [start]
        while distances[way[-1]]:
            way.append(self._nearest_successor(way[-1], distances))
        return way

    def way_round(self, state: int) -> list[int]:
        """A shortest cycle: the states after `state`, up to itself again."""
        distances = self.distances_to([state])
        return self.way_down(self._nearest_successor(state, distances), distances)

    def _nearest_successor(self, state: int, distances: dict[int, int]) -> int:
        successors: list[int] = [after for after in self.backwards.predecessors(state) if after in distances]
        return min(successors, key=distances.__getitem__)


@dataclass(frozen=True)
class Task:
    """One goal among one set of static facts, and where the policy can go from its starts."""

    statics: list[str]
    goal: list[str]
    fluents: list[str]
    """The fact that each bit of a state's code stands for."""
    starts: range
    graph: StateGraph
    shortest: dict[int, int] | None
    """The length of the shortest safe plan from each start that has one; None where that was not measured."""

    def facts(self, state: int) -> list[str]:
        bits = f"{int(self.graph.codes[state], 16):b}"[::-1]
        return [fact for fact, bit in zip(self.fluents, bits, strict=False) if bit == "1"]

    def is_hopeless(self, start: int) -> bool:
        return self.shortest is not None and start not in self.shortest


def read_tasks(answer: dict[str, Any]) -> Iterator[Task]:
    for world in answer["worlds"]:
        space = StateGraph(world["space"]) if world["space"] else None
        for place, task in enumerate(world["tasks"]):
            graph, starts = StateGraph(task["graph"]), range(task["starts"])
            shortest = None
            if space:
                distances = space.distances_to(state for state, met in enumerate(space.labels) if place in met)
                by_code = {space.codes[state]: distance for state, distance in distances.items()}
                shortest = {start: by_code[graph.codes[start]] for start in starts if graph.codes[start] in by_code}
            yield Task(world["statics"], task["goal"], answer["facts"], starts, graph, shortest)


@dataclass(frozen=True)
class Failure:
    """One way to go wrong: the states from a start to where it shows."""

    task: Task
    fault: str
    way: list[int]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.way), len(self.task.statics) + len(self.task.facts(self.way[0]))


@dataclass(frozen=True)
class Findings:
    """What became of a task's starts."""

    failing: dict[str, list[int]]
    """For each fault, the starts from which it can happen and counts against the policy."""
    longest: dict[int, int]
    """The most moves that the policy can take, from each start where it always reaches the goal."""
    failures: list[Failure]
    """The quickest failure of each kind."""


def examine(task: Task) -> Findings:
    graph = task.graph
    ends = {"broken": graph.labelled("broken"), "stuck": graph.labelled("stuck"), "loop": graph.on_cycles()}
    failing: dict[str, list[int]] = {}
    failures = []
    unsafe: set[int] = set()
    for fault in FAULTS:
        distances = graph.distances_to(ends[fault])
        unsafe.update(distances)
        failing[fault] = [
            start for start in task.starts if start in distances and (fault == "broken" or not task.is_hopeless(start))
        ]
        if failing[fault]:
            way = graph.way_down(min(failing[fault], key=distances.__getitem__), distances)
            failures.append(Failure(task, fault, way + graph.way_round(way[-1]) if fault == "loop" else way))
    longest = graph.longest_ways(unsafe) if graph.complete else {}
    return Findings(failing, {start: longest[start] for start in task.starts if start in longest}, failures)
