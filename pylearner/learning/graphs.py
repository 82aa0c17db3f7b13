"""The graphs of a draft: which goals come before which, and which modules call which."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import networkx as nx

from pylearner.learning.arena import Arena, Start
from pylearner.learning.drafts import Draft


def orders_are_acyclic(arena: Arena, draft: Draft, starts: Iterable[Start]) -> bool:
    """Goals that wait for each other in a ring would never open."""
    policy = arena.workshop.printed(Draft((), draft.orders)).policy
    return all(
        nx.is_directed_acyclic_graph(nx.DiGraph(map(tuple, policy.call("episodes", "goal_edges", start.term))))
        for start in starts
    )


def modules_in_use(draft: Draft, goals: Sequence[str]) -> list[str]:
    """The modules that `goals` need, each before those that it calls."""
    graph = nx.DiGraph([("", goal) for goal in goals])
    graph.add_edges_from((rule.module, called) for rule in draft.rules for called in rule.calls)
    return list(nx.bfs_tree(graph, ""))[1:]


def grouped(draft: Draft, goals: Sequence[str]) -> tuple[Draft, tuple[int, ...]]:
    """The same policy with each subgoal's rules together, and the positions where the groups start.

    The rules for `goals` stay as they are, since their order decides between open goals.
    """
    if "any" in draft.modules:
        return draft, ()
    order = dict.fromkeys([*modules_in_use(draft, goals), *(rule.module for rule in draft.rules)])
    rules = [rule for rule in draft.rules if rule.module in goals]
    starts = []
    for module in order:
        if module not in goals:
            starts.append(len(rules))
            rules += draft.module(module)
    return Draft(tuple(rules), draft.orders), tuple(starts)
