"""The main loop: demonstrate, cover, modularise and specialise, repair, select."""

from __future__ import annotations

import random
from collections.abc import Sequence

from pylearner.errors import InputError
from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.candidates import Editor
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Draft
from pylearner.learning.explore import Explorer
from pylearner.learning.modules import Modulariser
from pylearner.learning.pregoals import Evidence
from pylearner.learning.repair import Repairer
from pylearner.learning.selection import Selector
from pylearner.learning.teacher import Teacher

_MOST_FIRST_TRIES = 5
_MOST_PASSES = 4
_MOST_DEFEATS_A_PASS = 4
"""After this many starts that could not be mended, a pass only checks the rest."""
_MOST_ATTEMPTS = 5


class Learner:
    def __init__(self, arena: Arena, curriculum: Curriculum, goals: Sequence[str], rng: random.Random) -> None:
        self._arena = arena
        self._journal = arena.journal
        self._curriculum = curriculum
        self._rng = rng
        self._teacher = Teacher(arena)
        self.evidence = Evidence(arena)
        self._editor = Editor(arena, goals)
        self._explorer = Explorer(arena, curriculum, rng)
        self._goals = goals
        self._best = Draft()
        self._best_solved = 0

    @property
    def best(self) -> Draft:
        """The draft that has solved most starts or, until one has, the latest."""
        latest = self._arena.last_checked
        return self._best if self._best_solved or not latest.rules else latest

    def learn(self, given: Draft, trace: Actions | None) -> None:
        self._best = given
        demonstration = self._demonstrate(trace)
        self._cover(demonstration)
        for attempt in range(_MOST_ATTEMPTS):
            mutating = attempt == 2 and all(len(start.problem.goal) == 1 for start in self._curriculum.samples)
            modules = Modulariser(
                self._arena, self._teacher, self.evidence, self._curriculum, self._rng, by_mutation=mutating
            )
            repairer = Repairer(self._arena, self._teacher, modules, self._editor, patching=attempt > 1)
            draft = self._first_draft(attempt, given, demonstration, modules)
            draft, failures = self._practise(draft, repairer)
            if self._arena.workshop.constraints and self._journal.settings.repair:
                self._arena.workshop.audit()
                draft, failures = self._practise(draft, repairer)
            if not failures:
                draft, failures = self._practise(self._hardened(draft, repairer), repairer)
            if not failures or attempt == _MOST_ATTEMPTS - 1:
                self._select(self.best if failures else draft, repairer)
                return
            self._journal.say(f"attempt {attempt + 1} fails on {failures} of the starts; trying another way")
            self._curriculum.reshuffle()

    def _first_draft(self, attempt: int, given: Draft, demonstration: Episode | None, modules: Modulariser) -> Draft:
        """Each attempt sets out differently: from the demonstration, from errands, by mutation, from nothing."""
        if attempt == 0 and demonstration:
            return modules.extended(given, demonstration.start, (), demonstration.actions)
        if attempt == 1:
            largest = sorted(self._curriculum.samples, key=lambda start: start.size)[-3:]
            errands = self._arena.workshop.errands([start.term for start in largest], self._goals)
            for rule in errands:
                self._journal.note("module", rule.text)
            return given.adding(errands)
        return given

    def _demonstrate(self, trace: Actions | None) -> Episode | None:
        curriculum = self._curriculum
        if trace is not None:
            return self._teacher.count(curriculum.starts[0], trace)
        reasons: list[str] = []
        while len(reasons) < _MOST_FIRST_TRIES and (curriculum.starts or curriculum.add_fresh()):
            start = curriculum.starts[0]
            answer = self._teacher.ask(start)
            if answer.result != "impossible":
                return Episode(start, answer.actions, "solved") if answer.result == "plan" else None
            reasons.append(f"{start.problem.name}: {self._set_aside(start)}")
        if not curriculum.starts:
            raise InputError(reasons[0])
        return None

    def _set_aside(self, start: Start) -> str | None:
        """Stop training on a start that the teacher can prove to have no solution."""
        reason = self._teacher.why_unsolvable(start)
        if reason:
            self._curriculum.set_aside(start, reason)
        return reason

    def _cover(self, demonstration: Episode | None) -> None:
        states = []
        if demonstration:
            steps = range(0, len(demonstration.actions), max(1, len(demonstration.actions) // 5))
            states = [self._arena.state_after(demonstration.start, demonstration.actions[:step]).term for step in steps]
        self.evidence.cover(states + [start.term for start in self._curriculum.samples])
        if demonstration:
            self.evidence.feed(demonstration)

    def _practise(self, draft: Draft, repairer: Repairer) -> tuple[Draft, int]:
        """Go through the starts, mending each failure, until a pass changes nothing. Gives the number still failed."""
        for _ in range(_MOST_PASSES):
            before, defeats = draft, 0
            solved: list[Start] = []
            seen: set[Start] = set()
            while start := self._curriculum.next_start(seen, None if defeats else draft):
                seen.add(start)
                if defeats < _MOST_DEFEATS_A_PASS and (mended := repairer.solving(draft, start, solved)) != draft:
                    self._curriculum.distrust(start)
                    draft = mended
                episode = self._arena.play(draft, start)
                if episode.solved:
                    solved.append(start)
                    self.evidence.feed(episode)
                    self._consider(draft, len(solved))
                elif defeats >= _MOST_DEFEATS_A_PASS or not self._set_aside(start):
                    defeats += 1
            if draft == before:
                break
        self._consider(draft, len(solved))
        return draft, defeats

    def _hardened(self, draft: Draft, repairer: Repairer) -> Draft:
        """A draft that solves every start, made ready for states that they do not show."""
        if candidate := self._editor.spares(draft):
            self._journal.adopt(candidate)
            widened, failures = self._practise(candidate.draft, repairer)
            draft = draft if failures else widened
        return self._explorer.explored(draft, repairer)

    def _consider(self, draft: Draft, solved: int) -> None:
        if solved >= max(1, self._best_solved):
            self._best, self._best_solved = draft, solved

    def _select(self, draft: Draft, repairer: Repairer) -> None:
        """Race edits until none wins, even among those that lost to an earlier policy."""
        selector = Selector(self._arena, self._editor, self._goals, self._rng)
        self._best = draft
        for _ in range(2):
            before = self._best
            while better := selector.improved(
                self._best, self._curriculum.starts, self._explorer.trials, wary=self._explorer.wary
            ):
                self._best = better
            if self._best == before:
                break
            selector.forget_losses()
            self._practise(self._hardened(self._best, repairer), repairer)
