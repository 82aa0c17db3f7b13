"""Searching over states: to finish a plan where a policy fails, and to see what any policy could do."""

from __future__ import annotations

import math
from collections.abc import Iterable

from pylearner.domain import Domain, ProblemLike
from pylearner.engine import Source
from pylearner.errors import InputError, UnsolvedError
from pylearner.problem import CheckedProblem, Plan
from pylearner.terms import Term

SEARCH_SECONDS = 60.0


def checked_seconds(seconds: float) -> float:
    """The processor time for a search, which must be a positive number."""
    if not 0 < seconds < math.inf:
        raise InputError(f"the time for a search must be a positive number of seconds, not {seconds}")
    return float(seconds)


def finish(
    domain: Domain,
    policy: Source,
    problem: CheckedProblem,
    tried: Iterable[str],
    *,
    seed: int,
    seconds: float,
    most_steps: int,
) -> Plan:
    """A plan that keeps what it can of the actions that the policy tried, or else UnsolvedError with the reason."""
    limits = Term(f"limits({seconds:f}, {most_steps})")
    answer = domain.call("searching", "finish", problem.term, seed, list(map(Term, tried)), limits, policy=policy)
    if answer["outcome"] != "solved":
        reasons = {
            "unreachable": "there is no plan: the goal cannot be reached from the start",
            "dead_end": "this run can no longer reach the goal, and with chance no action can be taken back",
            "gave_up": f"no plan was found within {seconds:g} s of processor time",
            "full": "no plan was found within the limit on memory",
        }
        raise UnsolvedError(reasons[answer["outcome"]])
    plan = domain.plan(answer["actions"], answer["cost"])
    plan.searched = answer["searched"]
    return plan


def best_probability(domain: Domain, problem: ProblemLike, most_states: int) -> float | None:
    """The best chance that any policy has of reaching the goal. None where that takes more states to work out."""
    answer = domain.call("searching", "best_probability", domain.problem(problem).term, most_states)
    return None if answer is None else float(answer)
