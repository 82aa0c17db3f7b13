"""Mutate: give a clause the conditions that tell its good examples from its bad ones."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from math import inf

from pylearner.learning import settings
from pylearner.learning.lessons import Lesson
from pylearner.learning.library import Library
from pylearner.learning.modularise import partings, with_chains
from pylearner.learning.programs import Clause, Program
from pylearner.learning.table import Conditions, Table
from pylearner.learning.teach import Teacher
from pylearner.terms import Term, atom

_SIMPLE = ("regression", "facts", "goals")


class Mutator:
    def __init__(self, library: Library, teacher: Teacher, rng: random.Random) -> None:
        self._library, self._teacher, self._rng = library, teacher, rng

    def table(self, program: Program, clause: Clause, examples: Sequence[int], *, deep: bool) -> Table:
        library = self._library
        library.journal.check_budget()
        families = [name for name in (settings.FAMILIES if deep else _SIMPLE) if library.journal.settings.uses(name)]
        policy = library.with_vocabulary(program)
        settled = library.journal.settings.settle_after
        answer = policy.call("proposing", "table_for", clause.handle, examples, list(map(atom, families)), settled)
        if answer["pregoal"] and library.stage_of(clause) == "cover":
            library.journal.note("pregoal", answer["pregoal"], fate="anti-unified")
        return Table(answer)

    def mutants(self, clause: Clause, found: Sequence[Conditions]) -> list[Clause]:
        mutations = [[(Term(feature), wanted) for feature, wanted in each.features] for each in found]
        library, mutants = self._library, []
        for each, handle in zip(found, library.propose("mutants_of", clause.handle, mutations), strict=True):
            for mutant in library.made("mutate", [handle], clause):
                library.invention.setdefault(mutant, library.invention.get(clause, 0) + each.cost)
                self._teacher.examples_of[mutant] = (
                    self._teacher.examples_of[mutant] or self._teacher.examples_of[clause]
                )
                mutants.append(mutant)
        return mutants

    def _examples(self, lesson: Lesson, rules: Sequence[Clause]) -> list[int]:
        """The lesson's example, the latest corrections, and some in which these rules did well."""
        share = settings.MOST_EXAMPLES // (len(rules) + 1)
        examples = [*(step.example for step in lesson.steps[:share]), *self._teacher.corrected[: -share - 1 : -1]]
        for known in (*(self._teacher.examples_of[rule] for rule in rules), self._teacher.exact):
            distinct = list(dict.fromkeys(known))
            examples += self._rng.sample(distinct, min(share, len(distinct)))
        return list(dict.fromkeys(examples))

    def specialisations(self, program: Program, lesson: Lesson, *, deep: bool) -> Iterator[Program]:
        """Programs in which a blamed rule, or a hop of its route, no longer makes the bad choice."""
        for rule in dict.fromkeys(lesson.blamed):
            hops = [hop for hop in program.of_kind("hop") if hop.module in rule.uses]
            for clause in (rule, *hops):
                table = self.table(
                    program, clause, self._examples(lesson, [rule] if clause == rule else lesson.blamed[-2:]), deep=deep
                )
                target = table.bits([lesson.example])
                if not table.examples(table.bad) & target:
                    continue
                found = _best(table, table.examples(table.good), avoid=target)
                yield from (program.replacing(clause, [mutant]) for mutant in self.mutants(clause, found))
                # What the best mutant leaves out may need a second one beside it.
                for first in found[:1]:
                    left = table.examples(table.good) & ~table.examples(first.rows & table.good)
                    for second in _best(table, left, avoid=target)[: 2 if left else 0]:
                        yield program.replacing(clause, self.mutants(clause, [first, second]))

    def exceptions(
        self, program: Program, lesson: Lesson, rule: Clause, rival: Clause | None, *, deep: bool
    ) -> Iterator[Program]:
        """Programs in which a mutant of a good rule goes before `rival`, and so overrules it in the lesson."""
        table = self.table(program, rule, self._examples(lesson, [rule, *([rival] if rival else [])]), deep=deep)
        found = _best(table, table.examples(table.good), keep=table.bits([lesson.example]))
        yield from (program.inserting([mutant], rival) for mutant in self.mutants(rule, found))

    def overtakings(self, program: Program, lesson: Lesson, *, deep: bool) -> Iterator[Program]:
        for chain in lesson.steps[0].chains[:1]:
            base = with_chains(self._library, program, [chain])
            for good, bad in partings(lesson, chain)[:2]:
                for candidate in self.exceptions(base, lesson, good, bad, deep=deep):
                    yield (
                        candidate
                        if good in program or good in candidate.clauses[: candidate.clauses.index(bad)]
                        else candidate.without([good])
                    )

    def orders(self, program: Program, lesson: Lesson, *, deep: bool) -> Iterator[Program]:
        """Programs with one more order between goals, which has conditions."""
        for order in lesson.orders:
            table = self.table(program, order, [lesson.example, *self._teacher.corrected[::-1][:20]], deep=deep)
            found = _best(table, table.examples(table.good), keep=table.bits([lesson.example]))
            yield from (program.inserting([mutant]) for mutant in self.mutants(order, found))


def _best(table: Table, wanted: int, *, keep: int = 0, avoid: int = 0) -> list[Conditions]:
    """The conditions that allow a good row in most `wanted` examples and in `keep`, and no bad row in `avoid`.

    Labels may be wrong, so other bad rows only count against them. So do rows that nobody chose, a little.
    """
    scale = 1 / max(1, wanted.bit_count())
    bad_scale = 1 / max(3, table.examples(table.bad).bit_count())
    unknown_scale = 0.3 / max(3, table.examples(table.unknown).bit_count()) if keep else 0

    def promise(conditions: Conditions) -> float:
        good, bad = table.examples(conditions.rows & table.good), table.examples(conditions.rows & table.bad)
        if keep & ~good:
            return -inf
        unknown = table.examples(conditions.rows & table.unknown) & ~good
        covered = (good & wanted).bit_count() * scale
        faults = bad.bit_count() * bad_scale + unknown.bit_count() * unknown_scale + 0.3 * bool(bad & (avoid | keep))
        return covered - faults - 0.06 * conditions.cost

    def worth(conditions: Conditions) -> float:
        return -inf if table.examples(conditions.rows & table.bad) & (avoid | keep) else promise(conditions)

    found = [c for c in table.search(worth, promise)[: settings.MUTANTS_TRIED + 1] if c.features and worth(c) > -inf]
    return found[: settings.MUTANTS_TRIED]
