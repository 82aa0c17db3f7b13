"""Drafts that differ from a given one by one edit, for repair and selection to try."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pylearner.learning.arena import Actions, Arena, Chain, Episode, Start
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.graphs import orders_are_acyclic
from pylearner.terms import Term

_MOST_ORDERS = 12
_LAST_RESORT = 8
"""Rules this distant take a road with no way back (see prolog/learn/errands.pl), and stay last."""
_MOST_GUARDS = 6


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    stage: str
    change: str
    """The edit in a few words."""
    clauses: tuple[Clause, ...]
    """What it adds, moves or removes."""
    parent: Clause | None = None
    variant: tuple[int, ...] = ()
    """Tells apart candidates that add the same clauses."""


class Editor:
    def __init__(self, arena: Arena, goals: Sequence[str]) -> None:
        self._arena = arena
        self._workshop = arena.workshop
        self._goals = goals

    def orders(self, draft: Draft, episode: Episode, lost: Actions, starts: Sequence[Start]) -> Iterator[Candidate]:
        """Put a goal that was undone, or that made others `lost`, after them."""
        if len(episode.start.problem.goal) < 2 or not (lost or episode.undone):
            return
        answers = self._workshop.domain.call("editing", "orders_for", episode.start.term, episode.actions, lost)
        largest = sorted(starts, key=lambda start: len(start.problem.goal))[-3:]
        found = 0
        for order in self._workshop.clauses(answers):
            ordered = draft.adding([order])
            if ordered != draft and found < _MOST_ORDERS and orders_are_acyclic(self._arena, ordered, largest):
                found += 1
                yield Candidate(ordered, "order", "orders two kinds of goal", (order,))

    def narrowings(self, draft: Draft) -> Iterator[Candidate]:
        """Make a goal wait only for those that it shares an object with."""
        for order in draft.orders:
            for new in self._workshop.narrowed(order) if not order.given else ():
                yield Candidate(draft.without(order).adding([new]), "order", "narrows an order", (new,), order)

    def shortcuts(self, draft: Draft, episodes: Sequence[Episode]) -> Iterator[Candidate]:
        """Take a step for any open goal that is ready for it, before setting out on something longer."""
        counts = Counter(chain for episode in episodes for chain in episode.chains if len(chain) > 1)
        # Unrolling a recursion would only fit the depths met in training.
        chains = [
            chain for chain, _ in counts.most_common() if len({rule.module for rule in chain[1:]}) == len(chain) - 1
        ]
        rules = {chain: rule for chain in chains for rule in self._shortcut(chain)}
        new = {chain: rule for chain, rule in rules.items() if rule not in draft.rules and chain[0] in draft.rules}
        front = _first_distant(draft)
        in_place = {rule: None for rule in new.values() if rule.consumes}
        if len(in_place) > 1:
            together = draft
            for rule in reversed(in_place):
                together = together.placing(rule, front)
            yield Candidate(together, "select", "takes ready steps first", tuple(in_place))
        for chain, rule in new.items():
            caller = draft.rules.index(chain[0])
            for position in dict.fromkeys((min(front, caller), caller, 0)):
                placed = replace(rule, distance=chain[0].distance if position > front else 0)
                yield Candidate(
                    draft.placing(placed, position), "select", "takes a ready step first", (rule,), chain[0]
                )

    def sequences(self, draft: Draft) -> Iterator[Candidate]:
        """Pursue an action's conditions in another order, with and without the module's patches so far."""
        seen = {draft}
        for finishing in draft.rules:
            patches = [rule for rule in draft.module(finishing.module) if not (rule.recipe or rule.given)]
            for rules, means in self._workshop.sequences(finishing) if finishing.action else ():
                old = [rule for rule in draft.rules if rule.slot in {new.slot for new in rules}]
                lacking = [rule for rule in means if rule.module not in draft.modules or (rule.calls and not rule.slot)]
                for gone in ([*old, *patches], old) if old or patches else ():
                    changed = self.with_recursion(draft.without(*gone).adding([*rules, *lacking]))
                    for number, variant in enumerate(_arrangements(changed, rules)):
                        if variant not in seen:
                            seen.add(variant)
                            change = "pursues an action's conditions in another order"
                            yield Candidate(variant, "sequence", change, tuple(rules), variant=(len(gone), number))

    def spares(self, draft: Draft) -> Candidate | None:
        """Pursue each condition that training happened never to find false, with a new module where need be."""
        foreseen = self._foreseen(draft)
        finishing = [
            replace(rule, spare=True) for rule in foreseen if not rule.slot and rule.module not in draft.modules
        ]
        taken = {rule.slot for rule in draft.rules}
        wider = draft.adding(finishing)
        calls = {r.slot: replace(r, spare=True) for r in foreseen if r.slot and set(r.calls) <= wider.modules}
        wider = self.with_recursion(wider.adding(rule for slot, rule in calls.items() if slot not in taken))
        new = tuple(rule for rule in wider.rules if rule not in draft.rules)
        return Candidate(wider, "module", "adds a spare rule", new) if new else None

    def with_recursion(self, draft: Draft) -> Draft:
        """Let each module whose action needs the module's own goal of a neighbour call itself."""
        foreseen = self._foreseen(draft)
        taken = {"", *(rule.slot for rule in draft.rules)}
        own = {r.slot: replace(r, spare=True) for r in foreseen if r.calls == (r.module,) and r.slot not in taken}
        return draft.adding(own.values())

    def _foreseen(self, draft: Draft) -> list[Clause]:
        return [new for rule in draft.rules if rule.action for new in self._workshop.foreseen(rule)]

    def near_finishes(self, draft: Draft) -> Iterator[Candidate]:
        """Where an action lacks one condition only, go for that one, whichever usually comes first."""
        for finishing in draft.rules:
            for rule in self._workshop.likely_beside(finishing) if finishing.action else ():
                if rule not in draft.rules and rule.slot and set(rule.calls) <= draft.modules - {rule.module}:
                    position = max(
                        place for place, other in enumerate(draft.rules) if other == finishing or not other.distance
                    )
                    own = draft.placing(replace(rule, slot="", recipe=None), position + 1)
                    yield Candidate(own, "module", "goes for an action's one false condition", (rule,), finishing)

    def _shortcut(self, chain: Chain) -> list[Clause]:
        return self._workshop.edited("shortcut", [rule.text for rule in chain])

    def reorderings(self, draft: Draft, episodes: Sequence[Episode], *, spares: bool = False) -> Iterator[Candidate]:
        """Move a rule that fired to the other side of one that it competes with.

        `spares` stand for like ways of moving, among which an order can only be lucky, so they stay unless asked for.
        """
        used = {rule for episode in episodes for rule in episode.used}
        leading = {chain[0] for episode in episodes for chain in episode.chains if chain}
        seen = {draft}
        for gap in range(1, len(draft.rules)):
            for first, (early, late) in enumerate(zip(draft.rules, draft.rules[gap:], strict=False)):
                compete = early.module == late.module or {early.module, late.module} <= {*self._goals, "any"}
                compete &= (early.distance >= _LAST_RESORT) == (late.distance >= _LAST_RESORT)
                compete &= spares or early.module in self._goals or not (early.spare or late.spare)
                if compete and early in used and (early.module == late.module or early in leading):
                    for rule, position in ((late, first), (early, first + gap + 1)):
                        moved = draft.placing(rule, position)
                        if moved not in seen and not (early.given and late.given):
                            seen.add(moved)
                            yield Candidate(moved, "select", "moves a rule", (rule,))

    def goal_guards(self, draft: Draft, episode: Episode) -> Iterator[Candidate]:
        """Keep a rule from deleting a goal."""
        if episode.undone:
            for rule in _in_order(draft, episode):
                for new in self._workshop.edited("keeping_goals", list(map(Term, self._goals)), rule.text):
                    yield _replacing(draft, rule, new, "repair", "keeps a rule from undoing a goal")

    def ways_given(self, draft: Draft, episode: Episode) -> Iterator[Candidate]:
        """Before a goal is finished, let others do the work that would undo it."""
        if not episode.undone:
            return
        workshop = self._workshop
        finishing = [rule for rule in _in_order(draft, episode) if rule.action and rule.module in self._goals]
        arguments = (list(map(Term, self._goals)), [rule.text for rule in finishing], episode.start.term)
        ways = workshop.domain.call("editing", "ways_to_give", workshop.context, *arguments, episode.actions)
        for rule, groups in zip(finishing, ways, strict=True):
            for group in groups:
                # Training may show only one kind of goal to be in the way.
                new = tuple(replace(each, spare=True) for each in workshop.clauses(group))
                ahead = draft
                for each in new:
                    ahead = ahead.placing(each, ahead.rules.index(rule))
                yield Candidate(ahead, "repair", "lets other goals work first", new, rule)

    def arrivals(self, draft: Draft) -> Iterator[Candidate]:
        """Set a thing that is nowhere down at any place, to go on by itself rather than be carried all the way."""
        for finishing in draft.rules:
            for rule in self._workshop.made("arrival_beside", finishing.recipe) if finishing.recipe else ():
                if rule not in draft.rules:
                    ahead = draft.placing(rule, _first_distant(draft))
                    yield Candidate(ahead, "module", "sets a thing down to travel by itself", (rule,))

    def lookaheads(self, draft: Draft, episode: Episode) -> Iterator[Candidate]:
        """Keep a rule to the objects with which the rest of its work can be done."""
        for rule in _in_order(draft, episode):
            if rule.slot:
                for new in self._workshop.edited("looking_ahead", rule.recipe):
                    yield _replacing(draft, rule, new, "repair", "looks ahead")

    def guards(self, draft: Draft, failure: Episode, step: int, successes: Sequence[Episode]) -> Iterator[Candidate]:
        """Add to the rule blamed for `step` a condition that was false there, and true wherever it did well."""
        if not failure.chains[step]:
            return
        rule = failure.chains[step][-1]
        printed = self._workshop.printed(draft)
        numbers = [number for number, owner in enumerate(printed.owners, 1) if owner == rule]

        def masks(episode: Episode) -> list[int | None]:
            policy = self._workshop.with_vocabulary(draft)
            arguments = (self._workshop.context, rule.text, numbers, episode.start.term, episode.actions)
            return list(policy.call("mutation", "describe_firings", *arguments))

        bad = masks(failure)[step]
        if bad is None:
            return
        good = [mask for episode in successes[-8:] for mask in masks(episode) if mask is not None]
        width = max(mask.bit_length() for mask in (bad, *good))
        agreement = {bit: sum((mask ^ bad) >> bit & 1 for mask in good) for bit in range(width)}
        best = sorted(
            (bit for bit in agreement if agreement[bit] * 2 > len(good) or (not good and bad >> bit & 1)),
            key=lambda bit: -agreement[bit],
        )
        for bit in best[:_MOST_GUARDS]:
            feature = -(bit + 1) if bad >> bit & 1 else bit + 1
            answer = self._workshop.domain.call("mutation", "mutant", self._workshop.context, 2, rule.text, [feature])
            yield _replacing(draft, rule, self._workshop.clauses([answer])[0], "repair", "guards a rule")

    def simplifications(self, draft: Draft) -> Iterator[Candidate]:
        """Shorter drafts, and gentler ones, which need only do as well."""
        for rule in draft.rules:
            for new in self._workshop.edited("gentler", rule.text) if rule.action else ():
                yield _replacing(draft, rule, new, "select", "takes an action that deletes less")
            for new in self._workshop.edited("loosened", rule.text) if rule.slot else ():
                yield _replacing(
                    draft, rule, replace(new, slot=rule.slot, recipe=rule.recipe), "select", "drops a condition"
                )
            if rule.calls == (rule.module,) and len(draft.module(rule.module)) == 2:
                (other,) = (other for other in draft.module(rule.module) if other != rule)
                for new in self._workshop.edited("folded", other.text, rule.text):
                    yield _replacing(draft.without(rule), other, new, "select", "follows a relation in one rule")
        yield from self.removals(draft, [clause for clause in draft.clauses if not clause.given and not clause.spare])

    def removals(self, draft: Draft, clauses: Sequence[Clause]) -> Iterator[Candidate]:
        for clause in sorted(clauses, key=lambda clause: -clause.size):
            yield Candidate(draft.without(clause), "select", "drops a clause", (clause,))


