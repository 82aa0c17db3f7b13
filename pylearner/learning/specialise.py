"""Learning the module for a goal that no action's effect names, by mutating general rules.

The module starts as the general rules. Mutants race it on shared starts, and one that does better goes in front.
Probes (see probes.py) drop most losers without an episode of their own.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator

from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.fit import decision_list, likeliest
from pylearner.learning.mutants import FURTHER, PLAIN, SUPPORTED, TWICE, Mutant, MutantPool, Row, Table
from pylearner.learning.pregoals import Evidence
from pylearner.learning.probes import next_probe
from pylearner.learning.teacher import Teacher
from pylearner.terms import Term

_FIRST_STARTS = 3
_RESCUE_TRIES = 10
_CHALLENGERS = 3
_MOST_CHANGES = 30

Rivals = dict[Mutant, int]


class Specialiser:
    def __init__(
        self, arena: Arena, teacher: Teacher, evidence: Evidence, module: str, starts: Curriculum, rng: random.Random
    ) -> None:
        self._arena = arena
        self._journal = arena.journal
        self._teacher = teacher
        self._evidence = evidence
        self._module = module
        self._curriculum = starts
        self._rng = rng
        self._called = False
        self._pool = MutantPool(arena, evidence, module)
        self._examples: list[Episode] = []
        self._probes: dict[tuple[Start, Actions], dict[Term, float]] = {}
        self._adopted: set[Draft] = set()
        self._first_mutants: list[Mutant] = []
        self._refuted: set[Mutant] = set()
        self._untested: list[Mutant] = []
        self._stretched: set[tuple[Clause, tuple[Clause, ...]]] = set()
        self._own_runs: Counter[Mutant] = Counter()

    def learn(self, draft: Draft, example: Episode, *, called: bool) -> tuple[Draft, bool]:
        """`draft` with the module learned, and whether it solves every start. A `called` module serves other rules."""
        self._called = called
        self._examples.append(example)
        self._evidence.feed(example)
        self._first_mutants = list(self._pool.spelled_out(Table(), SUPPORTED))
        if not draft.module(self._module):
            ranked = likeliest(self._pool, self._examples, SUPPORTED)
            draft = draft.adding(self._pool.clause(mutant) for mutant in ranked if not mutant.features)
        while len(self._curriculum.starts) < _FIRST_STARTS and self._curriculum.add_next():
            pass
        for _ in range(_MOST_CHANGES):
            self._adopted.add(draft)
            failure = self._first_failure(draft)
            changed = self._rescue(draft, failure) if failure else self._race(draft)
            if changed is not None:
                draft = changed
                self._probes.clear()
                continue
            if failure:
                break
            draft = self._pruned(draft)
            if not self._widen(draft):
                break
        self._record_fates(draft)
        return draft, self._first_failure(draft) is None

    def _widen(self, draft: Draft) -> bool:
        """Take on starts until the curriculum is content, or one fails."""
        before = len(self._curriculum.starts)
        untested = [(self._in_front(draft, mutant), self._pool.clause(mutant)) for mutant in self._untested]
        for host, rule in [*((draft, rule) for rule in draft.module(self._module)), *untested]:
            if (key := (rule, host.rules[: host.rules.index(rule)])) not in self._stretched:
                self._stretched.add(key)
                self._curriculum.add_most_open(host, rule)
        while self._curriculum.widen(draft) and self._arena.play(draft, self._curriculum.starts[-1]).solved:
            pass
        return len(self._curriculum.starts) > before

    def _first_failure(self, draft: Draft) -> Episode | None:
        for start in self._curriculum.starts:
            episode = self._arena.play(draft, start)
            self._evidence.feed(episode)
            if not episode.solved:
                return episode
        return None

    def _pruned(self, draft: Draft) -> Draft:
        used = {rule for start in self._curriculum.starts for rule in self._arena.play(draft, start).used}
        return draft.without(*(rule for rule in draft.module(self._module) if rule not in used and not rule.given))

    def _in_front(self, draft: Draft, *mutants: Mutant) -> Draft:
        for mutant in reversed(mutants):
            draft = draft.placing(self._pool.clause(mutant), 0)
        return draft

    def _adopt(self, mutant: Mutant, reason: str) -> None:
        clause = self._pool.clause(mutant)
        if mutant.features:
            self._journal.note("mutate", clause.text, self._pool.general[mutant.rule].text, "overtaken")
        self._journal.say(f"a rule {reason}: {' '.join(clause.text.split())}")

    # Failures

    def _rescue(self, draft: Draft, failure: Episode) -> Draft | None:
        """A draft that solves the start of `failure` too, or the same one if that start proves unsolvable."""
        start, starts = failure.start, self._curriculum.starts
        solved = starts[: starts.index(start)]
        for candidate, mutants in self._rescuers(draft, failure):
            if candidate not in self._adopted and self._arena.solves(candidate, [start, *solved]):
                self._curriculum.distrust(start)
                for mutant in mutants:
                    self._adopt(mutant, "solves a failed start")
                return candidate
        return None if start in self._curriculum.starts else draft

    def _rescuers(self, draft: Draft, failure: Episode) -> Iterator[tuple[Draft, list[Mutant]]]:
        if failure.outcome == "stuck":
            for rule in self._pool.general:
                fallback = draft.placing(rule, len(draft.rules))
                if rule not in draft.rules and self._arena.next_action(fallback, failure.start, failure.actions):
                    self._adopted.discard(fallback)
                    yield fallback, []
        learned = [rule for rule in draft.module(self._module) if rule not in self._pool.general]
        for rule in learned:
            if rule in failure.used and not rule.given:
                yield draft.without(rule), []
        for mutant in likeliest(self._pool, self._examples, PLAIN)[:_RESCUE_TRIES]:
            if mutant.features or not learned:
                yield self._in_front(draft, mutant), [mutant]
            else:
                last = max(map(draft.rules.index, learned))
                yield draft.placing(self._pool.clause(mutant), last + 1), []
        answer = self._teacher.ask(failure.start)
        if answer.result == "impossible" and not failure.start.required:
            self._curriculum.drop(failure.start)
        if answer.result == "plan":
            self._examples.append(Episode(failure.start, answer.actions, "solved"))
            self._pool.level = 2
            for highest in (FURTHER, TWICE):
                mutants = decision_list(self._pool, self._examples, highest)
                yield self._in_front(draft, *mutants), mutants
            for mutant in likeliest(self._pool, self._examples, TWICE)[:_RESCUE_TRIES]:
                yield self._in_front(draft, mutant), [mutant]

    # Racing

    def _race(self, draft: Draft) -> Draft | None:
        """A draft that does better, or None once no mutant can be expected to."""
        table = self._table(draft)
        rivals = self._pool.mutants(table, PLAIN)
        if self._called:
            rivals = self._pool.refinements(table, draft.module(self._module)) | rivals
        lost: set[Mutant] = set()
        # Each further rule is a further chance to have been fooled, so it asks for more evidence.
        ties = 1 + len({row.rule for row in table.rows}) + any(mutant.swaps for mutant in rivals) * 2
        while not (better := self._challenge(draft, table, rivals, lost)):
            probe = next_probe(table, rivals.values(), ties, self._rng)
            if probe is None:
                break
            self._probe(draft, *probe)
        tried = table.good | table.worse
        self._untested = [m for m, fires in rivals.items() if len(m.features) == m.swaps and not fires & tried]
        better = better or self._own_run(draft, table, rivals)
        if better or not table.improvable:
            return better
        if better := self._challenge(draft, table, rivals, lost, doubting=True):
            return better
        if self._pool.level == 1:
            self._pool.level = 2
            table = self._table(draft)
        for highest in (FURTHER, TWICE):
            if better := self._challenge(draft, table, self._pool.mutants(table, highest), lost):
                return better
        return None

    def _table(self, draft: Draft) -> Table:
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
        arguments = (episode.start.term, episode.actions, Term(self._module))
        holding: int = self._arena.workshop.domain.call("modules", "came_true", *arguments)["holding"]
        return episode.cost + 1 / (2 + holding)

    def _probe(self, draft: Draft, row: Row, action: Term) -> None:
        episode = self._arena.play(draft, row.start, (*row.prefix, action), limit=row.length, purpose="race")
        self._evidence.feed(episode)
        row.costs[action] = self._probes.setdefault((row.start, row.prefix), {})[action] = self._cost(episode)

    def _challenge(
        self, draft: Draft, table: Table, rivals: Rivals, lost: set[Mutant], *, doubting: bool = False
    ) -> Draft | None:
        """Where the policy is known to allow a worse action, try in front of it the mutants that would not.

        A poor policy can make a good action look bad, so when `doubting`, mutants that lost a probe run too.
        """
        improvable, worse, good = table.improvable, table.worse, table.good
        self._refuted.update(mutant for mutant in self._first_mutants if table.fires(mutant) & worse)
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
            candidate = self._in_front(draft, mutant)
            if not mutant.features and blamed and blamed not in self._pool.general and not blamed.given:
                candidate = draft.without(blamed).placing(self._pool.clause(mutant), len(draft.rules))
            if candidate not in self._adopted and self._saves(candidate, draft, wins[mutant][0].start) >= 0:
                self._adopt(mutant, "does better")
                return candidate
        return None

    def _own_run(self, draft: Draft, table: Table, rivals: Rivals) -> Draft | None:
        """Probes judge a first step only. So the pre-goal's mutants, and those still unbeaten, also run whole."""
        worse = table.worse
        for mutant, fires in rivals.items():
            chances = (mutant.tier == SUPPORTED) + (not fires & worse)
            departures = [
                row for row in table.rows if row.has_room and fires & row.everything and not fires & row.taken_bit
            ]
            if self._own_runs[mutant] >= chances or not departures:
                continue
            start = Counter(row.start for row in departures).most_common(1)[0][0]
            candidate, known = self._in_front(draft, mutant), self._arena.play(draft, start)
            episode = self._arena.play(candidate, start, limit=len(known.actions), purpose="race")
            if (
                self._cost(episode) < self._cost(known)
                and candidate not in self._adopted
                and self._saves(candidate, draft, start) > 0
            ):
                self._adopt(mutant, "does better")
                return candidate
            self._own_runs[mutant] += 1 + (self._cost(episode) > self._cost(known))
        return None

    def _saves(self, candidate: Draft, draft: Draft, first: Start) -> float:
        """How many steps `candidate` saves over all the starts. It is dropped as soon as it falls behind."""
        saved = 0.0
        for start in dict.fromkeys([first, *self._curriculum.starts]):
            known = self._arena.play(draft, start)
            episode = self._arena.play(candidate, start, limit=int(known.cost + saved), purpose="race")
            saved += self._cost(known) - self._cost(episode)
            if saved < 0:
                break
        return saved

    def _record_fates(self, draft: Draft) -> None:
        supported = list(self._pool.spelled_out(Table(), SUPPORTED))
        for rule, covered in zip(self._pool.general, self._evidence.general_rules, strict=True):
            self._journal.note("module", rule.text, covered.text, "kept" if rule in draft.rules else "replaced")
        for mutant in dict.fromkeys(self._first_mutants + supported):
            if mutant.features:
                clause = self._pool.clause(mutant)
                fate = "kept" if clause in draft.rules else self._fate(mutant, supported=mutant in supported)
                self._journal.note("mutate", clause.text, self._pool.general[mutant.rule].text, fate)

    def _fate(self, mutant: Mutant, *, supported: bool) -> str:
        if mutant in self._refuted:
            return "rejected: it allows a worse action"
        return "dropped: no better" if supported else "removed: the pre-goal no longer supports it"
