"""The programs that each stage proposes after a lesson."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum

import networkx as nx

from pylearner.learning import modularise
from pylearner.learning.cover import Coverer
from pylearner.learning.drafts import drafts
from pylearner.learning.lessons import Lesson
from pylearner.learning.library import Library
from pylearner.learning.mutate import Mutator
from pylearner.learning.programs import Program
from pylearner.learning.select import Scored
from pylearner.learning.teach import Teacher
from pylearner.problem import CheckedProblem


class Depth(IntEnum):
    """How far the proposals for a lesson go. Each is tried only once those before it have not helped."""

    PLAIN = 0
    NEAR_FEATURES = 1
    ALL_FEATURES = 2


class Proposer:
    def __init__(self, library: Library, teacher: Teacher, rng: random.Random) -> None:
        self._library, self._teacher = library, teacher
        self._mutator = Mutator(library, teacher, rng)
        self._coverer = Coverer(library, teacher, self._mutator, rng)

    def proposals(self, parent: Scored, lessons: Sequence[Lesson], depth: Depth) -> Iterator[Program]:
        """From the plainest change on."""
        return (modularise.in_turn(self._library, each) for each in self._proposals(parent, lessons, depth))

    def _proposals(self, parent: Scored, lessons: Sequence[Lesson], depth: Depth) -> Iterator[Program]:
        uses, deep = self._library.journal.settings.uses, depth is Depth.ALL_FEATURES
        is_wrong = any(lesson.blamed for lesson in lessons) or deep or not uses("modularise")
        if is_wrong and depth is not Depth.PLAIN:
            self._teacher.note_successes(parent.program, parent.episodes)
        for lesson in lessons:
            completions = list(modularise.completions(self._library, parent.program, lesson, deep=deep))
            completed = completions[0] if completions else parent.program
            yield from completions
            if uses("drafts") and depth is not Depth.PLAIN and not self._teacher.steering:
                yield from self._drafts(parent, completed, lesson)
            if self._teacher.steering and uses("cover") and (chains := lesson.steps[0].chains):
                yield next(modularise.preparations(self._library, completed, chains[0].rules[0].module))
            if lesson.blamed or deep or not uses("modularise"):
                yield from self._plain(parent, completed, lesson, deep=deep)
                if depth is not Depth.PLAIN:
                    yield from self._fitted(parent, completed, lesson, deep=deep)
        # Modules that are merely incomplete are worth more than a list, unless one rule does it all.
        if self._teacher.steering and self._teacher.exact and uses("cover") and (is_wrong or not parent.program.rules):
            lists = self._coverer.decision_lists(parent.wrong, deep=is_wrong)
            yield from (each for each in lists if is_wrong or len(each.rules) == 1)

    def _drafts(self, parent: Scored, completed: Program, lesson: Lesson) -> Iterator[Program]:
        """Changes to the whole program at once, of which no part alone might help."""
        whole = drafts(self._library, completed, lesson)
        yield from whole
        if self._library.journal.settings.uses("orders") and (agenda := self._teacher.agenda(lesson.example)):
            yield from self._acyclic((each.inserting(agenda) for each in [completed, *whole]), parent.problems)

    def ordered(self, program: Program) -> Program:
        """With each reasonable order that makes no ring of goals."""
        for order in self._library.reasonable_orders if self._library.journal.settings.uses("orders") else ():
            program = next(self._acyclic([program.inserting([order])], self._library.samples), program)
        return program

    def decision_lists(self) -> Iterator[Program]:
        return self._coverer.decision_lists((), deep=True) if self._library.journal.settings.uses("cover") else iter(())

    def reserves(self, program: Program, is_sound: Callable[[Program], bool], *, strict: bool) -> Iterator[Program]:
        if self._library.journal.settings.uses("cover"):
            yield from self._coverer.reserves(program, is_sound, strict=strict)

    def _plain(self, parent: Scored, completed: Program, lesson: Lesson, *, deep: bool) -> Iterator[Program]:
        """Changes that fit no condition to examples."""
        program, uses = parent.program, self._library.journal.settings.uses
        if uses("orders"):
            yield from self._acyclic((completed.inserting([order]) for order in lesson.orders), parent.problems)
            yield from (completed.without([order]) for order in program.of_kind("order") if deep)
        yield from modularise.overtakings(self._library, program, lesson)
        if uses("cover"):
            yield from self._coverer.other_actions(program, lesson)
            yield from modularise.gatherings(completed, lesson)
            yield from modularise.postponements(completed, lesson)
        for rule in lesson.blamed:
            yield program.without([rule])
            yield completed.without([rule])
            yield program.inserting([rule])
            yield from (program.without([hop]) for hop in program.of_kind("hop") if hop.module in rule.uses)
        for top in lesson.blamed[: uses("cover")]:
            bare, *reordered = modularise.preparations(self._library, completed, top.module)
            yield from (base.inserting(rules, base.rules[0]) for rules in lesson.yielding for base in (completed, bare))
            yield from (bare, *reordered)

    def _fitted(self, parent: Scored, completed: Program, lesson: Lesson, *, deep: bool) -> Iterator[Program]:
        program, uses = parent.program, self._library.journal.settings.uses
        if uses("mutate"):
            if uses("orders"):
                yield from self._acyclic(self._mutator.orders(completed, lesson, deep=deep), parent.problems)
            for specialised in self._mutator.specialisations(program, lesson, deep=deep):
                yield specialised
                yield modularise.with_clauses(self._library, specialised, completed.without(program.clauses).clauses)
            yield from self._mutator.overtakings(program, lesson, deep=deep)
        # A guess is shorter than the modules that are missing, and would win by that alone.
        lacks_modules = self._teacher.steering and not lesson.blamed and lesson.steps[0].is_explained
        if uses("cover") and ((deep and not lacks_modules) or not uses("modularise")):
            yield from self._coverer.exceptions(program, lesson, deep=deep)

    def _acyclic(self, programs: Iterable[Program], problems: Sequence[CheckedProblem]) -> Iterator[Program]:
        """Goals that wait for each other in a ring would never open."""
        largest = sorted(problems, key=lambda problem: -len(problem.goal))[:3]
        for program in programs:
            policy = self._library.printed(Program(program.of_kind("order"))).policy
            edges = (policy.call("learning", "goal_edges", problem.term) for problem in largest)
            if all(nx.is_directed_acyclic_graph(nx.DiGraph(map(tuple, own))) for own in edges):
                yield program
