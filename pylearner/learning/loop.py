"""The one loop: play, teach, propose and select, until new starts give no counterexample."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from pylearner.learning import modularise, repair, settings, shorten
from pylearner.learning.library import Library
from pylearner.learning.play import Episode, Player
from pylearner.learning.programs import Program
from pylearner.learning.propose import Depth, Proposer
from pylearner.learning.select import Scored, Selector
from pylearner.learning.starts import Start, Starts
from pylearner.learning.teach import Lesson, Teacher
from pylearner.terms import Term


@dataclass
class _Node:
    """A program in the search for one that fails nowhere. Each lesson that does not help puts it further back."""

    scored: Scored
    origin: tuple[_Node, Sequence[Lesson]] | None = None
    delay: float = 0.0
    lessons: int = 0


class Learner:
    def __init__(self, library: Library, starts: Starts, player: Player, teacher: Teacher, rng: random.Random) -> None:
        self._library, self._starts, self._player, self._teacher, self._rng = library, starts, player, teacher, rng
        self._journal, self._settings = library.journal, library.journal.settings
        self._proposer = Proposer(library, teacher, rng)
        self._selector = Selector(library, player, teacher)
        self._current = library.given
        self._passed = 0
        """New starts since the last counterexample."""
        self._most_solved = -1
        self._restarts = 0
        self.best = library.given
        """The program that has solved most of the required starts."""
        self.is_settled = self._has_rival = False
        self.unsolvable: list[str] = []
        self.unseen = (0, 0)

    def learn(self, trace: Sequence[Term] | None) -> bool:
        """False where it gives up."""
        if trace:
            lesson = self._teacher.follow(self._current, self._starts.waiting[0], trace)
            self._adopt(next(modularise.completions(self._library, self._current, lesson), self._current))
        self._adopt(self._proposer.ordered(self._current))
        first = self._current
        if self._teacher.steering:
            if self._settle(settings.PATIENT_LESSONS // 3):
                self._shorten()
                return True
            self._journal.say("no short policy is optimal, so looking for one that is right")
            self._teacher.stop_steering()
            self._restart(first)
        for restart in range(settings.MOST_RESTARTS + 1):
            self._restarts = restart
            if self._settle(settings.PATIENT_LESSONS * (1 + restart // 2)):
                self._think_again(first)
                self._shorten()
                return True
            # Rules that were learned early may stand in the way. The orders between goals may well still hold.
            self._journal.say("setting out again, with the examples so far")
            self._restart(first.inserting(self._current.of_kind("order")[: 3 * (1 - restart % 2)]))
        return False

    def _think_again(self, first: Program) -> None:
        """Fitted conditions may only stand in for a rule or an order that was found later, so learn a rival afresh."""
        library, starts, settled = self._library, self._starts, self._current
        self._has_rival = True
        for _ in range(settings.MOST_RIVALS):
            patchwork = library.patchwork(settled.clauses)
            if patchwork < settings.PLAIN_ENOUGH or self._journal.work > settings.WORK_FOR_RIVALS:
                break
            met, counterexamples = starts.met, starts.counterexamples
            self._restart(first.inserting(order for order in settled.of_kind("order") if order in library.regressed))
            starts.waiting += [start for start in counterexamples if start.kind != "given"]
            if self._settle(settings.PATIENT_LESSONS):
                suite = list(dict.fromkeys([*met, *starts.met, *starts.probes()]))
                rivals = filter(None, (self._selector.scored(each, suite) for each in (settled, self._current)))
                settled = min(rivals, key=lambda each: (self._selector.merit(each, each.program), each.score)).program
            if settled != self._current:
                starts.met, starts.counterexamples, starts.waiting = met, counterexamples, []
        self._has_rival = False
        self._adopt(settled)
        self._keep_current()
        if starts.met_earlier() and not self._settle(settings.PATIENT_LESSONS):
            self._adopt(settled)

    def _restart(self, program: Program) -> None:
        self._adopt(program)
        self._starts.restart()
        self._passed = 0

    def _settle(self, patience: int) -> bool:
        while self._meet():
            scored = self._scored()
            if scored.failed and not scored.failed[0].start.matters:
                self._harden(scored, patience // 3)
            elif scored.failed and not self._mend(scored, patience):
                return False
            while self._teacher.steering and (scored := self._scored()).wrong and not scored.failed:
                if self._is_overfitted() or not self._mend_waste(scored):
                    return False
            if self._is_overfitted():
                return False
        self._keep_current()
        return True

    def _keep_current(self) -> None:
        if not self._has_rival:
            self.best, self.is_settled = self._current, True

    def _is_overfitted(self) -> bool:
        """Many fitted conditions are a sign that an early rule was wrong. Each attempt may have more than the last."""
        if self._teacher.steering:
            return self._library.invention_in(self._current) > settings.MOST_INVENTION
        return self._library.patchwork(self._current.clauses) > settings.MOST_PATCHWORK * (1 + self._restarts / 2)

    def _shorten(self) -> None:
        """A shorter or cheaper program is kept only if it solves all that this one does, larger starts included."""
        starts, play = self._starts, self._player.play
        trials = [
            *starts.met,
            *(episode.start for episode in play(self._current, starts.probes(), "check") if episode.solved),
        ]
        more = starts.largest()
        if self._teacher.steering:
            # The exact examples judge the small starts, at no cost in episodes.
            trials, more = more[-2:], []
            if self._library.patchwork(self._current.clauses) > settings.PLAIN_ENOUGH:
                scored = self._scored()
                rivals = self._selector.best(self._proposer.decision_lists(), scored, None)
                shorter = (rival.program for rival in rivals if rival.score < scored.score)
                self._adopt(next(filter(partial(self._solves, trials), shorter), self._current))
        for _ in range(settings.MOST_SHORTENINGS):
            steps = list(shorten.shortenings(self._library, self._selector, self._teacher, self._scored(more)))
            if not steps:
                break
            failed = [episode.start for episode in play(steps[-1], trials, "check", 2) if not episode.solved]
            if not failed:
                self._adopt(steps[-1])
                break
            more += failed
            sound = list(takewhile(partial(self._solves, failed), steps))
            if sound and self._solves(trials, sound[-1]):
                self._adopt(sound[-1])
        self._keep_current()
        if not self._teacher.steering:
            fuller = list(self._proposer.reserves(self._current))
            self._adopt(next(filter(partial(self._solves, trials), fuller[::-1]), self._current))
            self._keep_current()

    def _solves(self, starts: Sequence[Start], program: Program) -> bool:
        return all(episode.solved for episode in self._player.play(program, starts, "check", 0))

    def _scored(self, more: Sequence[Start] = ()) -> Scored:
        self._player.forget_all_but([self._current])
        starts = self._starts
        suite = starts.counterexamples[::-1] if self._teacher.steering else [*starts.suite(), *more]
        scored = self._selector.scored(self._current, list(dict.fromkeys(suite)))
        assert scored
        return scored

    # Play

    def _meet(self) -> bool:
        """Play until there are counterexamples to learn from. False where there are none."""
        starts, teacher, found, solved = self._starts, self._teacher, 0.0, set()
        failed: list[Start] = []
        wanted = 1 if teacher.steering else min(settings.FAILURES_A_ROUND, 1 + len(starts.counterexamples) // 2)
        for start, is_new in self._next_starts():
            episode = self._player.episode(self._current, start)
            examples = teacher.survey(self._current, episode) if is_new else []
            if is_new:
                starts.met.append(start)
                self._passed += 1
            if episode.solved and start.kind in ("given", "generated"):
                solved.add(start)
            if not episode.solved:
                failed.append(start)
            if not episode.solved or teacher.wrong(self._current, examples, 0):
                # The teacher is slow on a large problem, so it is worth looking further for a small one.
                found += 1 if starts.is_small(start) else 0.25 if teacher.steering else 0.1
                self._passed = 0 if start.required else self._passed // 2
            if found >= wanted:
                break
        starts.note_failures(failed)
        solved |= {start for start in starts.met if self._player.has_solved(self._current, start) and start.required}
        if len(solved) > self._most_solved and not self.is_settled:
            self.best, self._most_solved = self._current, len(solved)
        return bool(found)

    def _next_starts(self) -> Iterator[tuple[Start, bool]]:
        """Each start, and whether it is new: the given ones, new ones while in doubt, and those that were kept back."""
        starts = self._starts
        yield from ((start, False) for start in list(starts.met) if start.kind == "given")
        while starts.waiting:
            yield starts.waiting.pop(0), True
        learned = len(self._current.without(self._library.given.clauses).clauses)
        doubt = self._settings.patience + 2 * learned + 3 * self._library.invention_in(self._current)
        patience = doubt * (1 if self._teacher.steering else settings.CAUTION)
        while self._passed < min(settings.LONGEST_STREAK, patience) and (start := starts.new_start()):
            yield start, True
        yield from ((start, False) for start in list(starts.met))
        yield from ((start, True) for start in starts.met_earlier())
        if starts.kept_back:
            episodes = self._player.play(self._current, starts.kept_back, "check")
            self.unseen = sum(episode.solved for episode in episodes), len(episodes)
            starts.waiting, starts.kept_back = starts.kept_back, []
            while starts.waiting:
                yield starts.waiting.pop(0), True

    # Teach, propose and select

    def _harden(self, scored: Scored, patience: int) -> None:
        """Mend the failures on hard starts, but only if every required start is still solved."""
        starts, before = self._starts, scored.program
        hard = [episode.start for episode in scored.failed]
        for _ in range(2):
            self._mend(scored, patience)
            if self._current == before:
                return
            required = [start for start in starts.met if start.required]
            broken = [e.start for e in self._player.play(self._current, required, "check", 1) if not e.solved]
            if (
                not broken
                and not self._is_overfitted()
                and any(self._player.has_solved(self._current, start) for start in hard)
            ):
                return
            self._adopt(before)
            starts.note_failures(broken)
            scored = self._scored()
            if not broken or not scored.failed or scored.failed[0].start.required:
                break
        for start in hard:
            starts.discard(start)

    def _mend(self, scored: Scored, patience: int) -> bool:
        """Search best-first for a program that solves the whole suite. False where a required start still fails."""
        nodes, seen = [_Node(scored)], {scored.program}
        best, fruitless = nodes[0], 0.0
        wanted, guards = scored.failed[0].start.matters, self._library.guards_added
        while best.scored.failed and best.scored.failed[0].start.matters >= wanted and fruitless < patience:
            node = min(nodes, key=lambda node: (node.scored.score.failures + node.delay, node.scored.score))
            parent = node.scored
            if not parent.failed:
                self._adopt_node(node)
                return True
            episode = parent.failed[node.lessons // len(Depth) % len(parent.failed)]
            searched = self._journal.successors
            lessons = self._lessons(parent.program, episode)
            if lessons is None:
                return True
            fruitless += (
                self._journal.successors - searched
            ) / settings.SUCCESSORS_A_LESSON + 2 * episode.start.is_large
            depth = Depth(min(node.lessons + self._teacher.steering, Depth.ALL_FEATURES))
            if episode.start.kind == "partial" and depth is not Depth.PLAIN:
                break
            proposals = self._proposer.proposals(parent, lessons, depth)
            children = self._selector.best((each for each in proposals if each not in seen), parent, episode.start)[:3]
            if self._library.guards_added > guards:
                # Every score so far is of rules without that guard.
                return True
            # Rules for a state in which the policy was stuck are progress, even if it then fails further on.
            filling = bool(lessons) and lessons[0].error == "stuck" and not node.lessons
            for place, child in enumerate(children):
                seen.add(child.program)
                delay = (
                    node.delay / 2 if child.score[:2] < parent.score[:2] else node.delay + (0.05 if filling else 0.2)
                )
                nodes.append(_Node(child, (node, lessons), delay + 0.1 * place))
            node.lessons += 1
            node.delay += 0.45 if depth is Depth.PLAIN else 0.3
            fruitless += 0.5 if filling or depth is Depth.PLAIN else 1
            if children and children[0].score[:2] < best.scored.score[:2]:
                fruitless = 0 if children[0].score.failures < best.scored.score.failures else fruitless - 0.5
                best = nodes[-len(children)]
                self._adopt_node(best)
            self._player.forget_all_but(node.scored.program for node in nodes)
        if any(episode.start.required for episode in best.scored.failed):
            return False
        for episode in best.scored.failed:
            if episode.start.matters == wanted:
                self._starts.discard(episode.start)
        return True

    def _lessons(self, program: Program, episode: Episode) -> list[Lesson] | None:
        """None where the start cannot be learned from."""
        start = episode.start
        verdict, lessons = (
            ("unknown", []) if self._starts.is_doubtful(start) else self._teacher.review(program, episode)
        )
        if verdict == "unsolvable" and start.kind == "given":
            self.unsolvable.append(f"{start.problem.name}: {self._teacher.why_unsolvable(start)}")
        if verdict in ("unsolvable", "unlucky") or (verdict == "unknown" and not start.required):
            self._starts.discard(start)
            return None
        return lessons

    def _mend_waste(self, parent: Scored) -> bool:
        """Correct a choice that costs more than the best. False where no short rule does."""
        for attempt in range(settings.ATTEMPTS_AT_WASTE):
            lesson = self._teacher.correct(parent.program, self._rng.choice(parent.wrong))
            depth = (
                Depth.ALL_FEATURES
                if attempt
                else Depth.NEAR_FEATURES
                if parent.program.size <= settings.MOST_TUNED_SIZE
                else Depth.PLAIN
            )
            if lesson and not lesson.blamed and lesson.steps[0].is_explained and parent.program.rules:
                # A module pays for its size only once it is whole, so each of its rules need only fill a gap.
                fuller = self._proposer.proposals(parent, [lesson], Depth.PLAIN)
                if program := self._selector.most_right(fuller, parent):
                    self._adopt(program)
                    return True
            proposals = self._proposer.proposals(parent, [lesson] if lesson else [], depth)
            children = self._selector.best(proposals, parent, None)
            if children and children[0].score[:3] < parent.score[:3]:
                self._adopt(children[0].program)
                return True
        return False

    def _adopt_node(self, node: _Node) -> None:
        if node.origin:
            (parent, lessons), node.origin = node.origin, None
            self._adopt_node(parent)
            repair.record(self._library, lessons, parent.scored.program, node.scored.program)
            self._adopt(node.scored.program)

    def _adopt(self, program: Program) -> None:
        for clause in self._current.without(program.clauses).clauses:
            self._library.record(clause, "dropped")
        for clause in program.without(self._current.clauses).clauses:
            self._library.record(clause, "adopted")
        self._current = program
        if self._most_solved <= 0 and program.rules:
            self.best = program
        if program.clauses:
            self._journal.report(f"clauses: {len(program.clauses)}, starts met: {len(self._starts.met)}")
