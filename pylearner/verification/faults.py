"""Finding the starts from which some order of facts and goals, and some outcomes, lead a policy to a fault."""

from __future__ import annotations

from dataclasses import dataclass

import networkx as nx

from pylearner.verification.graphs import Graph
from pylearner.verification.orders import Runs
from pylearner.verification.tasks import Item, Task

FAULTS = ("broken", "stuck", "loop")


@dataclass(frozen=True)
class Lead:
    """A way from a start to a fault, for a real run to confirm."""

    start: int
    order: list[tuple[Item, Item]]
    """The items that must come before others."""
    picks: list[int]
    """The outcome of each step, from 1."""


class Faults:
    """What can go wrong from the starts of a task.

    Most policies are right whichever way each tie falls. So orders, of which there are many, are followed only
    through the states from which some way of breaking ties leads to a fault.
    """

    def __init__(self, task: Task, limit: int) -> None:
        graph = task.graph
        circling = set(range(graph.size)).difference(graph.escaping)
        doubtful = graph.distances_to(graph.labelled("broken") | graph.labelled("stuck") | circling)
        self._task = task
        self._suspects = [start for start in task.starts if start in doubtful]
        self._runs = Runs(task, self._suspects, doubtful, limit)
        ends = {fault: self._runs.graph.labelled(fault) for fault in FAULTS} | {"loop": self._loops()}
        self._distances = {fault: self._runs.graph.distances_to(ends[fault]) for fault in FAULTS}
        self.complete = graph.complete and self._runs.graph.complete

    def starts(self, fault: str) -> dict[int, int]:
        """The starts that can lead to `fault`, each with the fewest steps that takes."""
        distances = self._distances[fault]
        return {start: distances[place] for place, start in enumerate(self._suspects) if place in distances}

    def lead(self, fault: str, start: int) -> Lead:
        graph, positions = self._runs.graph, self._runs.positions
        way = graph.way_down(self._suspects.index(start), self._distances[fault])
        if fault == "loop":
            state = positions[way[-1]].state
            distances = graph.distances_to([place for place, each in enumerate(positions) if each.state == state])
            way += graph.way_down(graph.step_towards(way[-1], distances), distances)
        return Lead(start, *self._runs.needs(way))

    def worst_costs(self) -> dict[int, float]:
        """Without chance, the most that the policy can spend from each start where it always reaches the goal."""
        graph, runs = self._task.graph, self._runs
        costs = graph.worst_costs(dict.fromkeys(graph.labelled("solved"), 0))
        known = {place: costs[each.state] for place, each in enumerate(runs.positions) if each.state in costs}
        steady = runs.graph.worst_costs(known)
        looping = self.starts("loop")
        costs |= {start: steady[place] for place, start in enumerate(self._suspects) if place in steady}
        return {start: costs[start] for start in self._task.starts if start in costs and start not in looping}

    def _loops(self) -> set[int]:
        """The positions whose state can come round again and, with chance, from which no outcome leads to an end."""
        graph = self._runs.graph
        if not graph.size:
            return set()
        returning = _returning(graph, [position.state for position in self._runs.positions], self._task.graph)
        return returning.difference(graph.distances_to(graph.ends)) if self._task.chance else returning


def _returning(graph: Graph, states: list[int], whole: Graph) -> set[int]:
    """The positions that lead to a position of their own state. Such a way stays in one component of `whole`."""
    components, bits = {}, {}
    everything = nx.DiGraph(whole.edges())
    everything.add_nodes_from(range(whole.size))
    for number, members in enumerate(nx.strongly_connected_components(everything)):
        for bit, state in enumerate(members):
            components[state], bits[state] = number, bit
    inner = nx.DiGraph(edge for edge in graph.edges() if components[states[edge[0]]] == components[states[edge[1]]])
    condensed = nx.condensation(inner)
    reached: dict[int, int] = {}
    for group in reversed(list(nx.topological_sort(condensed))):
        mask = 0
        for place in condensed.nodes[group]["members"]:
            mask |= 1 << bits[states[place]]
        for later in condensed.successors(group):
            mask |= reached[later]
        reached[group] = mask
    groups = condensed.graph["mapping"]
    return {here for here, there in inner.edges if reached[groups[there]] >> bits[states[here]] & 1}
