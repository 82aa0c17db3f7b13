"""Counts over the starts that were verified."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from pylearner.verification.findings import Findings
from pylearner.verification.tasks import Task
from pylearner.verification.values import Value, is_less

_MEANS = ("probability", "best_probability", "expected_cost", "best_expected_cost")
_GREATEST = ("worst_excess", "has_costs", "has_chance")


@dataclass(frozen=True)
class Tally:
    """Counts over some starts. A start is a state with a goal."""

    name: str
    """What was covered: a size of a named goal, or a problem."""
    starts: int
    states: int
    """The states that the policy can reach from the starts, these included, counted once for each goal."""
    failing: int
    """The starts from which the policy can go wrong. The next three count them by fault, and may overlap."""
    stuck: int
    looping: int
    breaking: int
    unsolvable: int
    """The starts from which no policy is sure to reach the goal and keep the constraints."""
    unmeasured: int
    """The starts whose best cost is unknown, as where the state space was past the limit."""
    unfinished: int
    """The starts from which the policy's own states were past the limit, and only some were checked."""
    unproven: int
    """The starts from which a fault could not be ruled out, though no order that was run showed one."""
    compared: int
    """The starts where the policy is as sure as any, and the best cost is known. The next four are about these."""
    wasteful: int
    policy_moves: float
    """The total of the policy's costs, under its worst choices or, with chance, expected. A move costs 1 by default."""
    optimal_moves: float
    worst_excess: float
    has_costs: bool
    has_chance: bool
    probability: float | None
    """With chance, that of reaching the goal. This and the rest are means over the starts, or None where unknown."""
    best_probability: float | None
    expected_cost: float | None
    best_expected_cost: float | None

    @property
    def correct(self) -> bool:
        return not self.failing and self.unsolvable < self.starts

    @property
    def total_excess(self) -> float:
        return self.policy_moves - self.optimal_moves

    @property
    def optimal(self) -> bool | None:
        """Whether the policy costs no more than the best; None where that is not known."""
        if self.failing or self.wasteful:
            return False
        return None if self.unmeasured or self.unproven or not self.compared else True


def tally(task: Task, findings: Findings) -> Tally:
    failed = findings.failed
    costs = [
        (own.cost, best.cost)
        for start, own in findings.values.items()
        if start not in failed and (best := task.best.get(start)) and not is_less(own.probability, best.probability)
        if best.probability and own.cost is not None and best.cost is not None
    ]
    excesses = [own - best for own, best in costs if is_less(best, own)]
    measured = [best for best in task.best.values() if best.cost is not None or not best.probability]
    starts = len(task.starts)

    def means(values: dict[int, Value]) -> list[float | None]:
        if not task.chance or len(values) < starts:
            return [None, None]
        return [None if None in column else sum(column) / starts for column in zip(*values.values(), strict=True)]

    (probability, cost), (best_probability, best_cost) = means(findings.values), means(task.best)
    return Tally(
        task.name,
        starts=starts,
        states=len(task.graph.labels),
        failing=len(failed),
        stuck=len(findings.failing["stuck"]),
        looping=len(findings.failing["loop"]),
        breaking=len(findings.failing["broken"]),
        unsolvable=sum(map(task.is_unsolvable, task.starts)),
        unmeasured=starts - len(measured),
        unfinished=0 if findings.complete else starts,
        unproven=len(findings.unproven),
        compared=len(costs),
        wasteful=len(excesses),
        policy_moves=sum(own for own, _ in costs),
        optimal_moves=sum(best for _, best in costs),
        worst_excess=max(excesses, default=0),
        has_costs=task.has_costs,
        has_chance=task.chance,
        probability=probability,
        best_probability=best_probability,
        expected_cost=cost,
        best_expected_cost=best_cost,
    )


def combined(tallies: Sequence[Tally]) -> dict[str, Any]:
    """Each field of a Tally but its name, over all of `tallies`."""
    weights = [part.starts for part in tallies]

    def combine(name: str, values: list[Any]) -> Any:
        if name not in _MEANS:
            return max(values) if name in _GREATEST else sum(values)
        return None if None in values else sum(v * w for v, w in zip(values, weights, strict=True)) / sum(weights)

    return {each.name: combine(each.name, [getattr(part, each.name) for part in tallies]) for each in fields(Tally)[1:]}