def _arrangements(draft: Draft, sequence: Sequence[Clause]) -> Iterator[Draft]:
    """`draft`, then with every goal's first condition seen to early, each with any one way of moving preferred."""
    movers = [rule for rule in draft.rules if rule.spare and rule.action]
    eager = [draft.placing(sequence[-1], draft.rules.index(sequence[1]))] if len(sequence) > 2 else []
    for arranged in (draft, *eager):
        yield arranged
        for action in dict.fromkeys(rule.action for rule in movers):
            preferring = arranged
            for rule in movers:
                if rule.action == action:
                    first = next(other for other in preferring.module(rule.module) if other in movers)
                    preferring = preferring.placing(rule, preferring.rules.index(first))
            yield preferring


def _first_distant(draft: Draft) -> int:
    """The position after the rules that finish a goal at once."""
    return next((place for place, rule in enumerate(draft.rules) if rule.distance), len(draft.rules))


def _in_order(draft: Draft, episode: Episode) -> list[Clause]:
    return [rule for rule in draft.rules if rule in episode.used]


def _replacing(draft: Draft, old: Clause, new: Clause, stage: str, change: str) -> Candidate:
    placed = replace(new, distance=old.distance, spare=old.spare)
    return Candidate(draft.replacing(old, placed), stage, change, (placed,), old)
