"""The best that can be done from each state of a graph."""

from __future__ import annotations

import json
import math
from typing import NamedTuple

import networkx as nx

from pylearner.policy import Policy
from pylearner.terms import Term
from pylearner.verification.graphs import Graph

# Sums of floats are not exact, and a domain may write a third as 0.3333333.
_TOLERANCE = 1e-6


class Value(NamedTuple):
    probability: float
    """Of reaching the goal."""
    cost: float | None
    """Expected, until the goal is reached or is out of reach. None where it is not known, or has no bound."""

    @property
    def is_sure(self) -> bool:
        return self.probability == 1


def is_less(number: float, other: float) -> bool:
    return number < other and not math.isclose(number, other, rel_tol=_TOLERANCE, abs_tol=1e-12)


def best_values(policy: Policy, graph: Graph, goals: set[int], chance: bool) -> dict[int, Value]:
    """The greatest probability of reaching `goals`, then the least expected cost, from the states where that is known.

    Of an incomplete graph it is known where it makes no difference whether the frontier is goals or dead ends.
    """

    def solved(ends: set[int]) -> list[Value]:
        return _with_chance(policy, graph, ends) if chance else _without_chance(graph, ends)

    if graph.complete:
        return dict(enumerate(solved(goals))) if graph.size else {}
    if not goals or any(cost < 0 for moves in graph.moves for cost, _ in moves):
        return {}
    bounds = enumerate(zip(solved(goals), solved(goals.union(graph.frontier)), strict=True))
    return {state: low for state, (low, high) in bounds if _agree(low, high)}


def may_be_sure(policy: Policy, graph: Graph, goals: set[int]) -> bool:
    """With chance, whether the first state would be sure to reach `goals` if the frontier were goals too."""
    return _with_chance(policy, graph, goals.union(graph.frontier))[0].is_sure


def _agree(low: Value, high: Value) -> bool:
    return not is_less(low.probability, high.probability) and not is_less(high.cost or 0, low.cost or 0)


def _without_chance(graph: Graph, goals: set[int]) -> list[Value]:
    """Shortest paths are far quicker than the general method."""
    if all(cost == 1 for moves in graph.moves for cost, _ in moves):
        costs = graph.distances_to(goals)
    else:
        backwards = nx.DiGraph()
        backwards.add_node("goal")
        backwards.add_weighted_edges_from(("goal", state, 0) for state in goals)
        # Of several moves between two states, the one added last counts.
        backwards.add_weighted_edges_from(
            (after, state, cost)
            for state, moves in enumerate(graph.moves)
            if state not in goals
            for cost, [(_, after)] in sorted(moves, reverse=True)
        )
        try:
            costs = nx.single_source_bellman_ford_path_length(backwards, "goal")
        except nx.NetworkXUnbounded:  # Some reward can be earned again and again.
            reaching = graph.distances_to(goals)
            return [Value(int(state in reaching), None) for state in range(graph.size)]
    return [Value(int(state in costs), costs.get(state)) for state in range(graph.size)]


def _with_chance(policy: Policy, graph: Graph, goals: set[int]) -> list[Value]:
    rows = [*graph.moves, *([] for _ in graph.frontier)]
    text = json.dumps(["goal" if state in goals else moves for state, moves in enumerate(rows)])
    return [Value(*value) for value in json.loads(policy.call("verifying", "values", Term(text)))]
