"""Judging a policy on one task. A fault counts only once a real run has shown it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import networkx as nx

from pylearner.policy import Policy
from pylearner.problem import CheckedProblem
from pylearner.verification.counterexample import Counterexample, failed_run
from pylearner.verification.faults import FAULTS, Faults
from pylearner.verification.orders import Runs
from pylearner.verification.tasks import Item, Task
from pylearner.verification.values import Value, best_values, is_less

_LEADS_TRIED = 10
_ORDERS_PER_LEAD = 20


@dataclass
class Findings:
    """What became of a task's starts."""

    complete: bool
    values: dict[int, Value]
    """Without chance, the policy's worst from each start that it always solves. With it, how it does as written."""
    failing: dict[str, set[int]] = field(default_factory=lambda: {fault: set() for fault in FAULTS})
    """For each fault, the starts from which it can happen and counts against the policy."""
    unproven: set[int] = field(default_factory=set)
    """The starts from which a fault could not be ruled out, though no run showed one."""
    example: Counterexample | None = None

    @property
    def failed(self) -> set[int]:
        return set().union(*self.failing.values())

    def record(self, start: int, example: Counterexample) -> None:
        self.failing["loop" if example.fault == "cut_off" else example.fault].add(start)
        self.unproven.discard(start)
        self.example = self.example or example


def examine(policy: Policy, task: Task, limit: int, runs_per_start: float, rng: random.Random) -> Findings:
    faults = Faults(task, limit)
    if task.chance:
        values = _values_as_written(policy, task, limit)
        findings = Findings(faults.complete and len(values) == len(task.starts), values)
    else:
        findings = Findings(faults.complete, _worst_values(task, faults, limit))
    _confirm_faults(policy, task, faults, findings, rng)
    _try_orders(policy, task, findings, runs_per_start, rng)
    return findings


def _worst_values(task: Task, faults: Faults, limit: int) -> dict[int, Value]:
    """The dearest choices may not all happen in one order, so orders are followed wherever they seem wasteful."""
    costs = faults.worst_costs()
    best = {start: value.cost for start, value in task.best.items() if value.cost is not None}
    wasteful = [start for start, cost in costs.items() if is_less(best.get(start, cost), cost)]
    if wasteful:
        runs = Runs(task, wasteful, range(task.graph.size), limit // 10).graph
        steady = runs.worst_costs(dict.fromkeys(runs.labelled("solved"), 0))
        costs |= {start: steady[place] for place, start in enumerate(wasteful) if place in steady}
    return {start: Value(1, cost) for start, cost in costs.items()}


def _values_as_written(policy: Policy, task: Task, limit: int) -> dict[int, Value]:
    if not task.graph.complete:
        return {}
    chain = Runs(task, list(task.starts), range(task.graph.size), limit, as_written=True).graph
    values = best_values(policy, chain, chain.labelled("solved"), chance=True) if chain.complete else {}
    return {start: values[start] for start in task.starts if start in values}


def _counts(task: Task, findings: Findings, start: int, fault: str) -> bool:
    """Whether a fault is the policy's own. Where no policy is sure of the goal, it need only do as well as any."""
    if not task.is_unsolvable(start):
        return True
    if start not in task.best:
        return False
    best = task.best[start].probability
    if best == 0:
        return fault == "broken"
    return start in findings.values and is_less(findings.values[start].probability, best)


def _confirm_faults(policy: Policy, task: Task, faults: Faults, findings: Findings, rng: random.Random) -> None:
    suspected = [
        (steps, fault, start)
        for fault in FAULTS
        for start, steps in faults.starts(fault).items()
        if _counts(task, findings, start, fault)
    ]
    for _, fault, start in sorted(suspected, key=lambda suspicion: suspicion[0])[:_LEADS_TRIED]:
        lead = faults.lead(fault, start)
        for problem in _orders(task.problem(start), lead.order, _ORDERS_PER_LEAD, rng):
            example = failed_run(policy, problem, lead.picks if task.chance else ())
            if example and _counts(task, findings, start, example.fault):
                findings.example = example
                for _, kind, each in suspected:
                    findings.failing[kind].add(each)
                return
    findings.unproven = {start for _, _, start in suspected}


def _try_orders(policy: Policy, task: Task, findings: Findings, runs_per_start: float, rng: random.Random) -> None:
    """Run some orders for real. The graphs miss what a cut hides, and all that is past a limit."""
    failed = findings.failed
    for start in task.starts:
        count = int(runs_per_start + rng.random())
        if not count or start in failed or task.is_unsolvable(start):
            continue
        for seed, problem in enumerate(_orders(task.problem(start), [], count, rng)):
            if example := failed_run(policy, problem, seed=seed):
                findings.record(start, example)
                break


def _orders(
    problem: CheckedProblem, needed: Iterable[tuple[Item, Item]], count: int, rng: random.Random
) -> Iterator[CheckedProblem]:
    """The problem in `count` orders that have the `needed` pairs: as near to its own as can be, and then at random."""
    listed = [*(("fact", text) for text in problem.init), *(("goal", text) for text in problem.goal)]
    graph = nx.DiGraph()
    graph.add_nodes_from(listed)
    for first, second in ((first[:2], second[:2]) for first, second in needed):
        # Facts that actions add may ask for an order that the start cannot give.
        if first in graph and second in graph and not nx.has_path(graph, second, first):
            graph.add_edge(first, second)
    for _ in range(count):
        order = listed
        if graph.number_of_edges():
            places = {entry: place for place, entry in enumerate(listed)}
            order = list(nx.lexicographical_topological_sort(graph, key=places.__getitem__))
        init, goal = (tuple(text for kind, text in order if kind == wanted) for wanted in ("fact", "goal"))
        yield CheckedProblem(init, goal, problem.name)
        rng.shuffle(listed)
