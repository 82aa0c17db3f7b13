"""What there is to learn from, read and checked."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable
from dataclasses import dataclass

from pylearner.domain import Domain, DomainLike, PlanLike, ProblemLike
from pylearner.errors import InputError
from pylearner.learning import settings
from pylearner.learning.starts import size_of
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem, Problem
from pylearner.terms import Term


@dataclass(frozen=True)
class Task:
    start_from: Policy
    goal: str | None
    training: list[CheckedProblem]
    """The given problems whose goals do not hold yet: the one with a trace, and then from small to large."""
    trace: list[Term] | None
    samples: list[CheckedProblem]
    """Those and some generated ones, from small to large, to take the measure of the domain."""
    modules: list[str]
    """The predicates of their goals."""

    @property
    def may_be_optimal(self) -> bool:
        """Whether to aim at an optimal policy first: with few goals there may be one, and with chance it matters."""
        return self.start_from.domain.has_chance or all(
            len(problem.goal) <= settings.FEW_GOALS for problem in self.samples
        )


def read_task(
    domain: DomainLike,
    problems: Iterable[ProblemLike] | ProblemLike,
    goal: str | None,
    trace: PlanLike | None,
    start_from: PolicyLike | None,
    rng: random.Random,
) -> Task:
    domain = Domain.load(domain)
    listed = [problems] if isinstance(problems, str | os.PathLike | Problem) else list(problems)
    given = [domain.problem(problem) for problem in listed]
    if trace is not None and not given:
        raise InputError("a trace needs the problem that it demonstrates, as the first problem")
    actions = None if trace is None else domain.trace(given[0], trace)
    goal = domain.goal_named(goal) if goal is not None or not given else None
    policy = Policy(domain, "") if start_from is None else Policy.load(domain, start_from)
    given = given[: bool(actions)] + sorted(given[bool(actions) :], key=size_of)
    every = given + (_generated(domain, goal, rng) if goal else [])
    modules = dict(zip(every, policy.call("learning", "check_training", [p.term for p in every]), strict=True))
    samples = sorted((problem for problem in modules if modules[problem]), key=size_of)
    if not samples:
        raise InputError(
            f"{every[0].name}: the goal already holds in every training problem, so nothing can be learned"
        )
    training = [problem for problem in dict.fromkeys(given) if modules[problem]]
    goals = list(dict.fromkeys(module for own in modules.values() for module in own))
    return Task(policy, goal, training, actions if actions and modules[given[0]] else None, samples, goals)


def _generated(domain: Domain, goal: str, rng: random.Random) -> list[CheckedProblem]:
    sizes = [size for size in settings.GENERATED_SIZES if size <= settings.SMALL_SIZE]
    problems = domain.sample(goal, sizes, rng)
    if not problems:
        raise InputError(
            f"{domain.source.name}: generate_problem gives no {goal} problem of size {min(sizes)} to {max(sizes)} "
            "whose start keeps the constraints"
        )
    return problems
