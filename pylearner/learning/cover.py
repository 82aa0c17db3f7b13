"""Cover: rules that go straight from a goal to an action, starting from the most general."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from pylearner.learning import settings
from pylearner.learning.library import Library
from pylearner.learning.modularise import with_clauses
from pylearner.learning.mutate import Mutator
from pylearner.learning.programs import Clause, Program
from pylearner.learning.table import Conditions, Table
from pylearner.learning.teach import Lesson, Teacher

_MOST_RULES = 6


class Coverer:
    def __init__(self, library: Library, teacher: Teacher, mutator: Mutator, rng: random.Random) -> None:
        self._library, self._teacher, self._mutator, self._rng = library, teacher, mutator, rng

    def _rules(self, examples: Sequence[int]) -> list[Clause]:
        rules = self._library.made("cover", self._library.call("covered_rules", examples))
        self._library.ranks |= {rule: (0, 1) for rule in rules if rule not in self._library.ranks}
        return rules

    def other_actions(self, program: Program, lesson: Lesson) -> Iterator[Program]:
        """Programs in which another action does the job of the last blamed rule."""
        for rules in lesson.others:
            yield with_clauses(self._library, program.without(lesson.blamed[-1:]), rules)

    def reserves(self, program: Program) -> Iterator[Program]:
        """Programs with more and more rules that no failure has called for, but that fill a gap in a module.

        They take an action like one that it has, or pursue a condition that nothing pursues yet. In a small problem
        another goal often happens to bring such a condition about. In a large one it may not.
        """
        library, examples = (
            self._library,
            self._teacher.some_examples(settings.MOST_TRIALS // max(1, len(program.clauses))),
        )
        links = {(rule.module, called) for rule in program.rules for called in rule.calls}
        modules = {rule.module for rule in program.rules}
        for rule in (rule for rule in program.without(library.given.clauses).rules if rule.action):
            is_called = program.calls(rule.module)
            taken = {other.action for other in program.rules if other.module == rule.module}
            alike = [sibling for sibling in library.add_siblings(rule) if sibling.action not in taken]
            lacking = library.made("cover", library.call("lacking_rules", rule.handle))
            lacking = [
                each for each in lacking if each.calls[-1] in modules and (each.module, each.calls[-1]) not in links
            ]
            for reserve in (each for each in (*alike, *lacking) if each not in program):
                policy = library.with_vocabulary(program)
                if policy.call("learning", "gap_filled", reserve.handle, is_called or reserve in alike, examples):
                    program = program.inserting(library.add_siblings(reserve) if is_called else [reserve])
                    yield program

    def exceptions(self, program: Program, lesson: Lesson, *, deep: bool) -> Iterator[Program]:
        """Programs with one more rule, which takes a good action where the lesson starts."""
        rival = lesson.blamed[0] if lesson.blamed else None
        for rule in self._rules([lesson.example])[:3]:
            self._teacher.examples_of[rule].append(lesson.example)
            yield program.inserting([rule], rival)
            yield from self._mutator.exceptions(program, lesson, rule, rival, deep=deep)

    def decision_lists(self, wrong: Sequence[int], *, deep: bool) -> Iterator[Program]:
        """With the plain features and, unless those give a very short program, with all."""
        for depth in dict.fromkeys([False, deep]):
            for program in self._decision_list(wrong, deep=depth):
                yield program
                if self._library.invention_in(program) < settings.MOST_INVENTION / 3:
                    return

    def _decision_list(self, wrong: Sequence[int], *, deep: bool) -> Iterator[Program]:
        """A whole program from the exact examples: again and again, the rule that is right in most of those left."""
        exact, most = self._teacher.exact, settings.MOST_EXAMPLES * 2
        known = set(exact)
        corrected = [example for example in self._teacher.corrected[::-1] if example in known]
        sample = self._rng.sample(exact, min(most, len(exact)))
        examples = list(dict.fromkeys([*wrong[: most // 4], *corrected, *sample]))[:most]
        tables = {rule: self._mutator.table(Program(), rule, examples, deep=deep) for rule in self._rules(examples)}
        left = set(examples)
        rules: list[Clause] = []
        while left and len(rules) < _MOST_RULES:
            found = [(rule, table, _surest(table, table.bits(left))) for rule, table in tables.items()]
            options = [
                (len(covered) - best.cost / 10, rule, best, covered)
                for rule, table, best in found
                if best and (covered := table.listed(table.examples(best.rows)) & left)
            ]
            if not options:
                return
            _, rule, best, covered = max(options, key=lambda option: option[0])
            rules += self._mutator.mutants(rule, [best])
            left -= covered
        program = self._library.given.inserting(rules)
        if not left and self._library.invention_in(program) <= settings.MOST_INVENTION:
            yield program


def _surest(table: Table, left: int) -> Conditions | None:
    """The conditions that fire in most of the examples `left`, and only ever for a good action."""

    def counts(conditions: Conditions) -> tuple[int, int]:
        good, bad = (table.examples(conditions.rows & rows) & left for rows in (table.good, table.bad))
        return good.bit_count(), bad.bit_count()

    def promise(conditions: Conditions) -> float:
        good, bad = counts(conditions)
        return good - 0.7 * bad - conditions.cost / 2

    def worth(conditions: Conditions) -> float:
        good, bad = counts(conditions)
        return -1000 if bad or not good else good - conditions.cost / 2

    best = table.search(worth, promise)[0]
    return best if worth(best) > -1000 else None
