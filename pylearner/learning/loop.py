"""The one loop: play, teach, propose and select, until new starts give no counterexample."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from pylearner.learning import modularise, settings
from pylearner.learning.finish import finish
from pylearner.learning.mend import Mender
from pylearner.learning.programs import Program
from pylearner.learning.progress import Progress
from pylearner.learning.propose import Proposer
from pylearner.learning.starts import Start
from pylearner.terms import Term


class Learner:
    def __init__(self, progress: Progress, rng: random.Random) -> None:
        self._progress = progress
        self._library, self._starts, self._teacher = progress.library, progress.starts, progress.teacher
        self._journal = progress.library.journal
        self._proposer = Proposer(self._library, self._teacher, rng)
        self.mender = Mender(progress, self._proposer, rng)
        self._passed = 0
        """New starts since the last counterexample."""
        self._most_patchwork: float = settings.MOST_PATCHWORK
        self.unseen = (0, 0)
        """How many of the starts that were kept back were solved on first meeting, and how many there were."""

    def learn(self, trace: Sequence[Term] | None) -> bool:
        """False where it gives up."""
        progress = self._progress
        if trace:
            lesson = self._teacher.follow(progress.current, self._starts.waiting[0], trace)
            progress.adopt(next(modularise.completions(self._library, progress.current, lesson), progress.current))
        progress.adopt(self._proposer.ordered(progress.current))
        first = progress.current
        if self._teacher.steering and self._settle(settings.PATIENT_LESSONS // 3):
            progress.settle_on(progress.current)
        elif self._settle_at_last(first):
            progress.settle_on(progress.current)
            self._learn_rivals(first)
        else:
            return False
        finish(progress, self._proposer, self.mender)
        return True

    def _settle(self, patience: int) -> bool:
        """Mend counterexamples until there are no more. False where one resists, or too much has been fitted."""
        progress, mender = self._progress, self.mender
        returns: Counter[Program] = Counter()
        while self._meet():
            scored = progress.scored()
            if scored.failed and not (start := scored.failed[0].start).required:
                mender.harden(scored, patience if start.matters else patience // 3, self._most_patchwork)
            elif scored.failed and not mender.mend_failures(scored, patience):
                return False
            while self._teacher.steering and (scored := progress.scored()).wrong and not scored.failed:
                returns[scored.program] += 1
                if self._is_overfitted() or returns[scored.program] > settings.MOST_RETURNS:
                    return False
                # A few examples may be too few to tell the right condition from the others.
                if not mender.mend_waste(scored) and not self._survey_more():
                    return False
            if self._is_overfitted():
                return False
        return True

    def _survey_more(self) -> bool:
        """False where there are exact examples enough, or a few more generated starts give none."""
        progress, exact = self._progress, len(self._teacher.exact)
        if exact < settings.FEW_EXAMPLES and self._starts.are_generated:
            for start in islice(iter(self._starts.new_start, None), settings.SUITE_SIZE // 3):
                self._starts.met.append(start)
                if self._teacher.survey(progress.current, progress.player.episode(progress.current, start)):
                    return True
        return False

    def _is_overfitted(self) -> bool:
        """Many fitted conditions are a sign that an early rule was wrong."""
        if self._teacher.steering:
            is_short = self._progress.current.size <= settings.MOST_FITTED_SIZE
            return self._library.invention_in(self._progress.current) > (settings.MOST_INVENTION if is_short else 0)
        return self._library.patchwork(self._progress.current.clauses) > self._most_patchwork

    def _settle_at_last(self, first: Program) -> bool:
        """Set out again as often as it takes, each time with more patience, and room for more fitted conditions."""
        if self._teacher.steering:
            self._journal.say("no short policy is optimal, so looking for one that is right")
            self._teacher.stop_steering()
            self._restart(first)
        for restart in range(settings.MOST_RESTARTS + 1):
            self._most_patchwork = settings.MOST_PATCHWORK * (1 + restart / 2)
            if self._settle(settings.PATIENT_LESSONS * (1 + restart // 2)):
                return True
            self._progress.try_waiting()
            self._journal.say("setting out again, with the examples so far")
            # The first orders between goals may well still hold, so every other attempt keeps them.
            orders = () if restart % 2 else self._progress.current.of_kind("order")[: settings.ORDERS_KEPT]
            self._restart(first.inserting(orders))
        return False

    def _learn_rivals(self, first: Program) -> None:
        """Fitted conditions may only stand in for a rule or an order that was found later, so learn afresh."""
        progress, library, starts = self._progress, self._library, self._starts
        for _ in range(settings.MOST_RIVALS):
            settled, met, counterexamples = progress.best, starts.met, starts.counterexamples
            if (
                library.patchwork(settled.clauses) < settings.PLAIN_ENOUGH
                or self._journal.work > settings.WORK_FOR_RIVALS
            ):
                break
            self._restart(first.inserting(order for order in settled.of_kind("order") if order in library.regressed))
            starts.waiting += [start for start in counterexamples if start.kind != "given"]
            if self._settle(settings.PATIENT_LESSONS):
                suite = list(dict.fromkeys([*met, *starts.met, *starts.probes()]))
                settled = progress.selector.plainest([settled, progress.current], suite)
            if settled != progress.current:
                starts.met, starts.counterexamples, starts.waiting = met, counterexamples, []
            progress.settle_on(settled)
        # A rival that lost may have met starts that the winner has not.
        is_mended = starts.met_earlier() and self._settle(settings.PATIENT_LESSONS)
        progress.settle_on(progress.current if is_mended else progress.best)

    def _restart(self, program: Program) -> None:
        self._progress.adopt(program)
        self._starts.restart()
        self._passed = 0

    def _meet(self) -> bool:
        """Play until there are counterexamples to learn from. False where there are none."""
        starts, teacher, program = self._starts, self._teacher, self._progress.current
        wanted = 1 if teacher.steering else min(settings.FAILURES_A_ROUND, 1 + len(starts.counterexamples) // 2)
        found, failed = 0.0, []
        for start, is_new in self._next_starts():
            episode = self._progress.player.episode(program, start)
            examples = teacher.survey(program, episode) if is_new else []
            if is_new:
                starts.met.append(start)
                self._passed += 1
            if not episode.solved:
                failed.append(start)
            if not episode.solved or teacher.wrong(program, examples, 0):
                found += 1 if starts.is_small(start) else settings.LARGE_FAILURE
                self._passed = 0 if start.required else self._passed // 2
            if found >= wanted:
                break
        starts.note_failures(failed)
        self._progress.count_solved()
        return bool(found)

    def _next_starts(self) -> Iterator[tuple[Start, bool]]:
        """Each start, and whether it is new: the given ones, new ones while in doubt, and those that were kept back."""
        starts, program = self._starts, self._progress.current
        yield from ((start, False) for start in list(starts.met) if start.kind == "given")
        while starts.waiting:
            yield starts.waiting.pop(0), True
        learned = len(program.without(self._library.given.clauses).clauses)
        doubt = self._journal.settings.patience + 2 * learned + 3 * self._library.invention_in(program)
        streak = min(settings.LONGEST_STREAK, doubt * (1 if self._teacher.steering else settings.CAUTION))
        while self._passed < streak and (start := starts.new_start()):
            yield start, True
        yield from ((start, False) for start in list(starts.met))
        yield from ((start, True) for start in starts.met_earlier())
        if starts.kept_back:
            episodes = self._progress.player.play(program, starts.kept_back, "check")
            self.unseen = sum(episode.solved for episode in episodes), len(episodes)
            starts.waiting, starts.kept_back = starts.kept_back, []
            while starts.waiting:
                yield starts.waiting.pop(0), True
