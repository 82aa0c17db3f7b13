"""Teach, propose and select, lesson after lesson, until a program no longer fails."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

from pylearner.learning import modularise, repair, settings
from pylearner.learning.lessons import Lesson
from pylearner.learning.play import Episode
from pylearner.learning.programs import Program
from pylearner.learning.progress import Progress
from pylearner.learning.propose import Depth, Proposer
from pylearner.learning.select import Scored


@dataclass
class _Node:
    """A program in the search for one that fails nowhere. Each lesson that does not help puts it further back."""

    scored: Scored
    origin: tuple[_Node, Sequence[Lesson]] | None = None
    delay: float = 0.0
    """Added to its failures, to give its place in the search."""
    lessons: int = 0

    def children(self, ranked: Sequence[Scored], lessons: Sequence[Lesson], *, is_filling: bool) -> list[_Node]:
        def delay(child: Scored) -> float:
            if child.score[:2] < self.scored.score[:2]:
                return self.delay / 2
            return self.delay + (settings.DELAY_FOR_FILLING if is_filling else settings.DELAY_FOR_NO_GAIN)

        return [
            _Node(child, (self, lessons), delay(child) + settings.DELAY_A_PLACE * place)
            for place, child in enumerate(ranked[: settings.CHILDREN_KEPT])
        ]


class Mender:
    def __init__(self, progress: Progress, proposer: Proposer, rng: random.Random) -> None:
        self._progress, self._proposer, self._rng = progress, proposer, rng
        self._library, self._starts, self._teacher = progress.library, progress.starts, progress.teacher
        self.unsolvable: list[str] = []
        """Why each given problem that has no solution has none."""

    def mend_failures(self, scored: Scored, patience: int) -> bool:
        """Search best-first for a program that solves the whole suite. False where a required start still fails."""
        progress, journal = self._progress, self._library.journal
        nodes, seen = [_Node(scored)], {scored.program}
        best, fruitless = nodes[0], 0.0
        matters, guards = scored.failed[0].start.matters, self._library.guards_added
        while best.scored.failed and best.scored.failed[0].start.matters >= matters and fruitless < patience:
            node = min(nodes, key=lambda node: (node.scored.score.failures + node.delay, node.scored.score))
            parent, successors = node.scored, journal.successors
            if not parent.failed:
                self._adopt(node)
                return True
            episode = parent.failed[node.lessons // len(Depth) % len(parent.failed)]
            lessons = self._lessons(parent, episode)
            if lessons is None:
                return True
            effort = (journal.successors - successors) / settings.SUCCESSORS_A_LESSON + 2 * episode.start.is_large
            depth = Depth(min(node.lessons + self._teacher.steering, Depth.ALL_FEATURES))
            if episode.start.kind == "partial" and depth is not Depth.PLAIN:
                # No given problem leaves these goals out, so it is not worth a fitted condition.
                break
            proposals = (each for each in self._proposer.proposals(parent, lessons, depth) if each not in seen)
            ranked = progress.selector.best(proposals, parent, episode.start)
            if self._library.guards_added > guards:
                # Every score so far is of rules without that guard.
                return True
            # Rules for a state in which the policy was stuck are progress, even if it then fails further on.
            is_filling = bool(lessons) and lessons[0].error == "stuck" and not node.lessons
            children = node.children(ranked, lessons, is_filling=is_filling)
            nodes += children
            seen |= {child.scored.program for child in children}
            node.lessons += 1
            node.delay += settings.DELAY_BEFORE_FITTING if depth is Depth.PLAIN else settings.DELAY_A_LESSON
            fruitless += effort + (0.5 if is_filling or depth is Depth.PLAIN else 1)
            if children and ranked[0].score[:2] < best.scored.score[:2]:
                fruitless = 0 if ranked[0].score.failures < best.scored.score.failures else fruitless - 0.5
                best = children[0]
                self._adopt(best)
            progress.player.forget_all_but(node.scored.program for node in nodes)
        if any(episode.start.required for episode in best.scored.failed):
            return False
        for episode in best.scored.failed:
            if episode.start.matters == matters:
                self._starts.discard(episode.start)
        return True

    def harden(self, scored: Scored, patience: int, most_patchwork: float) -> None:
        """Mend the failures on hard starts, but only if every required start is still solved."""
        progress, starts, before = self._progress, self._starts, scored.program
        hard = [episode.start for episode in scored.failed]
        for _ in range(settings.ATTEMPTS_AT_HARDENING):
            self.mend_failures(scored, patience)
            after = progress.current
            if after == before:
                return
            broken = progress.failures(after, [start for start in starts.met if start.required], 1)
            is_better = any(progress.player.has_solved(after, start) for start in hard)
            is_plain = self._library.patchwork(after.clauses) <= most_patchwork
            if is_better and not broken and is_plain and self._carries_over(before, after):
                return
            progress.adopt(before)
            starts.note_failures(broken)
            scored = progress.scored()
            if not broken or not scored.failed or scored.failed[0].start.required:
                break
        for start in hard:
            starts.discard(start)

    def _carries_over(self, before: Program, after: Program) -> bool:
        """What was fitted to a made-up start must also help on others that it has not seen, and do no harm."""
        if self._library.patchwork(after.clauses) <= self._library.patchwork(before.clauses):
            return True
        probes = self._starts.probes(settings.PROBES // 3)
        was, now = (set(self._progress.failures(program, probes, len(probes))) for program in (before, after))
        return len(was - now) > settings.GAINS_A_LOSS * len(now - was)

    def mend_waste(self, parent: Scored) -> bool:
        """Correct a choice that costs more than the best. False where no short rule does."""
        progress, proposals = self._progress, self._proposer.proposals
        depths = [Depth.NEAR_FEATURES, *[Depth.ALL_FEATURES] * (settings.ATTEMPTS_AT_WASTE - 1)]
        for depth in depths if parent.program.size <= settings.MOST_TUNED_SIZE else [Depth.PLAIN] * 2:
            lesson = self._teacher.correct(parent.program, self._rng.choice(parent.wrong))
            lessons = [lesson] if lesson else []
            if lesson and lesson.steps[0].is_explained and parent.program.rules and self._explain_waste(parent, lesson):
                return True
            ranked = progress.selector.best(proposals(parent, lessons, depth), parent, None)
            if ranked and ranked[0].score[:3] < parent.score[:3]:
                progress.adopt(ranked[0].program)
                return True
        return False

    def _explain_waste(self, parent: Scored, lesson: Lesson) -> bool:
        """Take rules that were read off the domain, however long, if they fill a gap or are right in every example.

        A module pays for its size only once it is whole, and until then a shorter guess would beat it.
        """
        programs = modularise.completions(self._library, parent.program, lesson)
        if not lesson.blamed:
            programs = self._proposer.proposals(parent, [lesson], Depth.PLAIN)
        fuller = self._progress.selector.most_right(programs, 0 if lesson.blamed else len(parent.wrong) - 1)
        if fuller:
            self._progress.adopt(fuller)
        return bool(fuller)

    def _lessons(self, parent: Scored, episode: Episode) -> list[Lesson] | None:
        """None where the start cannot be learned from."""
        start = episode.start
        is_doubtful = self._starts.is_doubtful(start)
        verdict, lessons = ("unknown", []) if is_doubtful else self._teacher.review(parent.program, episode)
        if verdict == "unsolvable" and start.kind == "given":
            self.unsolvable.append(f"{start.problem.name}: {self._teacher.why_unsolvable(start)}")
        if verdict in ("unsolvable", "unlucky") or (verdict == "unknown" and not start.required):
            self._starts.discard(start)
            return None
        return lessons

    def _adopt(self, node: _Node) -> None:
        """Adopt each program on the way to this one, so that the record has every step."""
        if node.origin:
            (parent, lessons), node.origin = node.origin, None
            self._adopt(parent)
            repair.record(self._library, lessons, parent.scored.program, node.scored.program)
            self._progress.adopt(node.scored.program)
