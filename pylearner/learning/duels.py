"""Telling the policy apart from the mutants that it has yet to beat, on starts chosen for that.

Random starts seldom show where two good rules differ. Matching both against the unused starts does, at no episode.
"""

from __future__ import annotations

from collections import defaultdict

from pylearner.learning.arena import Arena, Episode
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.mutants import PLAIN, Mutant, MutantPool, Row, Table
from pylearner.learning.race import Race, Rivals, ties_allowed

_WORTH_OF_A_SINGLE_STEP = 0.5
"""A start that the policy solves in one step cannot be bettered, so it counts as this much of a tie."""

Duel = tuple[Mutant, Clause | None]
"""A mutant, and the policy's rule that it would overrule."""


class Duels:
    def __init__(self, arena: Arena, pool: MutantPool, curriculum: Curriculum, race: Race) -> None:
        self._arena = arena
        self._pool = pool
        self._curriculum = curriculum
        self._race = race
        self._draft: Draft | None = None
        self._ties: defaultdict[Duel, float] = defaultdict(float)
        self._lost: set[Mutant] = set()
        self._kinds_met: set[tuple[Duel, ...]] = set()

    def winner(self, draft: Draft) -> Draft | None:
        """A draft that does better or leaves less to chance, if there is one. Each duel's start stays in use."""
        if draft != self._draft:
            self._draft = draft
            for record in (self._ties, self._lost, self._kinds_met):
                record.clear()
        table = self._race.table(draft)
        worse = table.worse
        unused = self._pool.add_first_rows(table, draft, self._curriculum.reserve)
        rivals = {mutant: fires for mutant, fires in self._pool.mutants(table, PLAIN).items() if not fires & worse}
        kinds = {row: tuple((m, row.rule) for m, fires in rivals.items() if row.departs(fires)) for row in unused}
        while due := self._due(kinds, ties_allowed(rivals)):
            # Starts where the same mutants depart tend to give the same tie, so a new kind comes first.
            row = max(due, key=lambda row: (kinds[row] not in self._kinds_met, len(due[row]), row.start.size))
            self._kinds_met.add(kinds.pop(row))
            self._curriculum.take_on(row.start)
            known = self._arena.play(draft, row.start)
            if not known.solved:
                return None
            for duel in due[row]:
                if better := self._fight(duel, draft, known):
                    return better
        return self._tidier(draft, table, rivals)

    def _due(self, kinds: dict[Row, tuple[Duel, ...]], ties: int) -> dict[Row, list[Duel]]:
        """The duels still open, by the starts that could settle them."""
        return {
            row: due
            for row, duels in kinds.items()
            if (due := [duel for duel in duels if duel[0] not in self._lost and self._ties[duel] < ties])
        }

    def _fight(self, duel: Duel, draft: Draft, known: Episode) -> Draft | None:
        if len(known.actions) == 1:
            self._ties[duel] += _WORTH_OF_A_SINGLE_STEP
            return None
        self._ties[duel] += 1
        better, lost = self._race.run_whole(duel[0], draft, known.start)
        if lost:
            self._lost.add(duel[0])
        return better

    def _tidier(self, draft: Draft, table: Table, rivals: Rivals) -> Draft | None:
        """Where no start decides, prefer one rule to several, and the rule with fewer actions to choose from."""
        rows = {rule: [row for row in table.rows if row.rule == rule] for rule in draft.rules if not rule.given}
        for mutant, fires in rivals.items():
            covered = [rule for rule, own in rows.items() if own and all(fires & row.everything for row in own)]
            if not covered or mutant in self._lost:
                continue
            first, *others = covered
            if others or self._is_narrower(mutant, first, table, rows[first]):
                candidate = draft.without(*others).replacing(first, self._pool.clause(mutant))
                if (
                    candidate not in self._race.adopted
                    and self._race.saves(candidate, draft, rows[first][0].start) >= 0
                ):
                    self._pool.note_adopted(mutant, "does as well, with less left to chance")
                    return candidate
        return None

    def _is_narrower(self, mutant: Mutant, rule: Clause, table: Table, rows: list[Row]) -> bool:
        """Whether `mutant` is no longer than `rule`, and allows only some of its actions in `rows`."""
        here = sum(row.everything for row in rows)
        allowed = table.fires(mutant) & here
        olds = [
            table.fires(old) & here for old in self._pool.among([rule]) if len(old.features) >= len(mutant.features)
        ]
        return any(allowed != old and not allowed & ~old for old in olds)
