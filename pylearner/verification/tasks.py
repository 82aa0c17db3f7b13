"""Reading the graphs that Prolog lays out."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from pylearner.policy import Policy
from pylearner.problem import CheckedProblem
from pylearner.verification.graphs import Graph
from pylearner.verification.values import Value, best_values, may_be_sure

TieTree: TypeAlias = "int | list[tuple[int, TieTree]]"
"""The place of a move, or the items of a tie, each with what follows where it comes first."""


class Item(NamedTuple):
    """Something whose place in an order can decide a tie; see prolog/verify/ties.pl."""

    kind: str
    """`fact`, `goal`, `open` or `any`."""
    text: str
    predicate: str


class Ties(NamedTuple):
    """How order decides the policy's move in one state."""

    tree: TieTree
    open_goals: list[int]
    arrivals: list[list[list[list[int]]]]
    """For each move and outcome, the facts that it adds, in batches. Within a batch their order is not known."""


@dataclass(frozen=True)
class Task:
    """One goal among one set of static facts, and where the policy can go from its starts."""

    name: str
    chance: bool
    has_costs: bool
    own_facts: list[str]
    """The facts of the domain's file, which every problem has."""
    given: list[str] | None
    """The facts of the one start, in their order, for a problem that the user gave."""
    statics: list[str]
    goal: list[str]
    fluents: list[str]
    """The fact that each bit of a state's code stands for."""
    codes: list[str]
    starts: range
    graph: Graph
    items: list[Item]
    ties: dict[int, Ties]
    best: dict[int, Value]
    """The best that any policy can do from each start, where that is known."""
    always_risky: bool
    """Whether a given problem, though its best is not known, has a risk that no policy can avoid."""

    def problem(self, start: int) -> CheckedProblem:
        init = self.given
        if init is None:
            bits = f"{int(self.codes[start], 16):b}"[::-1]
            fluents = {fact for fact, bit in zip(self.fluents, bits, strict=False) if bit == "1"}
            init = [*self.statics, *sorted(fluents.difference(self.own_facts))]
        return CheckedProblem(tuple(init), tuple(self.goal), self.name)

    def is_unsolvable(self, start: int) -> bool:
        """Whether it is known that no policy is sure to reach the goal."""
        return self.always_risky or (start in self.best and not self.best[start].is_sure)


def count_starts(answer: dict[str, Any]) -> int:
    return sum(task["starts"] for world in answer["worlds"] for task in world["tasks"])


def read_tasks(policy: Policy, name: str, answer: dict[str, Any]) -> Iterator[Task]:
    for world in answer["worlds"]:
        space_codes, space, _ = _read_graph(world["space"] or {"codes": "", "rows": ""})
        for place, task in enumerate(world["tasks"]):
            codes, graph, ties = _read_graph(task["graph"])
            starts = range(task["starts"])
            goals = {state for state, met in enumerate(space.labels) if place in met}
            values = best_values(policy, space, goals, answer["chance"])
            best = {space_codes[state]: value for state, value in values.items()}
            unknown = answer["chance"] and "init" in answer and 0 not in values
            yield Task(
                name,
                chance=answer["chance"],
                has_costs=world["costs"],
                own_facts=answer["own"],
                given=answer.get("init"),
                statics=world["statics"],
                goal=task["goal"],
                fluents=answer["facts"],
                codes=codes,
                starts=starts,
                graph=graph,
                items=[Item(*item) for item in task["graph"]["items"]],
                ties=ties,
                best={start: best[codes[start]] for start in starts if codes[start] in best},
                always_risky=unknown and not may_be_sure(policy, space, goals),
            )


def _read_graph(answer: dict[str, str]) -> tuple[list[str], Graph, dict[int, Ties]]:
    codes, rows = answer["codes"].split(), [json.loads(row) for row in answer["rows"].split()]
    graph = Graph(len(codes), [label for label, _, _ in rows], [moves for _, moves, _ in rows])
    return codes, graph, {state: Ties(*ties) for state, (_, _, ties) in enumerate(rows) if ties}
