"""Cover: rules that go straight from a goal to an action, starting from the most general."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pylearner.learning import settings
from pylearner.learning.drafts import goal_stacks
from pylearner.learning.lessons import Lesson
from pylearner.learning.library import ONE_STEP_AWAY, Library
from pylearner.learning.modularise import with_clauses
from pylearner.learning.mutate import Mutator
from pylearner.learning.programs import Clause, Program
from pylearner.learning.table import Conditions, Table
from pylearner.learning.teach import Teacher

_MOST_RULES = 6


class Coverer:
    def __init__(self, library: Library, teacher: Teacher, mutator: Mutator, rng: random.Random) -> None:
        self._library, self._teacher, self._mutator, self._rng = library, teacher, mutator, rng

    def _rules(self, examples: Sequence[int]) -> list[Clause]:
        rules = self._library.made("cover", self._library.propose("covered_rules", examples))
        self._library.ranks |= {rule: (0, 1) for rule in rules if rule not in self._library.ranks}
        return rules

    def other_actions(self, program: Program, lesson: Lesson) -> Iterator[Program]:
        """Programs in which another action does the job of the last blamed rule."""
        for rules in lesson.others:
            yield with_clauses(self._library, program.without(lesson.blamed[-1:]), rules)

    def reserves(self, program: Program, is_sound: Callable[[Program], bool], *, strict: bool) -> Iterator[Program]:
        """Programs with more and more rules that no failure has called for, but that fill a gap in a module.

        In a small problem another goal often happens to fill the gap. In a large one it may not.
        """
        library = self._library
        examples = self._teacher.some_examples(program)

        def fills_gap(reserve: Clause, rivals: Sequence[Clause], *, strict: bool) -> bool:
            others = {rule for rule in program.rules if rule.module == reserve.module} - set(rivals)
            policy = library.with_vocabulary(program.without(others))
            return bool(policy.call("proposing", "gap_filled", reserve.handle, strict, examples))

        for rule in (rule for rule in program.without(library.given.clauses).rules if rule.action):
            for reserve in (each for each in self._reserves_for(rule, program) if each not in program):
                module = [other for other in program.rules if other.module == rule.module]
                unlike = [other for other in module if other.action and other not in library.add_siblings(rule)]
                if fills_gap(reserve, module if reserve.action or strict else [rule, *unlike], strict=strict):
                    family = library.add_siblings(reserve) if program.calls(rule.module) else [reserve]
                    places = self._places(reserve, rule, program)
                    if fuller := next(filter(is_sound, map(partial(program.inserting, family), places)), None):
                        program = fuller
                        yield program
        for stack in () if strict else goal_stacks(library, program)[0]:
            new = [rule for rule in stack if rule not in program and rule.module in library.goals]
            is_due = any(fills_gap(rule, program.rules, strict=True) for rule in new)
            if is_due and is_sound(program.inserting(new)):
                program = program.inserting(new)
                yield program

    def _places(self, reserve: Clause, rule: Clause, program: Program) -> list[Clause | None]:
        """The rules that a reserve might go before. Among alike actions, the one that needs most goes first."""
        ranks = self._library.ranks
        if reserve.action:
            alike = {rule, *self._library.add_siblings(rule)}
            later = program.rules[min(place for place, other in enumerate(program.rules) if other in alike) :]
            return [next((other for other in later if other not in alike or other.size < reserve.size), None), None]
        further = [r for r in program.rules if r.module == rule.module and ranks.get(r, ())[:1] > ONE_STEP_AWAY[:1]]
        return [*further[:3], None]

    def _reserves_for(self, rule: Clause, program: Program) -> list[Clause]:
        """Rules that take an action like this rule's, or pursue a condition of its action that nothing pursues yet."""
        library, modules = self._library, {other.module for other in program.rules}
        own = [other for other in program.rules if other.module == rule.module]
        pursued = {called for other in own if other not in library.shortcuts for called in other.calls}
        alike = [each for each in library.add_siblings(rule) if each.action not in {other.action for other in own}]
        lacking = library.made("cover", library.propose("lacking_rules", rule.handle))
        return alike + [each for each in lacking if each.calls[-1] in modules - pursued]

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
        left = list(dict.fromkeys([*wrong[: most // 4], *corrected, *sample]))[:most]
        rules: list[Clause] = []
        while left and len(rules) < _MOST_RULES:
            # Each rule's features are read off the examples that are left for it.
            tables = {rule: self._mutator.table(Program(), rule, left, deep=deep) for rule in self._rules(left)}
            found = [(rule, table, _surest(table)) for rule, table in tables.items()]
            options = [
                (len(covered) - best.cost / 10, rule, best, covered)
                for rule, table, best in found
                if best and (covered := table.listed(table.examples(best.rows)))
            ]
            if not options:
                return
            _, rule, best, covered = max(options, key=lambda option: option[0])
            rules += self._mutator.mutants(rule, [best])
            left = [example for example in left if example not in covered]
        program = self._library.given.inserting(rules)
        if not left and self._library.invention_in(program) <= settings.MOST_INVENTION:
            yield program


def _surest(table: Table) -> Conditions | None:
    """The conditions that fire in most of the examples, and only ever for a good action."""

    def counts(conditions: Conditions) -> tuple[int, int]:
        good, bad = (table.examples(conditions.rows & rows) for rows in (table.good, table.bad))
        return good.bit_count(), bad.bit_count()

    def promise(conditions: Conditions) -> float:
        good, bad = counts(conditions)
        return good - 0.7 * bad - conditions.cost / 2

    def worth(conditions: Conditions) -> float:
        good, bad = counts(conditions)
        return -1000 if bad or not good else good - conditions.cost / 2

    best = table.search(worth, promise)[0]
    return best if worth(best) > -1000 else None
