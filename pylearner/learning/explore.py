"""Looking for failures a few random steps off the policy's path.

Given problems show few kinds of state. A generator has no need of this.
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


class Explorer:
    def __init__(self, arena: Arena, curriculum: Curriculum, rng: random.Random) -> None:
        self._arena = arena
        self._curriculum = curriculum
        self._rng = rng
        self._passed: list[Start] = []
        self.wary = False

    @property
    def trials(self) -> list[Start]:
        """The ends of earlier walks, which any later edit must still solve."""
        return self._passed[-_MOST_TRIALS:] if self.wary else []

    def explored(self, draft: Draft, repairer: Repairer) -> Draft:
        """`draft`, mended wherever a walk showed a fault that can be mended."""
        arena, starts = self._arena, self._curriculum.starts
        origins = [start for start in starts if start.required and arena.play(draft, start).solved]
        if self._curriculum.generated or not origins:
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
            known = [*(each for each in reversed(starts) if arena.play(draft, each).solved), *self.trials]
            mended = repairer.solving(draft, start, known) if reversible else repairer.completed(draft, episode)
            if mended != draft and arena.solves(mended, [start, *known]):
                starts.append(start)
                draft, streak = mended, 0
                self.wary |= reversible
            else:
                defeats += reversible
        return draft
