"""The mutants of a module's general rules, and what each would do in recorded states."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import combinations
from operator import and_
from typing import Any

from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.pregoals import Evidence
from pylearner.terms import Term, Value

SUPPORTED, PLAIN, FURTHER, TWICE = range(4)
"""Tiers, from likeliest to least: one fact of the pre-goal, any one fact, a negation or a further link, two of them."""

_MOST_ROWS_AN_EPISODE = 14


@dataclass(frozen=True)
class Mutant:
    rule: int
    """Which general rule it comes from."""
    features: tuple[int, ...]
    """The numbers of the conditions that it adds, negative where negated."""
    tier: int = field(compare=False)
    swaps: int = field(default=0, compare=False)
    """How many of them swap in a goal term."""


@dataclass(eq=False)
class Row:
    """A state of a recorded episode. Sets of its actions are bit masks, shared across the rows of a table."""

    start: Start
    prefix: Actions
    taken: Term
    bits: dict[Term, int]
    everything: int = 0
    allowed: int = 0
    """What the current policy might do here."""
    rule: Clause | None = None
    costs: dict[Term, float] = field(default_factory=dict)
    """The length of the whole episode after each action tried, with the current policy following."""

    @property
    def taken_bit(self) -> int:
        return self.bits.get(self.taken, 0)

    @property
    def length(self) -> int:
        """That of the recorded episode."""
        return int(self.costs[self.taken])

    @property
    def has_room(self) -> bool:
        """Whether anything could beat the recorded action."""
        return self.costs[self.taken] - len(self.prefix) > 1

    @property
    def best(self) -> float:
        return min(self.costs.values(), default=math.inf)

    def departs(self, fires: int) -> bool:
        """Whether a rule that allows `fires` would take another action here."""
        return bool(fires & self.everything) and not fires & self.taken_bit

    def tried(self, *, as_good: bool) -> int:
        best = self.best
        return sum(self.bits.get(action, 0) for action, cost in self.costs.items() if (cost == best) == as_good)


class Table:
    """Rows, with a column for each feature of each rule that says which actions have it."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._columns: dict[tuple[int, int], int] = {}
        self._size = 0

    def add(self, start: Start, prefix: Actions, taken: Term, options: list[list[int | str]]) -> Row:
        row = Row(start, prefix, taken, {})
        for rule, action, features in options:
            if action not in row.bits:
                row.bits[Term(action)] = 1 << self._size
                self._size += 1
            bit = row.bits[Term(action)]
            row.everything |= bit
            for number in (0, *(place + 1 for place, digit in enumerate(f"{features:b}"[::-1]) if digit == "1")):
                self._columns[int(rule), number] = self._columns.get((int(rule), number), 0) | bit
        self.rows.append(row)
        return row

    @property
    def good(self) -> int:
        """The actions that did best of those tried in their row."""
        return sum(row.tried(as_good=True) for row in self.rows)

    @property
    def worse(self) -> int:
        return sum(row.tried(as_good=False) for row in self.rows)

    @property
    def improvable(self) -> list[Row]:
        """The rows where the policy allows an action known to be worse."""
        return [row for row in self.rows if row.allowed & row.tried(as_good=False)]

    def column(self, rule: int, feature: int) -> int:
        having = self._columns.get((rule, abs(feature)), 0)
        return having if feature >= 0 else self._columns.get((rule, 0), 0) & ~having

    def fires(self, mutant: Mutant) -> int:
        return reduce(and_, (self.column(mutant.rule, feature) for feature in (0, *mutant.features)))


