"""Looking for failures near the training problems.

Given problems show few kinds of state, so random walks lead off the policy's path. A generator shows many, but may
always state its goals in full, so some are left out.
"""

from __future__ import annotations

import random

from pylearner.learning.arena import Arena, Start
from pylearner.learning.curriculum import Curriculum, has_many_goals
from pylearner.learning.drafts import Draft
from pylearner.learning.repair import Repairer

_WALKS = 15
"""How many walks in a row must go well, beyond one for each training problem."""
_WALKS_WITH_MANY_GOALS = 100
_CAUTION = 4
"""That many times more, once a walk has shown the policy to be fragile."""
_MOST_WALKS = 1500
_MOST_TRIALS = 300
_MOST_DEFEATS = 3
_STARTS_WITH_FEWER_GOALS = 60


class Explorer:
    def __init__(self, arena: Arena, curriculum: Curriculum, rng: random.Random) -> None:
        self._arena = arena
        self._curriculum = curriculum
        self._rng = rng
        self._passed: list[Start] = []
        self._partial: list[Start] = []
        self.wary = False

    @property
    def trials(self) -> list[Start]:
        """The ends of earlier walks, which any later edit must still solve."""
        return self._passed[-_MOST_TRIALS:] if self.wary else []

    def explored(self, draft: Draft, repairer: Repairer) -> Draft:
        """`draft`, mended wherever exploring showed a fault that can be mended."""
        explore = self._leaving_out_goals if self._curriculum.generated else self._walking
        return explore(draft, repairer)

    def _leaving_out_goals(self, draft: Draft, repairer: Repairer) -> Draft:
        """Part of a goal that can be reached can be reached too."""
        origins = [start for start in self._solved(draft) if has_many_goals([start.problem])]
        if origins and not self._partial:
            chosen = self._rng.choices(origins, [start.size for start in origins], k=_STARTS_WITH_FEWER_GOALS)
            self._partial = [self._arena.with_fewer_goals(start, self._rng) for start in chosen]
        passed: list[Start] = []
        for tried, start in enumerate(self._partial):
            if tried - len(passed) >= _MOST_DEFEATS:
                break
            if not self._arena.play(draft, start).solved:
                known = [*self._solved(draft), *passed]
                mended = repairer.solving(draft, start, known)
                if not self._accepts(mended, draft, start, known):
                    continue
                draft = mended
            passed.append(start)
        return draft

    def _solved(self, draft: Draft) -> list[Start]:
        return [start for start in reversed(self._curriculum.starts) if self._arena.play(draft, start).solved]

    def _accepts(self, mended: Draft, draft: Draft, start: Start, known: list[Start]) -> bool:
        """Whether `mended` solves `start` as well as those `known`. The start then stays in use."""
        accepted = mended != draft and self._arena.solves(mended, [start, *known])
        if accepted and start not in self._curriculum.starts:
            self._curriculum.starts.append(start)
        return accepted

    def _walking(self, draft: Draft, repairer: Repairer) -> Draft:
        arena, starts = self._arena, self._curriculum.starts
        origins = [start for start in starts if start.required and arena.play(draft, start).solved]
        if not origins:
            return draft
        self.wary |= repairer.met_interference
        walks = max(_WALKS + len(origins), _WALKS_WITH_MANY_GOALS * has_many_goals(s.problem for s in origins))
        streak = defeats = 0
        for walk in range(_MOST_WALKS):
            if streak >= walks * (_CAUTION if self.wary else 1) or defeats >= _MOST_DEFEATS:
                break
            streak += 1
            (origin,) = self._rng.choices(origins, [start.size for start in origins])
            # Any other walk may end in a dead end, which is no fault of the policy's.
            reversible = walk % 4 > 0
            start = arena.wander(arena.play(draft, origin), self._rng, reversible=reversible)
            episode = arena.play(draft, start)
            if episode.solved:
                self._passed += [start] if reversible else []
                continue
            known = [*self._solved(draft), *self.trials]
            mended = repairer.solving(draft, start, known) if reversible else repairer.completed(draft, episode)
            if self._accepts(mended, draft, start, known):
                draft, streak = mended, 0
                self.wary |= reversible
            else:
                defeats += reversible
        return draft
