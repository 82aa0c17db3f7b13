"""The one loop: play, teach, propose, select, until new starts give no counterexample."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pylearner.learning import modularise, settings, shorten
from pylearner.learning.cover import Coverer
from pylearner.learning.library import Library
from pylearner.learning.mutate import Mutator
from pylearner.learning.play import Episode, Player
from pylearner.learning.programs import Program
from pylearner.learning.select import Scored, Selector
from pylearner.learning.starts import Start, Starts
from pylearner.learning.teach import Lesson, Teacher
from pylearner.terms import Term
import os, sys

DEBUG = int(os.environ.get("PYL_DEBUG", 0))


@dataclass
class _Node:
    """A program in the search for one that fails nowhere. Each lesson that does not help makes it less attractive."""

    scored: Scored
    delay: float = 0.0
    lessons: int = 0


class Learner:
    def __init__(
        self, library: Library, starts: Starts, goals: Sequence[str], rng: random.Random, *, exact: bool
    ) -> None:
        self._library, self._starts, self._rng = library, starts, rng
        self._journal, self._settings = library.journal, library.journal.settings
        self._player = Player(library, goals)
        self.teacher = Teacher(library, self._player, rng, exact=exact)
        self._mutator = Mutator(library, self.teacher, rng)
        self._coverer = Coverer(library, self.teacher, self._mutator, rng)
        self._selector = Selector(library, self._player, self.teacher)
        self._passed = 0
        self._waste_attempts = 0
        self.program = library.given
        """The best so far."""
        self.unsolvable: list[str] = []
        self.defeats: list[Episode] = []
        self.last_lessons: dict[Start, Lesson] = {}
        self.unseen = (0, 0)

    def learn(self, trace: Sequence[Term] | None) -> None:
        if trace:
            lesson = self.teacher.follow(self.program, self._starts.waiting[0], trace)
            self._adopt(next(modularise.completions(self._library, self.program, lesson), self.program))
        if self._settle():
            settled = self.program
            self._adopt(shorten.polished(self._library, self._selector, self._mutator, self.teacher, self._scored()))
            if self.program != settled and not self._settle():
                self._adopt(settled)
                self.defeats = []

    def _scored(self) -> Scored:
        self._player.forget_all_but([self.program])
        suite = self._starts.counterexamples[::-1] if self._optimal() else self._starts.suite()
        scored = self._selector.scored(self.program, suite)
        assert scored
        return scored

    def _optimal(self) -> bool:
        """Whether exact labels still steer learning."""
        return bool(self.teacher.exact) and self._waste_attempts < settings.MOST_ATTEMPTS_AT_WASTE

    def _settle(self) -> bool:
        while self._meet():
            scored = self._scored()
            if scored.failed and not self._mend(scored):
                return False
            while self._optimal() and (scored := self._scored()).wrong and not scored.failed:
                self._mend_waste(scored)
        return True

    def _meet(self) -> bool:
        """Play until there are counterexamples to learn from. False where there are none."""
        starts, found = self._starts, 0
        wanted = 1 if self._optimal() else min(settings.FAILURES_A_ROUND, 1 + len(starts.counterexamples) // 2)
        for start, is_new in self._next_starts():
            episode = self._player.episode(self.program, start)
            examples = (
                self.teacher.survey(start) if is_new and self._waste_attempts < settings.MOST_ATTEMPTS_AT_WASTE else []
            )
            if is_new:
                starts.met.append(start)
                self._passed += 1
            if not episode.solved:
                found += 1
                if start not in starts.counterexamples:
                    starts.counterexamples.append(start)
            elif self.teacher.wrong(self.program, examples, 0):
                found += 1
            if found >= wanted:
                break
        return bool(found)

    def _next_starts(self) -> Iterator[tuple[Start, bool]]:
        starts = self._starts
        while starts.waiting:
            yield starts.waiting.pop(0), True
        patience = self._settings.patience + 2 * len(self.program.without(self._library.given.clauses).clauses)
        for _ in range(settings.MOST_NEW_STARTS * 5):
            if self._passed >= min(settings.MOST_NEW_STARTS, patience * (1 if self._optimal() else settings.CAUTION)):
                break
            if start := starts.new_start():
                yield start, True
        yield from ((start, False) for start in list(starts.met) if start.required or not self._optimal())
        if starts.kept_back:
            episodes = self._player.play(self.program, starts.kept_back, "check")
            self.unseen = sum(episode.solved for episode in episodes), len(episodes)
            starts.waiting, starts.kept_back = starts.kept_back, []
            while starts.waiting:
                yield starts.waiting.pop(0), True

    def _mend(self, scored: Scored) -> bool:
        """Search best-first for a program that solves the whole suite. False where required starts still fail."""
        best, nodes, seen = scored, [_Node(scored)], {scored.program}
        attempts = 0
        while best.failed and attempts < settings.MOST_ATTEMPTS:
            node = min(nodes, key=lambda node: (node.scored.score.failures + node.delay, node.scored.score))
            parent = node.scored
            episode = parent.failed[node.lessons // 2 % len(parent.failed)]
            lessons = self._lessons(parent.program, episode)
            if lessons is None:
                self._adopt(best.program)
                return True
            deep = node.lessons > 0
            candidates = [c for c in self._proposals(parent, lessons, deep=deep) if c not in seen]
            children = self._selector.best(candidates, parent, episode.start)[:3]
            if DEBUG and lessons and episode.outcome == "stuck" and lessons[0].error == "stuck":
                c = next(modularise.completions(self._library, parent.program, lessons[0]), parent.program)
                if self.teacher.wrong(c, [lessons[0].example]):
                    print(
                        "STILL STUCK",
                        DEBUG > 1 and [r.text for ch in lessons[0].steps[0].chains[:1] for r in ch.rules],
                        [f for f in lessons[0].state if "," in f or DEBUG > 2] if DEBUG > 1 else "",
                        file=sys.stderr,
                    )
            if DEBUG:
                print(
                    f"[{self._journal.seconds:.1f}s] {parent.score[:3]} delay {node.delay:.2f} {episode.start.problem.name[-25:]} {episode.outcome}",
                    [(l.error, l.action) for l in lessons],
                    len(candidates),
                    [c.score[:3] for c in children],
                    file=sys.stderr,
                )
                if DEBUG > 1:
                    for l in lessons:
                        print(
                            "   blamed",
                            [r.text for r in l.blamed],
                            "\n   good",
                            [r.text for c in l.steps[0].chains[:1] for r in c.rules],
                            file=sys.stderr,
                        )
                    for c in children[:1]:
                        for r in c.program.clauses:
                            if r not in parent.program:
                                print("     +", r.text, file=sys.stderr)
                        for r in parent.program.clauses:
                            if r not in c.program:
                                print("     -", r.text, file=sys.stderr)
            for place, child in enumerate(children):
                seen.add(child.program)
                better = child.score[:2] < parent.score[:2]
                step = 0.05 if episode.outcome == "stuck" and lessons and lessons[0].error == "stuck" else 0.2
                nodes.append(_Node(child, (node.delay / 2 if better else node.delay + step) + 0.1 * place))
                self._origins[child.program] = parent.program, lessons
            node.lessons += 1
            node.delay += 0.3
            attempts += 1
            if children and children[0].score[:2] < best.score[:2]:
                attempts = 0 if children[0].score.failures < best.score.failures else attempts
                best = children[0]
                self._adopt(best.program)
            self._player.forget_all_but(node.scored.program for node in nodes)
        self.defeats = [episode for episode in best.failed if episode.start.required]
        if not self.defeats:
            for episode in best.failed:
                self._starts.discard(episode.start)
        return not self.defeats

    _origins: dict = {}

    def _lessons(self, program: Program, episode: Episode) -> list[Lesson] | None:
        """None where the episode instead changed what every program is judged by."""
        start = episode.start
        if episode.constraint and self._settings.repair and self._repair(program, episode):
            return None
        verdict, lessons = self.teacher.review(program, episode)
        if DEBUG and verdict != "found":
            print("verdict", verdict, start.problem.name, file=sys.stderr)
        if verdict == "unsolvable" and start.kind == "given":
            self.unsolvable.append(f"{start.problem.name}: {self.teacher.why_unsolvable(start)}")
        if verdict in ("unsolvable", "unlucky") or (verdict == "unknown" and not start.required):
            self._starts.discard(start)
            return None
        return lessons

    def _repair(self, program: Program, episode: Episode) -> bool:
        step = self._player.about(program, "last_step", episode.start.handle, episode.start.seed)
        rule = self._library.printed(program).owners[step["rules"][-1] - 1]
        if not episode.constraint or not self._library.guard(rule, episode.constraint):
            return False
        children = self._library.guarded(rule)
        self._journal.note_repair(
            step["state"], step["action"], episode.constraint, rule.text, [c.text for c in children]
        )
        self._journal.say(f"repaired a rule that broke {episode.constraint}")
        return True

    def _proposals(self, parent: Scored, lessons: Sequence[Lesson], *, deep: bool) -> Iterator[Program]:
        program, uses = parent.program, self._settings.uses
        if any(lesson.blamed for lesson in lessons) or deep:
            self.teacher.note_successes(program, parent.episodes[:12])
        for lesson in lessons:
            yield from modularise.completions(self._library, program, lesson)
            if not lesson.blamed and not deep:
                continue
            yield from modularise.overtakings(self._library, program, lesson)
            for rule in lesson.blamed:
                yield program.without([rule])
                yield program.inserting([rule])
            if uses("cover"):
                for rules in lesson.others:
                    yield modularise.with_clauses(self._library, program.without(lesson.blamed[-1:]), rules)
            if uses("orders"):
                yield from self._mutator.orders(program, lesson, deep=deep)
            if uses("mutate"):
                yield from self._mutator.specialisations(program, lesson, deep=deep)
                yield from self._mutator.overtakings(program, lesson, deep=deep)
            if uses("cover") and deep:
                yield from self._coverer.exceptions(program, lesson, deep=deep)
        if self._optimal() and uses("cover"):
            yield from self._coverer.decision_list(parent.wrong, deep=deep)

    def _mend_waste(self, parent: Scored) -> None:
        for deep in (False, True):
            lessons = list(filter(None, [self.teacher.correct(parent.program, self._rng.choice(parent.wrong))]))
            children = self._selector.best(self._proposals(parent, lessons, deep=deep), parent, None)
            if DEBUG:
                print(
                    f"[{self._journal.seconds:.1f}s] waste {parent.score} {len(parent.wrong)}/{len(self.teacher.exact)}",
                    [c.score[:3] for c in children],
                    file=sys.stderr,
                )
            if children and children[0].score < parent.score:
                self._adopt(children[0].program)
                return
        self._waste_attempts += 1

    def _adopt(self, program: Program) -> None:
        if program != self.program:
            for clause in self.program.without(program.clauses).clauses:
                self._library.record(clause, "dropped")
            for clause in program.without(self.program.clauses).clauses:
                self._library.record(clause, "adopted")
            self.program, self._passed = program, 0
