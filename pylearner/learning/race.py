"""Racing a module's mutants against the policy so far.

Probes (see probes.py) drop most losers without an episode of their own.
"""

from __future__ import annotations

import random
from collections import Counter

from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Draft
from pylearner.learning.mutants import FURTHER, PLAIN, SUPPORTED, TWICE, Mutant, MutantPool, Row, Table
from pylearner.learning.probes import next_probe
from pylearner.terms import Term

_CHALLENGERS = 3

Rivals = dict[Mutant, int]


def ties_allowed(rivals: Rivals) -> int:
    """How often a mutant may tie before it is dropped. Rules about the goal's terms tie by luck more often."""
    return 1 + 2 * any(mutant.swaps for mutant in rivals)


class Race:
    def __init__(
        self,
        arena: Arena,
        pool: MutantPool,
        starts: Curriculum,
        examples: list[Episode],
        rng: random.Random,
        called: bool,
    ) -> None:
        """`examples` are the demonstrations. A `called` module serves other rules."""
        self._arena = arena
        self._pool = pool
        self._curriculum = starts
        self._examples = examples
        self._rng = rng
        self._called = called
        self._probes: dict[tuple[Start, Actions], dict[Term, float]] = {}
        self._departures_tied: Counter[Mutant] = Counter()
        self._outrun: set[Mutant] = set()
        self.adopted: set[Draft] = set()
        """Every draft that has been the policy, so that none comes round again."""
        self.refuted: set[Mutant] = set()

    def forget_lengths(self) -> None:
        """The lengths of probes, and of whole runs, hold only for the policy that they met."""
        self._probes.clear()
        self._departures_tied.clear()

    def better(self, draft: Draft) -> Draft | None:
        """A draft that does better, or None once no mutant can be expected to."""
        table = self.table(draft)
        rivals = self._pool.mutants(table, PLAIN)
        if self._called:
            rivals = self._pool.refinements(table, draft.module(self._pool.module)) | rivals
        lost: set[Mutant] = set()
        # Each further rule is a further chance to have been fooled, so it asks for more evidence.
        ties = ties_allowed(rivals) + len({row.rule for row in table.rows})
        while not (better := self._challenge(draft, table, rivals, lost)):
            probe = next_probe(table, rivals.values(), ties, self._rng)
            if probe is None:
                break
            self._probe(draft, *probe)
        better = better or self._own_run(draft, table, rivals)
        if better or not table.improvable:
            return better
        if better := self._challenge(draft, table, rivals, lost, doubting=True):
            return better
        if self._pool.level == 1:
            self._pool.level = 2
            table = self.table(draft)
        for highest in (FURTHER, TWICE):
            if better := self._challenge(draft, table, self._pool.mutants(table, highest), lost):
                return better
        return None

    def table(self, draft: Draft) -> Table:
        """The states of the policy's episodes, with what is known of each action in them."""
        table = Table()
        policy = self._arena.workshop.printed(draft).policy
        seen: set[tuple[frozenset[str], tuple[str, ...], Actions]] = set()
        for start in self._curriculum.starts:
            episode = self._arena.play(draft, start)
            if (key := (frozenset(start.problem.init), tuple(start.problem.goal), episode.actions)) in seen:
                continue
            seen.add(key)
            choices = policy.call("episodes", "choices_along", start.term, episode.actions)
            # A demonstration is a probe that has been paid for already.
            shorter = [
                each for each in self._examples if each.start is start and self._cost(each) < self._cost(episode)
            ]
            for row in self._pool.add_rows(table, episode):
                step = len(row.prefix)
                row.allowed = sum(row.bits.get(action, 0) for action in choices[step])
                row.rule = episode.chains[step][0]
                row.costs = {
                    each.actions[step]: self._cost(each) for each in shorter if each.actions[:step] == row.prefix
                }
                row.costs |= self._probes.get((start, row.prefix), {}) | {row.taken: self._cost(episode)}
        return table

    def _cost(self, episode: Episode) -> float:
        """Its length. A module that others call should also leave alone what they may need, so that breaks ties."""
        if not (self._called and episode.solved):
            return episode.cost
        arguments = (episode.start.term, episode.actions, Term(self._pool.module))
        holding: int = self._arena.workshop.domain.call("modules", "came_true", *arguments)["holding"]
        return episode.cost + 1 / (2 + holding)

    def _probe(self, draft: Draft, row: Row, action: Term) -> None:
        episode = self._arena.play(draft, row.start, (*row.prefix, action), limit=row.length, purpose="race")
        self._pool.evidence.feed(episode)
        row.costs[action] = self._probes.setdefault((row.start, row.prefix), {})[action] = self._cost(episode)

    def _challenge(
        self, draft: Draft, table: Table, rivals: Rivals, lost: set[Mutant], *, doubting: bool = False
    ) -> Draft | None:
        """Where the policy is known to allow a worse action, try in front of it the mutants that would not.

        A poor policy can make a good action look bad, so when `doubting`, mutants that lost a probe run too.
        """
        improvable, worse, good = table.improvable, table.worse, table.good
        self.refuted.update(mutant for mutant in self._pool.first_mutants if table.fires(mutant) & worse)
        wins = {
            mutant: won
            for mutant, fires in rivals.items()
            if mutant not in lost and (doubting or not fires & worse)
            if (won := [row for row in improvable if fires & row.tried(as_good=True)])
        }

        def promise(mutant: Mutant) -> tuple[float, float]:
            fires = rivals[mutant]
            precision = ((fires & good).bit_count() + 1) / (fires.bit_count() + 2)
            return len(wins[mutant]) - (fires & worse).bit_count() - 0.6 * mutant.tier, precision

        for mutant in sorted(wins, key=promise, reverse=True)[:_CHALLENGERS]:
            lost.add(mutant)
            blamed = wins[mutant][0].rule
            candidate = self._pool.in_front(draft, mutant)
            if not mutant.features and blamed and blamed not in self._pool.general and not blamed.given:
                candidate = draft.without(blamed).placing(self._pool.clause(mutant), len(draft.rules))
            if candidate not in self.adopted and self.saves(candidate, draft, wins[mutant][0].start) >= 0:
                self._pool.note_adopted(mutant, "does better")
                return candidate
        return None

    def _own_run(self, draft: Draft, table: Table, rivals: Rivals) -> Draft | None:
        """Probes judge a first step only. So the pre-goal's mutants, and those still unbeaten, also run whole.

        After a tie, a mutant runs again wherever it departs from the policy more often than it did.
        """
        worse = table.worse
        for mutant, fires in rivals.items():
            if mutant in self._outrun or (fires & worse and mutant.tier != SUPPORTED):
                continue
            departures = Counter(row.start for row in table.rows if row.has_room and row.departs(fires))
            for start, count in departures.most_common(1):
                if count > self._departures_tied[mutant]:
                    self._departures_tied[mutant] = count
                    candidate, lost = self.run_whole(mutant, draft, start)
                    if candidate:
                        return candidate
                    if lost:
                        self._outrun.add(mutant)
        return None

    def run_whole(self, mutant: Mutant, draft: Draft, start: Start) -> tuple[Draft | None, bool]:
        """`draft` with the mutant in front, if that wins on `start` and over all. And whether it lost on `start`."""
        candidate, known = self._pool.in_front(draft, mutant), self._arena.play(draft, start)
        episode = self._arena.play(candidate, start, limit=len(known.actions), purpose="race")
        lead = self._cost(known) - self._cost(episode)
        if lead > 0 and candidate not in self.adopted and self.saves(candidate, draft, start) > 0:
            self._pool.note_adopted(mutant, "does better")
            return candidate, False
        return None, lead < 0

    def saves(self, candidate: Draft, draft: Draft, first: Start) -> float:
        """How many steps `candidate` saves over all the starts. It is dropped as soon as it falls behind."""
        saved = 0.0
        for start in dict.fromkeys([first, *self._curriculum.starts]):
            known = self._arena.play(draft, start)
            episode = self._arena.play(candidate, start, limit=int(known.cost + saved), purpose="race")
            saved += self._cost(known) - self._cost(episode)
            if saved < 0:
                break
        return saved
