"""Telling the policy apart from the mutants that it has yet to beat, on starts chosen for that.

Random starts seldom show where two good rules differ. Matching both against the unused starts does, at no episode.
"""

from __future__ import annotations

from collections import Counter

from pylearner.learning.arena import Arena
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Draft
from pylearner.learning.mutants import PLAIN, Mutant, MutantPool, Row, Table
from pylearner.learning.race import Race, Rivals, ties_allowed


class Duels:
    def __init__(self, arena: Arena, pool: MutantPool, curriculum: Curriculum, race: Race) -> None:
        self._arena = arena
        self._pool = pool
        self._curriculum = curriculum
        self._race = race
        self._fought: Counter[tuple[Draft, Mutant]] = Counter()
        self._kinds_met: set[tuple[Draft, frozenset[Mutant]]] = set()

    def winner(self, draft: Draft) -> Draft | None:
        """A draft that does better or leaves less to chance, if there is one. Each duel's start stays in use."""
        table = self._race.table(draft)
        good, worse = table.good, table.worse
        unused = self._pool.add_first_rows(table, draft, self._curriculum.reserve)
        rivals = {mutant: fires for mutant, fires in self._pool.mutants(table, PLAIN).items() if not fires & worse}
        ties = ties_allowed(table, rivals) - 1
        chances = {mutant: ties if fires & good else 1 for mutant, fires in rivals.items()}
        departing = {row: frozenset(m for m, fires in rivals.items() if row.departs(fires)) for row in unused}
        while row := self._most_telling(draft, departing, chances):
            kind = departing.pop(row)
            self._kinds_met.add((draft, kind))
            self._curriculum.take_on(row.start)
            known = self._arena.play(draft, row.start)
            if not known.solved:
                return None
            for mutant in (m for m in rivals if m in kind and self._fought[draft, m] < chances[m]):
                self._fought[draft, mutant] += 1
                if len(known.actions) > 1:
                    candidate, lost = self._race.run_whole(mutant, draft, row.start)
                    if candidate:
                        return candidate
                    self._fought[draft, mutant] += lost * chances[mutant]
        return self._narrowed(draft, table, rivals)

    def _most_telling(
        self, draft: Draft, departing: dict[Row, frozenset[Mutant]], chances: dict[Mutant, int]
    ) -> Row | None:
        """Starts where the same mutants depart tend to give the same tie, so a new kind comes first."""
        waiting = {mutant for mutant, most in chances.items() if self._fought[draft, mutant] < most}

        def worth(row: Row) -> tuple[bool, int, int]:
            return (draft, departing[row]) not in self._kinds_met, len(departing[row] & waiting), row.start.size

        return max((row for row, mutants in departing.items() if mutants & waiting), key=worth, default=None)

    def _narrowed(self, draft: Draft, table: Table, rivals: Rivals) -> Draft | None:
        """Swap a rule for one as short that fires wherever it does, with fewer actions to choose from."""
        for old in self._pool.among(draft.rules):
            rule = self._pool.clause(old)
            rows = [row for row in table.rows if row.rule == rule]
            here = sum(row.everything for row in rows)
            allowed = table.fires(old) & here
            for mutant, fires in rivals.items():
                narrower = fires & here != allowed and not fires & here & ~allowed
                if narrower and len(mutant.features) <= len(old.features) and all(fires & r.everything for r in rows):
                    candidate = draft.replacing(rule, self._pool.clause(mutant))
                    if candidate not in self._race.adopted and self._race.saves(candidate, draft, rows[0].start) >= 0:
                        self._pool.note_adopted(mutant, "does as well, with less left to chance")
                        return candidate
        return None
