"""Mending a draft that failed a start: it was stuck, it looped, or it reached a dead end.

A broken constraint needs no search, so the arena repairs that on the spot.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.candidates import Candidate, Editor
from pylearner.learning.drafts import Draft
from pylearner.learning.modules import Modulariser
from pylearner.learning.teacher import Teacher

_MOST_LESSONS = 12
"""How often the teacher is asked in the course of one start."""
_MOST_FOLLOW_UPS = 6
_MOST_REPAIRS = 8


class Repairer:
    def __init__(self, arena: Arena, teacher: Teacher, modules: Modulariser, editor: Editor, *, patching: bool) -> None:
        """Without `patching`, edits come only from the domain's structure, and none is fitted to a single failure."""
        self._arena = arena
        self._teacher = teacher
        self._modules = modules
        self._editor = editor
        self._patching = patching
        self.met_interference = False
        """Whether some loop took more than an order between goals to mend."""

    def solving(self, draft: Draft, start: Start, solved: Sequence[Start]) -> Draft:
        """Mend `draft` until it solves `start`, or nothing helps."""
        for _ in range(_MOST_REPAIRS):
            episode = self._arena.play(draft, start)
            if episode.solved or (mended := self._mended(draft, episode, solved)) is None:
                break
            draft = mended
        return draft

    def _mended(self, draft: Draft, failure: Episode, solved: Sequence[Start]) -> Draft | None:
        """A draft that gets further on the failed start. After an error, it must still solve those `solved`."""
        if (completed := self.completed(draft, failure)) != draft:
            return completed
        starts = [failure.start, *solved]
        closer: list[tuple[int, Candidate]] = []
        follow_ups = _MOST_FOLLOW_UPS
        for candidate in self._candidates(draft, failure, solved):
            episode = self._arena.play(candidate.draft, failure.start, purpose="race")
            if episode.actions == failure.actions and episode.outcome == failure.outcome:
                continue
            # An edit may be right and yet leave the policy short of a rule, or of a second order.
            sound = candidate.stage in ("order", "sequence") or candidate.draft.size < draft.size
            if sound or (follow_ups > 0 and (episode.solved or episode.outcome == "stuck")):
                follow_ups -= not sound
                if finished := self._followed_up(candidate.draft, starts, orders=candidate.stage == "order"):
                    self._adopt(candidate, failure)
                    return finished
            elif episode.solved and self._arena.solves(candidate.draft, solved):
                return self._adopt(candidate, failure)
            if not episode.solved and episode.unmet < failure.unmet and candidate.draft.size >= draft.size:
                closer.append((episode.unmet, candidate))
        for _, candidate in sorted(closer, key=lambda pair: pair[0])[:_MOST_FOLLOW_UPS]:
            if self._arena.solves(candidate.draft, solved):
                return self._adopt(candidate, failure)
        return None

    def _followed_up(self, draft: Draft, starts: Sequence[Start], *, orders: bool) -> Draft | None:
        """`draft` with the rules that it lacks, and with `orders` one more order, if that solves all `starts`."""
        for start in starts:
            episode = self._arena.play(draft, start, purpose="race")
            if (completed := self.completed(draft, episode)) != draft:
                draft, episode = completed, self._arena.play(completed, start, purpose="race")
            if not episode.solved:
                for candidate in self._editor.orders(draft, episode, (), starts) if orders else ():
                    if finished := self._followed_up(candidate.draft, starts, orders=False):
                        self._arena.journal.adopt(candidate)
                        return finished
                return None
        return draft if self._arena.solves(draft, starts) else None

    def completed(self, draft: Draft, episode: Episode) -> Draft:
        """Add rules for as long as the draft is merely stuck, with a goal still in reach."""
        start = episode.start
        for _ in range(_MOST_LESSONS):
            if episode.outcome != "stuck":
                break
            for guess in self._modules.likely_additions(draft, episode):
                if self._arena.play(guess, start, purpose="race").solved:
                    for rule in set(guess.rules) - set(draft.rules):
                        self._arena.journal.note("module", rule.text)
                    return guess
            answer = self._teacher.ask(start, "one_of", episode.actions, draft)
            if answer.result != "plan":
                break
            extended = self._modules.extended(draft, start, episode.actions, answer.actions)
            if extended == draft:
                break
            draft = self._editor.with_recursion(extended)
            episode = self._arena.play(draft, start)
        return draft

    def _candidates(self, draft: Draft, failure: Episode, solved: Sequence[Start]) -> Iterator[Candidate]:
        editor = self._editor
        yield from editor.orders(draft, failure, self._lost_goals(draft, failure), [*solved, failure.start])
        yield from editor.ways_given(draft, failure)
        yield from editor.goal_guards(draft, failure)
        successes = [episode for start in solved if (episode := self._arena.play(draft, start)).solved]
        yield from editor.sequences(draft)
        for candidate in editor.shortcuts(draft, [failure, *successes]):
            if self._patching or all(rule.consumes for rule in candidate.clauses):
                yield candidate
        yield from editor.reorderings(draft, [failure], spares=self._patching)
        yield from editor.arrivals(draft)
        yield from editor.lookaheads(draft, failure)
        suspects = [rule for rule in draft.rules if rule in failure.used and (self._patching or rule.slot)]
        yield from editor.removals(draft, [*suspects, *draft.orders])
        blamed = self._blamed_steps(failure)
        for step in blamed:
            yield from self._taught(draft, failure, step)
        if self._patching:
            yield from editor.near_finishes(draft)
            for step in blamed:
                yield from editor.guards(draft, failure, step, successes)

    def _lost_goals(self, draft: Draft, failure: Episode) -> Actions:
        if failure.outcome != "stuck":
            return ()
        answer = self._teacher.ask(failure.start, "one_of", failure.actions, draft)
        return () if answer.result == "plan" else answer.unmet

    def _blamed_steps(self, failure: Episode) -> list[int]:
        """The last steps of a loop or a violation, or the step into a dead end."""
        steps = len(failure.actions)
        if failure.outcome != "stuck":
            return list(range(steps - 1, -1, -1))[: 1 if failure.outcome == "broken" else 2]
        alive, dead = 0, steps
        while dead - alive > 1:
            middle = (alive + dead) // 2
            if self._teacher.ask(failure.start, "all", failure.actions[:middle]).result == "plan":
                alive = middle
            else:
                dead = middle
        return [alive] if steps else []

    def _taught(self, draft: Draft, failure: Episode, step: int) -> Iterator[Candidate]:
        """The rules behind what the teacher would have done instead, in their usual places and then in front."""
        prefix = failure.actions[:step]
        answer = self._teacher.ask(failure.start, "all" if failure.outcome == "stuck" else "one_of", prefix, draft)
        if answer.result != "plan":
            return
        extended = self._modules.extended(draft, failure.start, prefix, answer.actions, exactly=True)
        new = tuple(rule for rule in extended.rules if rule not in draft.rules)
        if new:
            yield Candidate(extended, "module", "adds the teacher's way", new)
            for rule in new:
                yield Candidate(extended.placing(rule, 0), "module", "prefers the teacher's way", new)

    def _adopt(self, candidate: Candidate, failure: Episode) -> Draft:
        journal = self._arena.journal
        journal.adopt(candidate)
        self.met_interference |= failure.outcome == "loop" and candidate.stage != "order"
        if failure.actions and candidate.change != "drops a clause":
            step = self._first_difference(candidate.draft, failure)
            error = "undone goal" if failure.undone else "dead end" if failure.outcome == "stuck" else failure.outcome
            before = candidate.parent or next(iter(failure.chains[step][-1:]), None)
            state = self._arena.state_after(failure.start, failure.actions[:step]).init
            after = [clause.text for clause in candidate.clauses]
            journal.note_repair(state, failure.actions[step], error, before.text if before else "", after)
        return candidate.draft

    def _first_difference(self, draft: Draft, failure: Episode) -> int:
        actions = self._arena.play(draft, failure.start, purpose="race").actions
        pairs = enumerate(zip(failure.actions, actions, strict=False))
        return next((step for step, (old, new) in pairs if old != new), len(failure.actions) - 1)
