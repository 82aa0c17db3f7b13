"""The clauses that learning has made, where each came from, and how a program is printed as a policy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from textwrap import fill
from typing import Any

import networkx as nx

from pylearner.domain import Domain
from pylearner.learning import settings
from pylearner.learning.journal import Journal
from pylearner.learning.programs import Clause, Program
from pylearner.policy import Policy
from pylearner.problem import CheckedProblem
from pylearner.terms import Value, atom

Rank = tuple[int, ...]
"""How many conditions a rule's action still lacks, and how many steps away it is. The lower goes first."""
SUPPLYING: Rank = (-3,)
GATHERING: Rank = (-2,)
GIVING_WAY: Rank = (-1,)
FINISHING: Rank = (0, 0)
ONE_STEP_AWAY: Rank = (1, 2)
ROUTE: Rank = (9, 0)
LAST_RESORT: Rank = (99,)


@dataclass(frozen=True)
class Printed:
    policy: Policy
    owners: tuple[Clause, ...]
    """The program's rule behind each rule of the text. A repaired rule stands for several."""


class Library:
    def __init__(
        self, start_from: Policy, samples: Sequence[CheckedProblem], goals: Sequence[str], journal: Journal
    ) -> None:
        self.domain: Domain = start_from.domain
        self.journal, self.samples = journal, samples
        self.goals = goals
        """The modules for the problems' own goals."""
        prepared = start_from.call("learning", "prepare", [problem.term for problem in samples])
        self.constraints: list[str] = prepared["constraints"]
        self.ranks: dict[Clause, Rank] = {}
        self.invention: dict[Clause, float] = {}
        """The cost of the features that mutation gave each clause."""
        self.regressed: set[Clause] = set()
        """The clauses that were read off the domain."""
        self.taught: dict[Clause, None] = {}
        """The rules for the links that have explained the teacher's steps, in every lesson so far."""
        self.ways: set[Clause] = set()
        """The rules that go to the nearest place, and their links. They are never dropped."""
        self.shortcuts: set[Clause] = set()
        """The rules that join several links."""
        self.siblings: dict[Clause, tuple[Clause, ...]] = {}
        """The same link for each action that is like a rule's own. They are learned and dropped together."""
        self._clauses: dict[int, Clause] = {}
        self._links: set[str] = set()
        self._origins: dict[Clause, tuple[str, Clause | None, int]] = {}
        self._definitions: dict[str, list[Clause]] = {}
        self._guards: dict[str, tuple[int, ...]] = {}
        self._audited = False
        self.guards_added = 0
        self.printed = lru_cache(maxsize=128)(self._print)
        self._repaired = cache(self._repair)
        self._unburying = cache(self._unbury)
        self.joined = cache(self._join)
        """A chain of rules as one rule, if it can be written so."""
        self.nearest = cache(self._make_nearest)
        """A rule that goes to the nearest place where a chain would follow a route, and its link."""
        self.given = Program(tuple(dict.fromkeys(self.clauses(start_from.call("learning", "adopted_clauses")))))
        self._fetch_definitions()
        self.reasonable_orders = self.derived("order", prepared["orders"])
        """Those that the actions alone show to save undoing a goal."""
        self.burial_guards = [self.derived("repair", handles) for handles in self.propose("burial_guards")]
        self.siblings |= {clause: guard for guard in self.burial_guards for clause in guard}

    def call(self, name: str, *arguments: Value) -> Any:
        return self.domain.call("learning", name, *arguments)

    def propose(self, name: str, *arguments: Value) -> Any:
        return self.domain.call("proposing", name, *arguments)

    def clauses(self, handles: Iterable[int]) -> list[Clause]:
        listed = list(handles)
        if unknown := [handle for handle in dict.fromkeys(listed) if handle not in self._clauses]:
            for answer in self.call("described_clauses", unknown):
                lists = {name: tuple(answer[name]) for name in ("calls", "facts", "uses")}
                self._clauses[answer["handle"]] = Clause(**answer | lists)
                if answer["kind"] == "hop":
                    self._links.add(answer["module"])
        return [self._clauses[handle] for handle in listed]

    def made(self, stage: str, handles: Iterable[int | None], parent: Clause | None = None) -> list[Clause]:
        """The clauses with these handles, which `stage` has just made from `parent`."""
        clauses = self.clauses(handle for handle in handles if handle is not None)
        for clause in clauses:
            if clause not in self._origins and clause not in self.given:
                self._origins[clause] = (stage, parent, len(self.journal.log))
                if parent in self.shortcuts:
                    self.shortcuts.add(clause)
                if parent in self.ranks:
                    self.ranks.setdefault(clause, self.ranks[parent])
        if any(name not in self._definitions for clause in clauses for name in clause.uses):
            self._fetch_definitions()
        return clauses

    def derived(self, stage: str, handles: Iterable[int | None], parent: Clause | None = None) -> tuple[Clause, ...]:
        """The same, for clauses that were read off the domain rather than fitted to examples."""
        clauses = tuple(self.made(stage, handles, parent))
        self.regressed.update(clauses)
        return clauses

    def _join(self, chain: tuple[Clause, ...]) -> list[Clause]:
        joined = self.made("module", self.propose("joined_rules", [[rule.handle for rule in chain]]), chain[0])
        self.shortcuts.update(joined)
        return joined

    def _make_nearest(self, chain: tuple[Clause, ...], route: Clause) -> tuple[Clause, ...]:
        words = [atom("way"), str(1 + self.nearest.cache_info().currsize)]
        handles = self.propose("nearest_clauses", words, [rule.handle for rule in chain], route.handle)
        family = self.derived("module", handles, chain[0])
        self.ways.update(family)
        return family

    def add_siblings(self, rule: Clause) -> tuple[Clause, ...]:
        if rule not in self.siblings:
            family = (rule, *self.derived("cover", self.propose("sibling_rules", rule.handle), rule))
            self.siblings |= dict.fromkeys(family, family)
        return self.siblings[rule]

    def routes(self, program: Program) -> list[Clause]:
        """The rules that follow a shortest path."""
        return [rule for rule in program.rules if rule.uses and self.is_route(rule)]

    def is_route(self, clause: Clause) -> bool:
        return self.ranks.get(clause, ())[:1] == ROUTE[:1]

    def invention_in(self, program: Program) -> float:
        return sum(self.invention.get(clause, 0) for clause in program.clauses)

    def patchwork(self, clauses: Iterable[Clause]) -> float:
        """How much of these clauses is fitted to examples, rather than read off the domain."""
        return sum(
            2 * self.invention.get(clause, clause.size / 4 if clause.kind == "rule" else 0)
            + settings.GUESS_COST * self._is_guess(clause)
            for clause in clauses
            if clause not in self.regressed and clause not in self.given
        )

    def _is_guess(self, clause: Clause) -> bool:
        """No chain of subgoals ties its action to its goal."""
        stage, parent, _ = self._origins.get(clause, ("", None, 0))
        return self._is_guess(parent) if parent else stage == "cover" and clause not in self.regressed

    def stage_of(self, clause: Clause) -> str:
        return self._origins[clause][0] if clause in self._origins else ""

    def record(self, clause: Clause, fate: str = "") -> None:
        """Put a clause in the history, after the clauses that it descends from."""
        if clause in self._origins:
            stage, parent, episode = self._origins[clause]
            if parent:
                self.record(parent)
            self.journal.note(stage, clause.text, parent.text if parent else "", fate, episode)

    def record_finished(self, program: Program) -> None:
        for clause in program.clauses:
            children = self._standing_for(clause, program)
            self.record(clause, "kept" if clause in children else "repaired")
            for child in children:
                self.record(child, "kept")

    def _fetch_definitions(self) -> None:
        for name, clauses in groupby(self.clauses(self.call("definitions")), key=lambda clause: clause.module):
            self._definitions.setdefault(name, list(clauses))

    def guard(self, rule: Clause, constraint: str) -> bool:
        """Guard every rule with this one's action against the constraint. False where they already are."""
        numbers = {number for number, name in enumerate(self.constraints, 1) if name == constraint}
        known = self._guards.get(rule.action, ())
        if self._audited or numbers <= set(known):
            return False
        self.guards_added += 1
        self._guards[rule.action] = tuple(sorted({*known, *numbers}))
        self.printed.cache_clear()
        return True

    def audit(self) -> None:
        """Guard every rule against every constraint, including those that it has yet to break."""
        self._audited = True
        self.printed.cache_clear()

    def guarded(self, rule: Clause) -> list[Clause]:
        """The rules that stand for `rule` in a policy."""
        guards = tuple(range(1, len(self.constraints) + 1)) if self._audited else self._guards.get(rule.action, ())
        return self._repaired(rule, guards) if guards and rule.kind == "rule" else [rule]

    def _standing_for(self, rule: Clause, program: Program) -> list[Clause]:
        """The same, with the program's guard against burying what a goal is about."""
        guards = program.of_kind("guard")[: rule.kind == "rule" and rule not in self.given]
        return [self._unburying(child, *guards) if guards else child for child in self.guarded(rule)]

    def _unbury(self, rule: Clause, guard: Clause) -> Clause:
        return self.made("repair", [self.propose("unburying_rule", rule.handle, guard.handle)], rule)[0]

    def _repair(self, rule: Clause, guards: tuple[int, ...]) -> list[Clause]:
        return self.made("repair", self.propose("repaired_rule", rule.handle, guards), rule)

    def with_vocabulary(self, program: Program) -> Policy:
        """The program with every invented predicate, for trying features that it does not use yet."""
        used = self._definitions_for(program.clauses)
        spare = [c.text for definition in self._definitions.values() for c in definition if c not in used]
        return Policy(self.domain, "\n".join([self.printed(program).policy.text, *spare]))

    def _linked(self, program: Program) -> Program:
        """Without the clauses whose link has lost its last hop, since a policy may not name what it lacks."""
        lost = self._links - {clause.module for clause in program.clauses}
        unlinked = [clause for clause in program.clauses if not lost.isdisjoint(clause.uses)]
        return self._linked(program.without(unlinked)) if unlinked else program

    def _print(self, program: Program) -> Printed:
        program = self._linked(program)
        pairs = [(child, rule) for rule in program.rules for child in self._standing_for(rule, program)]
        others = [clause for clause in program.clauses if clause.kind != "rule"]
        return Printed(self._policy([[child for child, _ in pairs], others]), tuple(rule for _, rule in pairs))

    def finished(self, program: Program) -> Policy:
        """The program with a paragraph for each module. The rules for goals stay in one, as their order matters."""
        program = self._linked(program)
        goals = self.goals or [rule.module for rule in program.rules]
        rules = [child for rule in program.rules for child in self._standing_for(rule, program)]
        if any(rule.module == "any" for rule in rules):
            paragraphs = [rules]
        else:
            calls = nx.DiGraph([("", goal) for goal in goals] + [(r.module, to) for r in rules for to in r.calls])
            calls.add_node("")
            modules = dict.fromkeys([*nx.bfs_tree(calls, ""), *(rule.module for rule in rules)])
            paragraphs = [[rule for rule in rules if rule.module in goals]]
            paragraphs += [[rule for rule in rules if rule.module == name] for name in modules if name not in goals]
        own = sorted((c for c in program.clauses if c.kind not in ("rule", "order")), key=lambda c: c.module)
        return self._policy([*paragraphs, list(program.of_kind("order")), own])

    def _policy(self, paragraphs: list[list[Clause]]) -> Policy:
        clauses = [clause for paragraph in paragraphs for clause in paragraph]
        definitions = self._definitions_for(clauses)
        facts = sorted({fact for clause in clauses + definitions for fact in clause.facts})
        texts = ["\n".join(clause.text for clause in paragraph) for paragraph in (*paragraphs, definitions)]
        return Policy(self.domain, "\n\n".join(text for text in (_declaration(facts), *texts) if text) + "\n")

    def _definitions_for(self, clauses: Sequence[Clause]) -> list[Clause]:
        wanted = [name for clause in clauses for name in clause.uses]
        found: dict[str, list[Clause]] = {}
        for name in wanted:
            if name in self._definitions and name not in found:
                found[name] = self._definitions[name]
                wanted.extend(used for clause in found[name] for used in clause.uses)
        return [clause for definition in found.values() for clause in definition]


def _declaration(facts: list[str]) -> str:
    if not facts:
        return ""
    # Lines may break only between two indicators, since a quoted name can hold a space.
    unbroken = ", ".join(fact.replace(" ", "\0") for fact in facts)
    lines = fill(
        f":- dynamic {unbroken}.", 100, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
    )
    return lines.replace("\0", " ")
