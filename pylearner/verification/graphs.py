"""Graphs of states, and the questions that verification asks of them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

Move: TypeAlias = tuple[float, list[tuple[float, int]]]
"""An action's cost, and for each of its outcomes the probability and the next state."""


@dataclass(frozen=True)
class Graph:
    """States numbered from 0, the starts first. Those past a limit were found but have no label and no moves."""

    size: int
    labels: list[Any]
    moves: list[list[Move]]

    @property
    def complete(self) -> bool:
        return len(self.moves) == self.size

    @property
    def frontier(self) -> range:
        return range(len(self.moves), self.size)

    @property
    def ends(self) -> list[int]:
        """The states with no known way on."""
        return [*(state for state, moves in enumerate(self.moves) if not moves), *self.frontier]

    def edges(self) -> Iterator[tuple[int, int]]:
        return ((state, after) for state, moves in enumerate(self.moves) for _, ways in moves for _, after in ways)

    @cached_property
    def predecessors(self) -> list[list[int]]:
        """For each state, those that lead to it, since most questions start from an end."""
        before: list[list[int]] = [[] for _ in range(self.size)]
        for state, after in self.edges():
            before[after].append(state)
        return before

    def labelled(self, label: str) -> set[int]:
        return {state for state, own in enumerate(self.labels) if own == label}

    def distances_to(self, ends: Collection[int]) -> dict[int, int]:
        """The fewest steps to one of `ends`, for each state that has a way there."""
        distances = dict.fromkeys(ends, 0)
        queue = list(distances)
        for after in queue:
            for state in self.predecessors[after]:
                if state not in distances:
                    distances[state] = distances[after] + 1
                    queue.append(state)
        return distances

    def step_towards(self, state: int, distances: dict[int, int]) -> int:
        nexts = (after for _, outcomes in self.moves[state] for _, after in outcomes)
        return min((after for after in nexts if after in distances), key=distances.__getitem__)

    def way_down(self, start: int, distances: dict[int, int]) -> list[int]:
        """A shortest way from `start` to an end that `distances` were measured to."""
        way = [start]
        while distances[way[-1]]:
            way.append(self.step_towards(way[-1], distances))
        return way

    @cached_property
    def escaping(self) -> list[int]:
        """The states from which no choice of moves can keep away from every end.

        Without chance these lead to no cycle, and each is listed after all its successors.
        """
        users: list[list[tuple[int, int]]] = [[] for _ in range(self.size)]
        for state, moves in enumerate(self.moves):
            for place, (_, outcomes) in enumerate(moves):
                for _, after in outcomes:
                    users[after].append((state, place))
        waiting = [set(range(len(moves))) for moves in self.moves]
        found = self.ends
        for after in found:
            for state, place in users[after]:
                if place in waiting[state]:
                    waiting[state].remove(place)
                    if not waiting[state]:
                        found.append(state)
        return found

    def worst_costs(self, at_ends: dict[int, float]) -> dict[int, float]:
        """Without chance, the cost of the dearest way on, for each state whose ways all lead to `at_ends`."""
        costs = dict(at_ends)
        for state in self.escaping:
            moves = self.moves[state] if state < len(self.moves) else []
            if moves and all(after in costs for _, [(_, after)] in moves):
                costs[state] = max(cost + costs[after] for cost, [(_, after)] in moves)
        return costs
