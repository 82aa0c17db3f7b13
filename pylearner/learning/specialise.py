"""Learning the module for a goal that no action's effect names, by mutating general rules.

Mutants race on shared states. A probe is one episode that takes a given action in a recorded state, and then
follows the policy so far. Its length speaks for or against every mutant that allows that action, so one episode
drops many losers.
"""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterator

from pylearner.learning.arena import Arena, Episode, Start
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Draft
from pylearner.learning.mutants import FURTHER, PLAIN, SUPPORTED, TWICE, Mutant, MutantPool, Row, Table
from pylearner.learning.pregoals import Evidence
from pylearner.learning.teacher import Teacher
from pylearner.terms import Term

_FIRST_STARTS = 3
_TIES_TO_TRUST = 3
"""How often a kind of choice that the policy leaves open must prove harmless."""
_TIES_TO_DROP = 2
"""How often a rival may do no better than the policy."""
_RESCUE_TRIES = 10
_MOST_CHANGES = 25
_MISS_PENALTY = 3.0


class Specialiser:
    def __init__(
        self, arena: Arena, teacher: Teacher, evidence: Evidence, module: str, starts: Curriculum, rng: random.Random
    ) -> None:
        self._arena = arena
        self._journal = arena.journal
        self._teacher = teacher
        self._evidence = evidence
        self._module = module
        self._curriculum = starts
        self._rng = rng
        self._pool = MutantPool(arena, evidence, module)
        self._examples: list[Episode] = []
        self._probes: dict[tuple[Draft, Start, tuple[Term, ...]], float] = {}
        self._adopted: set[Draft] = set()
        self._first_mutants: list[Mutant] = []
        self._refuted: set[Mutant] = set()

    def learn(self, draft: Draft, example: Episode) -> tuple[Draft, bool]:
        """`draft` with the module learned, and whether it solves every start."""
        self._examples.append(example)
        self._evidence.feed(example)
        self._first_mutants = list(self._pool.spelled_out(Table(), SUPPORTED))
        if not draft.module(self._module):
            draft = draft.adding(self._pool.clause(mutant) for mutant in self._likeliest() if not mutant.features)
        while len(self._curriculum.starts) < _FIRST_STARTS and self._curriculum.add_next():
            pass
        solved = False
        while len(self._adopted) < _MOST_CHANGES:
            self._adopted.add(draft)
            failure = self._first_failure(draft)
            changed = self._rescue(draft, failure) if failure else self._race(draft)
            solved = failure is None
            if changed is not None:
                draft = changed
            elif failure:
                break
            elif (pruned := self._pruned(draft)) != draft and pruned not in self._adopted:
                draft = pruned
            elif not self._widen(draft):
                break
        self._record_fates(draft)
        return draft, solved

    def _widen(self, draft: Draft) -> bool:
        """Take on starts until the curriculum is content, or one fails."""
        before = len(self._curriculum.starts)
        while self._curriculum.widen(draft) and self._arena.play(draft, self._curriculum.starts[-1]).solved:
            pass
        return len(self._curriculum.starts) > before

    def _first_failure(self, draft: Draft) -> Episode | None:
        for start in self._curriculum.starts:
            episode = self._arena.play(draft, start)
            self._evidence.feed(episode)
            if not episode.solved:
                return episode
        return None

    def _pruned(self, draft: Draft) -> Draft:
        used = {rule for start in self._curriculum.starts for rule in self._arena.play(draft, start).used}
        return draft.without(*(rule for rule in draft.module(self._module) if rule not in used and not rule.given))

    def _in_front(self, draft: Draft, mutant: Mutant) -> Draft:
        return draft.placing(self._pool.clause(mutant), 0)

    def _adopt(self, mutant: Mutant, reason: str) -> None:
        clause = self._pool.clause(mutant)
        if mutant.features:
            self._journal.note("mutate", clause.text, self._pool.general[mutant.rule].text, reason)
        self._journal.say(f"{clause.text} {reason}")

    # Failures

    def _rescue(self, draft: Draft, failure: Episode) -> Draft | None:
        """A draft that solves the start of `failure` too."""
        start = failure.start
        solved = [other for other in self._curriculum.starts[: self._curriculum.starts.index(start)]]
        for candidate, mutants in self._rescuers(draft, failure):
            if candidate not in self._adopted and all(
                self._arena.play(candidate, other, purpose="race").solved for other in (start, *solved)
            ):
                self._curriculum.distrust(start)
                for mutant in mutants:
                    self._adopt(mutant, "solves a start that its parent failed")
                return candidate
            if not start.required and start not in self._curriculum.starts:
                return draft
        return draft if start not in self._curriculum.starts else None

    def _rescuers(self, draft: Draft, failure: Episode) -> Iterator[tuple[Draft, list[Mutant]]]:
        if failure.outcome == "stuck":
            for rule in self._pool.general:
                fallback = draft.placing(rule, len(draft.rules))
                if rule not in draft.rules and self._arena.next_action(fallback, failure.start, failure.actions):
                    yield fallback, []
        for mutant in self._likeliest()[:_RESCUE_TRIES]:
            yield self._in_front(draft, mutant), [mutant]
        answer = self._teacher.ask(failure.start)
        if answer.result == "impossible" and not failure.start.required:
            self._curriculum.drop(failure.start)
        if answer.result == "plan":
            self._examples.append(Episode(failure.start, answer.actions, "solved"))
            self._pool.level = 2
            for highest in (FURTHER, TWICE):
                mutants = self._decision_list(highest)
                candidate = draft
                for mutant in reversed(mutants):
                    candidate = self._in_front(candidate, mutant)
                yield candidate, mutants
            for mutant in self._likeliest(TWICE)[:_RESCUE_TRIES]:
                yield self._in_front(draft, mutant), [mutant]

    def _example_table(self) -> Table:
        table = Table()
        for example in self._examples:
            list(self._pool.add_rows(table, example))
        return table

    def _likeliest(self, highest: int = PLAIN) -> list[Mutant]:
        """The general rules, then the mutants that best account for the demonstrations."""
        table = self._example_table()
        mutants = {mutant: table.fires(mutant) for mutant in self._pool.spelled_out(table, SUPPORTED)}
        mutants |= self._pool.mutants(table, highest)
        fit = {mutant: _fit(fires, table.rows) - len(mutant.features) * 0.1 for mutant, fires in mutants.items()}
        return sorted(mutants, key=lambda mutant: (bool(mutant.features), -fit[mutant] + mutant.tier))

    def _decision_list(self, highest: int) -> list[Mutant]:
        """Mutants that between them account for every demonstrated step, each for those that the earlier leave."""
        table = self._example_table()
        mutants = self._pool.mutants(table, highest)
        rows, chosen = table.rows, []
        while useful := [m for m, fires in mutants.items() if any(fires & row.bits.get(row.taken, 0) for row in rows)]:
            chosen.append(max(useful, key=lambda mutant: _fit(mutants[mutant], rows) - mutant.tier))
            rows = [row for row in rows if not mutants[chosen[-1]] & row.everything]
        return chosen

    # Racing

    def _race(self, draft: Draft) -> Draft | None:
        """Probe until some mutant does better than `draft`, or none can be expected to."""
        table = self._table(draft)
        rivals = self._pool.mutants(table, PLAIN)
        lost: set[Mutant] = set()
        while True:
            if better := self._challenge(draft, table, rivals, lost):
                return better
            probe = _next_probe(table, rivals, self._rng)
            if probe is None:
                break
            self._probe(draft, *probe)
        if not _improvable(table):
            return None
        if self._pool.level == 1:
            self._pool.level = 2
            table = self._table(draft)
        return self._challenge(draft, table, self._pool.mutants(table, FURTHER), lost) or self._challenge(
            draft, table, self._pool.mutants(table, TWICE), lost
        )

    def _table(self, draft: Draft) -> Table:
        table = Table()
        policy = self._arena.workshop.printed(draft).policy
        seen: set[tuple[frozenset[str], tuple[str, ...], tuple[Term, ...]]] = set()
        for start in self._curriculum.starts:
            episode = self._arena.play(draft, start)
            if (key := (frozenset(start.problem.init), tuple(start.problem.goal), episode.actions)) in seen:
                continue
            seen.add(key)
            choices = policy.call("episodes", "choices_along", start.term, episode.actions)
            for step, row in self._pool.add_rows(table, episode):
                row.allowed = sum(row.bits.get(action, 0) for action in choices[step])
                row.costs[row.taken] = self._cost(episode)
                for action in row.bits:
                    if (known := (draft, start, (*row.prefix, action))) in self._probes:
                        row.costs[action] = self._probes[known]
        for example in self._examples:
            self._compare_with(example, table)
        return table

    def _compare_with(self, example: Episode, table: Table) -> None:
        """A demonstration is a probe that has been paid for already."""
        for row in table.rows:
            step = len(row.prefix)
            if row.start is example.start and example.actions[:step] == row.prefix and step < len(example.actions):
                action = example.actions[step]
                if action != row.taken and self._cost(example) < row.costs[row.taken]:
                    row.costs[action] = self._cost(example)

    def _cost(self, episode: Episode) -> float:
        return episode.cost

    def _probe(self, draft: Draft, row: Row, action: Term) -> None:
        script = (*row.prefix, action)
        episode = self._arena.play(draft, row.start, script, limit=int(row.costs[row.taken]), purpose="race")
        self._evidence.feed(episode)
        row.costs[action] = self._probes[draft, row.start, script] = self._cost(episode)

    def _challenge(self, draft: Draft, table: Table, rivals: dict[Mutant, int], lost: set[Mutant]) -> Draft | None:
        """Where the policy is known to allow a worse action, try in front of it the mutants that would not."""
        improvable = _improvable(table)
        worse = sum(row.tried(as_good=False) for row in table.rows)
        good = sum(row.tried(as_good=True) for row in table.rows)
        self._refuted.update(mutant for mutant in self._first_mutants if table.fires(mutant) & worse)
        wins = {
            mutant: [row for row in improvable if fires & row.everything & good]
            for mutant, fires in rivals.items()
            if not fires & worse and mutant not in lost
        }

        def promise(mutant: Mutant) -> tuple[int, bool, float, int]:
            fires = rivals[mutant]
            precision = ((fires & good).bit_count() + 1) / (fires.bit_count() + 2)
            return len(wins[mutant]), mutant.tier <= PLAIN, precision - 0.1 * mutant.tier, -len(mutant.features)

        for mutant in sorted((mutant for mutant in wins if wins[mutant]), key=promise, reverse=True)[:3]:
            lost.add(mutant)
            candidate = self._in_front(draft, mutant)
            if candidate in self._adopted:
                continue
            if all(self._no_worse(candidate, draft, start) for start in dict.fromkeys(r.start for r in wins[mutant][:2])):
                self._adopt(mutant, "does better than its parent")
                return candidate
        return None

    def _no_worse(self, candidate: Draft, draft: Draft, start: Start) -> bool:
        known = self._arena.play(draft, start)
        return self._arena.play(candidate, start, limit=len(known.actions), purpose="race").cost <= known.cost

    def _record_fates(self, draft: Draft) -> None:
        supported = list(self._pool.spelled_out(Table(), SUPPORTED))
        for rule, covered in zip(self._pool.general, self._evidence.general_rules, strict=True):
            self._journal.note("module", rule.text, covered.text, "kept" if rule in draft.rules else "replaced")
        for mutant in dict.fromkeys(self._first_mutants + supported):
            clause = self._pool.clause(mutant)
            if mutant.features:
                fate = (
                    "kept"
                    if clause in draft.rules
                    else "rejected: it allows a worse action"
                    if mutant in self._refuted
                    else "dropped: no better than the rule kept"
                    if mutant in supported
                    else "removed: the pre-goal no longer supports it"
                )
                self._journal.note("mutate", clause.text, self._pool.general[mutant.rule].text, fate)


