"""The programs that each stage proposes after a lesson."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

import networkx as nx

from pylearner.learning import modularise
from pylearner.learning.cover import Coverer
from pylearner.learning.library import Library
from pylearner.learning.mutate import Mutator
from pylearner.learning.programs import Program
from pylearner.learning.select import Scored
from pylearner.learning.teach import Lesson, Teacher


class Proposer:
    def __init__(self, library: Library, teacher: Teacher, rng: random.Random) -> None:
        self._library, self._teacher = library, teacher
        self._mutator = Mutator(library, teacher, rng)
        self._coverer = Coverer(library, teacher, self._mutator, rng)

    def proposals(self, parent: Scored, lessons: Sequence[Lesson], *, deep: bool) -> Iterator[Program]:
        """From the plainest change on. Only a `deep` search uses the features that take long to try."""
        library, program, uses = self._library, parent.program, self._library.journal.settings.uses
        if deep or any(lesson.blamed for lesson in lessons):
            self._teacher.note_successes(program, parent.episodes)
        for lesson in lessons:
            if uses("modularise"):
                yield from modularise.completions(library, program, lesson, deep=deep)
            if not lesson.blamed and not deep and uses("modularise"):
                continue
            completed = (
                next(modularise.completions(library, program, lesson), program) if uses("modularise") else program
            )
            taught = completed.without(program.clauses).clauses
            if uses("orders"):
                yield from (
                    c for c in self._mutator.orders(completed, lesson, deep=deep) if self._is_acyclic(c, parent)
                )
                yield from (completed.without([order]) for order in program.of_kind("order") if deep)
            if uses("modularise"):
                yield from modularise.overtakings(library, program, lesson)
            if uses("cover"):
                yield from self._coverer.other_actions(program, lesson)
            for rule in lesson.blamed:
                yield program.without([rule])
                yield program.inserting([rule])
                yield from (program.without([hop]) for hop in program.of_kind("hop") if hop.module in rule.uses)
            if uses("mutate"):
                for specialised in self._mutator.specialisations(program, lesson, deep=deep):
                    yield specialised
                    yield modularise.with_clauses(library, specialised, taught)
                yield from self._mutator.overtakings(program, lesson, deep=deep)
            if uses("cover") and (deep or not uses("modularise")):
                yield from self._coverer.exceptions(program, lesson, deep=deep)
        if self._teacher.steering and self._teacher.exact and uses("cover"):
            # Modules that are merely incomplete are worth more than a list, unless one rule does it all.
            is_wrong = any(lesson.blamed for lesson in lessons) or deep or not uses("modularise")
            if is_wrong or not program.rules:
                lists = self._coverer.decision_lists(parent.wrong, deep=is_wrong)
                yield from (each for each in lists if is_wrong or len(each.rules) == 1)

    def _is_acyclic(self, program: Program, parent: Scored) -> bool:
        """Goals that wait for each other in a ring would never open."""
        policy = self._library.printed(Program(program.of_kind("order"))).policy
        starts = sorted((episode.start for episode in parent.episodes), key=lambda start: -len(start.problem.goal))
        return all(
            nx.is_directed_acyclic_graph(nx.DiGraph(map(tuple, policy.call("learning", "goal_edges", start.handle))))
            for start in starts[:3]
        )