class MutantPool:
    def __init__(self, arena: Arena, evidence: Evidence, module: str) -> None:
        self._arena = arena
        self._workshop = arena.workshop
        self.evidence = evidence
        self.module = module
        self._journal = arena.journal
        self.first_mutants: list[Mutant] = []
        """Those that the first pre-goal supported."""
        texts = [rule.text for rule in evidence.general_rules]
        self.general = self._workshop.clauses(self._call("for_module", Term(module), texts))
        self._texts = [rule.text for rule in self.general]
        self.level = 1
        """2 once conditions one link further out are needed."""
        self._options = cache(self._describe)
        self._start_options: dict[tuple[Start, int], list[list[int | str]]] = {}
        self._clauses: dict[Mutant, Clause] = {}

    def _call(self, name: str, *arguments: Value) -> Any:
        return self._workshop.vocabulary().call("mutation", name, self._workshop.context, *arguments)

    def _describe(self, start: Start, actions: Actions, level: int) -> list[list[list[int | str]]]:
        return list(self._call("describe_options", level, self._texts, start.term, actions))

    def add_rows(self, table: Table, episode: Episode) -> list[Row]:
        """Add the episode's states to `table`, or an even sample of them that ends with the last."""
        options = self._options(episode.start, episode.actions, self.level)
        stride = math.ceil(len(options) / _MOST_ROWS_AN_EPISODE) or 1
        steps = range(len(options) - 1, -1, -stride)[::-1]
        return [
            table.add(episode.start, episode.actions[:step], episode.actions[step], options[step]) for step in steps
        ]

    def add_first_rows(self, table: Table, draft: Draft, starts: Sequence[Start]) -> list[Row]:
        """Add each start state to `table`, with the action that `draft` would take. None is applied."""
        if new := [start for start in starts if (start, self.level) not in self._start_options]:
            described = self._call("describe_starts", self.level, self._texts, [start.term for start in new])
            self._start_options |= {(start, self.level): found for start, found in zip(new, described, strict=True)}
        rows = []
        for start, step in zip(starts, self._arena.first_steps(draft, starts), strict=True):
            if step.rule:
                rows.append(table.add(start, (), step.action, self._start_options[start, self.level]))
                rows[-1].rule = step.rule
        return rows

    def clause(self, mutant: Mutant) -> Clause:
        if mutant not in self._clauses:
            answer = self._call("mutant", self.level, self._texts[mutant.rule], mutant.features)
            (self._clauses[mutant],) = self._workshop.clauses([answer])
        return self._clauses[mutant]

    def in_front(self, draft: Draft, *mutants: Mutant) -> Draft:
        for mutant in reversed(mutants):
            draft = draft.placing(self.clause(mutant), 0)
        return draft

    def note_adopted(self, mutant: Mutant, reason: str) -> None:
        clause = self.clause(mutant)
        if mutant.features:
            self._journal.note("mutate", clause.text, self.general[mutant.rule].text, "overtaken")
        self._journal.say(f"a rule {reason}: {' '.join(clause.text.split())}")

    def supported(self) -> list[Mutant]:
        """The mutants that the pre-goals support now."""
        return list(self.spelled_out(Table(), SUPPORTED))

    def mutants(self, table: Table, highest: int) -> dict[Mutant, int]:
        """Each mutant up to a tier, with the actions that it allows. The likeliest stands for any that look alike."""
        found: dict[int, Mutant] = {}
        for mutant in sorted(self.spelled_out(table, highest), key=lambda each: (each.tier, len(each.features))):
            found.setdefault(table.fires(mutant), mutant)
        return {mutant: fires for fires, mutant in found.items() if fires}

    def among(self, rules: Sequence[Clause]) -> list[Mutant]:
        return [mutant for mutant, clause in self._clauses.items() if mutant.features and clause in rules]

    def refinements(self, table: Table, rules: Sequence[Clause]) -> dict[Mutant, int]:
        """The mutants among `rules`, each mutated again by one fact."""
        survivors = self.among(rules)
        refined = [
            Mutant(survivor.rule, survivor.features + single.features, SUPPORTED)
            for single in self.spelled_out(table, PLAIN)
            for survivor in survivors
            if single.rule == survivor.rule and len(single.features) == 1
            if 0 != table.fires(single) & table.fires(survivor) != table.fires(survivor)
        ]
        return {mutant: table.fires(mutant) for mutant in refined}

    def spelled_out(self, table: Table, highest: int) -> Iterator[Mutant]:
        for rule, features in enumerate(self._call("features", self.level, self._texts, self.evidence.term)):
            singles = _informative(table, rule, features)
            swaps = [(number, tier) for number, tier in singles if number > 0 and features[number - 1][1]]
            others = [single for single in singles if single not in swaps]
            for head in [(), *((swap,) for swap in swaps), *combinations(swaps, 2)]:
                bodies: Sequence[tuple[tuple[int, int], ...]] = [(), *((single,) for single in others)]
                if highest >= TWICE:
                    near = [single for single in others if features[abs(single[0]) - 1][0] == 1]
                    far = [single for single in others if single not in near]
                    bodies = [*bodies, *combinations(near, 2), *((one, other) for one in near for other in far)]
                for body in bodies:
                    tier = TWICE if len(body) == 2 else max((tier for _, tier in head + body), default=SUPPORTED)
                    if tier <= highest:
                        yield Mutant(rule, tuple(number for number, _ in head + body), tier, len(head))


def _informative(table: Table, rule: int, features: list[list[int]]) -> list[tuple[int, int]]:
    """The signed features that split the rule's actions, each in its own way, with their tiers."""
    ranked = [
        (FURTHER if level > 1 or sign < 0 else SUPPORTED if supported else PLAIN, level, sign * number)
        for sign in (1, -1)
        for number, (level, _, supported) in enumerate(features, 1)
    ]
    seen = {0, table.column(rule, 0)}
    kept = []
    for tier, _, number in sorted(ranked, key=lambda entry: entry[:2]):
        if tier == SUPPORTED or table.column(rule, number) not in seen:
            seen.add(table.column(rule, number))
            kept.append((number, tier))
    return kept
