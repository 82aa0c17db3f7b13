"""What the teacher found in one failure, with the rules that it suggests."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from pylearner.learning.library import (
    FINISHING,
    GATHERING,
    GIVING_WAY,
    LAST_RESORT,
    ONE_STEP_AWAY,
    ROUTE,
    Library,
    Rank,
)
from pylearner.learning.programs import Clause, Program

_ROUTE_VARIANTS = ("safe", "sure", "open", "plain", "cheap", "any")


@dataclass(frozen=True)
class Chain:
    """The rules that explain one good step, from the goal down, and the other clauses that they need."""

    rules: tuple[Clause, ...]
    beside: tuple[Clause, ...]
    is_bold: bool = field(default=False, compare=False)
    """Its routes ignore obstacles."""


@dataclass(frozen=True)
class Step:
    example: int
    policy: str
    """Whether the policy `agrees`, `differs` or is `stuck` here."""
    chains: tuple[Chain, ...]
    """Other ways to explain the step, from the likeliest."""
    is_explained: bool
    """False where no chain of subgoals leads to it, so that its one rule is a guess."""


@dataclass(frozen=True)
class Lesson:
    """A bad choice or none, and the teacher's way on from the same state."""

    error: str
    state: tuple[str, ...]
    action: str
    blamed: tuple[Clause, ...]
    steps: tuple[Step, ...]
    orders: tuple[Clause, ...]
    others: tuple[tuple[Clause, ...], ...]
    """The rules for each other action that could do the job of the last blamed rule."""
    yielding: tuple[tuple[Clause, ...], ...]
    """Sets of rules by which the blamed goal gives way to the goals that would undo it."""
    postponing: tuple[Clause, ...]
    """Rules that take the blamed action, from which there was no way back, only as a last resort."""
    gathering: tuple[Clause, ...]
    """Rules that first gather what lasts, so that the goals need not take turns at it."""

    @property
    def example(self) -> int:
        return self.steps[0].example


def read_lesson(library: Library, program: Program, answer: dict[str, Any]) -> Lesson:
    """`answer` is from `lesson/3`, about an episode of `program`."""
    owners = library.printed(program).owners
    steps = tuple(
        Step(step["example"], step["policy"], _chains(library, step), step["explained"]) for step in answer["steps"]
    )
    orders = library.derived("order", answer["orders"])
    others = tuple(library.derived("cover", handles) for handles in answer["others"])
    for rule in (rule for rules in others for rule in rules):
        library.ranks.setdefault(rule, FINISHING if rule.action else ONE_STEP_AWAY)
    return Lesson(
        error=answer["error"],
        state=tuple(answer["state"]),
        action=answer["action"],
        blamed=tuple(owners[rule - 1] for rule in answer["rules"]),
        steps=steps,
        orders=orders,
        others=others,
        yielding=tuple(_family(library, handles, GIVING_WAY) for handles in answer["yielding"]),
        postponing=_family(library, answer["postponing"], LAST_RESORT),
        gathering=_family(library, answer["gathering"], GATHERING),
    )


def _family(library: Library, handles: list[int], rank: Rank) -> tuple[Clause, ...]:
    """Rules that are learned and dropped together."""
    family = library.derived("cover", handles)
    library.ranks |= dict.fromkeys(family, rank)
    library.siblings |= dict.fromkeys(family, family)
    return family


def _chains(library: Library, step: dict[str, Any]) -> tuple[Chain, ...]:
    uses = library.journal.settings.uses
    variants = (_ROUTE_VARIANTS if uses("routes") else ("none",)) if uses("modularise") else ()
    chains = [
        _chain(library, step["chains"][name], is_bold=name == "any") for name in variants if name in step["chains"]
    ]
    for chain in (chain for chain in chains[:1] if not chain.is_bold):
        library.taught |= dict.fromkeys(filter(library.is_route, (*chain.rules, *chain.beside)))
    for gentler in library.derived("module", [step["gentler"]] if chains else []):
        library.ranks.setdefault(gentler, min(library.ranks[chains[0].rules[-1]], (0, 1, 0)))
        # The teacher's own action is worth trying too, but not without the conditions that keep other goals.
        own = [] if step["guarded"] else chains
        chains = [replace(chain, rules=(*chain.rules[:-1], gentler)) for chain in chains] + own
    return tuple(dict.fromkeys(chains))


def _chain(library: Library, answer: dict[str, Any], *, is_bold: bool) -> Chain:
    links = answer["links"]
    rules = library.derived("module", [link["rule"] for link in links])
    routes = library.derived("module", [link["beside"] for link in links])
    hops = library.derived("module", answer["hops"])
    ranks = dict.fromkeys(routes, ROUTE) | {hop: _rank_beside(hop) for hop in hops}
    ranks |= {rule: tuple(link["rank"]) for rule, link in zip(rules, links, strict=True)}
    library.ranks = ranks | library.ranks
    library.taught |= {rule: None for rule, link in zip(rules, links, strict=True) if link["direct"]}
    below = [rule for rule in rules if rule.module != rules[0].module and library.journal.settings.uses("cover")]
    siblings = [sibling for rule in below for sibling in library.add_siblings(rule) if sibling not in rules]
    return Chain(rules, (*routes, *hops, *siblings), is_bold=is_bold)


def _rank_beside(rule: Clause) -> Rank:
    """A route works furthest from its goal. One that names its action, a cheapest path, goes before a plain step."""
    return (0, -1 if rule.uses else 1) if rule.action else ROUTE
