"""Telling bad luck from a bad policy, in a domain with chance."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pylearner.policy import Policy, PolicyFailedError
from pylearner.problem import CheckedProblem
from pylearner.searching import best_probability
from pylearner.terms import Term

_MOST_STATES = 20_000
_MOST_TOO_LARGE = 3
"""After so many problems with more states, the larger ones that follow are taken to have more too."""
_STATES_TO_RECOVER = 1_000
_SMALL_PROBLEMS = 5
_RERUNS = 200
_FALSE_ALARM = 1e-5
"""How often a best policy is blamed for one problem."""


class Luck:
    """Judges the failures of one policy."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._small: list[CheckedProblem] = []
        self._best: dict[CheckedProblem, float | None] = {}
        self._keeps_up: dict[CheckedProblem, bool] = {}

    def meet(self, problems: Sequence[CheckedProblem]) -> None:
        """Take note of problems, from small to large. The first few show whether the task has risks of its own."""
        self._small = [*self._small, *problems][:_SMALL_PROBLEMS]

    def explains(self, problem: CheckedProblem, failure: PolicyFailedError) -> bool:
        """Whether the best policy might have failed too."""
        best = self._best_chance(problem)
        if best is None:
            risky = any(_is_risky(self._best_chance(known)) for known in [*self._best, *self._small])
            return risky and not self._could_go_on(problem, failure)
        if _is_risky(best) and problem not in self._keeps_up:
            trials = self._policy.trials([problem] * _RERUNS, range(_RERUNS))
            self._keeps_up[problem] = _at_most(sum(trial.solved for trial in trials), best) > _FALSE_ALARM
        return self._keeps_up.get(problem, False)

    def _best_chance(self, problem: CheckedProblem) -> float | None:
        """The best chance of success that any policy has. None where there are too many states to tell."""
        if problem not in self._best and list(self._best.values()).count(None) < _MOST_TOO_LARGE:
            self._best[problem] = best_probability(self._policy.domain, problem, _MOST_STATES)
        return self._best.get(problem)

    def _could_go_on(self, problem: CheckedProblem, failure: PolicyFailedError) -> bool:
        state = [Term(fact) for fact in failure.state]
        return failure.outcome != "broken" and bool(
            self._policy.call("searching", "leads_to_goal", problem.term, state, _STATES_TO_RECOVER)
        )


def _is_risky(best: float | None) -> bool:
    return best is not None and 0 < best < 1


def _at_most(successes: int, chance: float) -> float:
    """The probability of so few successes in the reruns, for a policy that has this chance."""
    return sum(math.comb(_RERUNS, n) * chance**n * (1 - chance) ** (_RERUNS - n) for n in range(successes + 1))