def _fit(fires: int, rows: list[Row]) -> float:
    """How much likelier the actions taken are under a rule that allows `fires` than under chance."""
    return sum(
        math.log((1 + row.everything.bit_count()) / allowed.bit_count())
        if allowed & row.bits.get(row.taken, 0)
        else -_MISS_PENALTY
        for row in rows
        if (allowed := fires & row.everything)
    )


def _improvable(table: Table) -> list[Row]:
    return [row for row in table.rows if row.allowed & row.tried(as_good=False)]


def _next_probe(table: Table, rivals: dict[Mutant, int], rng: random.Random) -> tuple[Row, Term] | None:
    """The untried action whose outcome would settle most open questions.

    A question is whether a rival's departures from the policy are better, or whether the choices of the policy
    that a rival would forbid are worse.
    """
    worse = sum(row.tried(as_good=False) for row in table.rows)
    tried = worse | sum(row.tried(as_good=True) for row in table.rows)
    probed = tried & ~sum(row.bits.get(row.taken, 0) for row in table.rows)
    allowed = sum(row.allowed for row in table.rows)
    has_room = sum(row.everything for row in table.rows if row.costs[row.taken] - len(row.prefix) > 1)
    votes: Counter[int] = Counter()
    for fires in rivals.values():
        if fires & worse:
            continue
        forbids = allowed & ~fires & sum(row.everything for row in table.rows if fires & row.allowed)
        for doubtful, enough in ((fires & ~allowed & has_room, _TIES_TO_DROP), (forbids, _TIES_TO_TRUST)):
            if (doubtful & probed).bit_count() < enough:
                votes[doubtful & ~tried] += 1
    options = [(row, action, bit) for row in table.rows for action, bit in row.bits.items()]
    rng.shuffle(options)
    score = {bit: sum(count for mask, count in votes.items() if mask & bit) for _, _, bit in options}
    row, action, bit = max(options, key=lambda option: score[option[2]], default=(None, None, 0))
    return (row, action) if row and action and score[bit] else None
