"""Learning the module for a goal that no action's effect names, by mutating general rules.

The module starts as the general rules. Mutants race it on shared starts, and one that does better goes in front.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

from pylearner.learning.arena import Arena, Episode
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Draft
from pylearner.learning.duels import Duels
from pylearner.learning.fit import decision_list, likeliest, likeliest_refinements
from pylearner.learning.mutants import FURTHER, PLAIN, SUPPORTED, TWICE, Mutant, MutantPool
from pylearner.learning.race import Race
from pylearner.learning.teacher import Teacher

_FIRST_STARTS = 3
_RESCUE_TRIES = 10
_MOST_CHANGES = 30


class Specialiser:
    def __init__(
        self, arena: Arena, teacher: Teacher, pool: MutantPool, starts: Curriculum, rng: random.Random, *, called: bool
    ) -> None:
        self._arena = arena
        self._teacher = teacher
        self._pool = pool
        self._module = pool.module
        self._curriculum = starts
        self._examples: list[Episode] = []
        self._race = Race(arena, pool, starts, self._examples, rng, called)
        self._duels = Duels(arena, pool, starts, self._race)

    def learn(self, draft: Draft, example: Episode) -> tuple[Draft, bool]:
        """`draft` with the module learned, and whether it solves every start."""
        self._examples.append(example)
        self._pool.evidence.feed(example)
        self._pool.first_mutants = self._pool.supported()
        if not draft.module(self._module):
            ranked = likeliest(self._pool, self._examples, SUPPORTED)
            draft = draft.adding(self._pool.clause(mutant) for mutant in ranked if not mutant.features)
        while len(self._curriculum.starts) < _FIRST_STARTS and self._curriculum.add_next():
            pass
        for _ in range(_MOST_CHANGES):
            self._race.adopted.add(draft)
            failure = self._first_failure(draft)
            changed = self._rescue(draft, failure) if failure else self._race.better(draft)
            in_use = len(self._curriculum.starts)
            if changed is None and not failure:
                draft = self._pruned(draft)
                changed = self._duels.winner(draft)
            if changed is not None:
                draft = changed
                self._race.forget_lengths()
            elif failure or self._widen(draft) == in_use:
                break
        self._record_fates(draft)
        return draft, self._first_failure(draft) is None

    def _widen(self, draft: Draft) -> int:
        """Take on starts until the curriculum is content, or one fails. Gives the number then in use."""
        while self._curriculum.widen(draft) and self._arena.play(draft, self._curriculum.starts[-1]).solved:
            pass
        return len(self._curriculum.starts)

    def _first_failure(self, draft: Draft) -> Episode | None:
        for start in self._curriculum.starts:
            episode = self._arena.play(draft, start)
            self._pool.evidence.feed(episode)
            if not episode.solved:
                return episode
        return None

    def _pruned(self, draft: Draft) -> Draft:
        used = {rule for start in self._curriculum.starts for rule in self._arena.play(draft, start).used}
        return draft.without(*(rule for rule in draft.module(self._module) if rule not in used and not rule.given))

    def _rescue(self, draft: Draft, failure: Episode) -> Draft | None:
        """A draft that solves the start of `failure` too, or the same one if that start proves unsolvable."""
        start, starts = failure.start, self._curriculum.starts
        solved = starts[: starts.index(start)]
        for candidate, mutants in self._rescuers(draft, failure):
            if candidate not in self._race.adopted and self._arena.solves(candidate, [start, *solved]):
                self._curriculum.distrust(start)
                for mutant in mutants:
                    self._pool.note_adopted(mutant, "solves a failed start")
                return candidate
        return None if start in self._curriculum.starts else draft

    def _rescuers(self, draft: Draft, failure: Episode) -> Iterator[tuple[Draft, list[Mutant]]]:
        if failure.outcome == "stuck":
            for rule in self._pool.general:
                fallback = draft.placing(rule, len(draft.rules))
                if rule not in draft.rules and self._arena.next_action(fallback, failure.start, failure.actions):
                    self._race.adopted.discard(fallback)
                    yield fallback, []
        learned = [rule for rule in draft.module(self._module) if rule not in self._pool.general]
        for rule in learned:
            if rule in failure.used and not rule.given:
                yield draft.without(rule), []
        for mutant in likeliest(self._pool, self._examples, PLAIN)[:_RESCUE_TRIES]:
            if mutant.features or not learned:
                yield self._pool.in_front(draft, mutant), [mutant]
            else:
                last = max(map(draft.rules.index, learned))
                yield draft.placing(self._pool.clause(mutant), last + 1), []
        answer = self._teacher.ask(failure.start)
        if reason := self._teacher.why_unsolvable(failure.start):
            self._curriculum.set_aside(failure.start, reason)
        if answer.result == "plan":
            self._examples.append(Episode(failure.start, answer.actions, "solved"))
            for mutant in likeliest_refinements(self._pool, self._examples, learned)[: 4 * _RESCUE_TRIES]:
                yield self._pool.in_front(draft, mutant), [mutant]
            self._pool.level = 2
            for highest in (FURTHER, TWICE):
                mutants = decision_list(self._pool, self._examples, highest)
                yield self._pool.in_front(draft, *mutants), mutants
            for mutant in likeliest(self._pool, self._examples, TWICE)[:_RESCUE_TRIES]:
                yield self._pool.in_front(draft, mutant), [mutant]

    def _record_fates(self, draft: Draft) -> None:
        supported = self._pool.supported()
        for rule, covered in zip(self._pool.general, self._pool.evidence.general_rules, strict=True):
            self._arena.journal.note("module", rule.text, covered.text, "kept" if rule in draft.rules else "replaced")
        for mutant in dict.fromkeys(self._pool.first_mutants + supported):
            if mutant.features:
                clause = self._pool.clause(mutant)
                fate = "kept" if clause in draft.rules else self._fate(mutant, supported=mutant in supported)
                self._arena.journal.note("mutate", clause.text, self._pool.general[mutant.rule].text, fate)

    def _fate(self, mutant: Mutant, *, supported: bool) -> str:
        if mutant in self._race.refuted:
            return "rejected: it allows a worse action"
        return "dropped: no better" if supported else "removed: the pre-goal no longer supports it"
