"""How a finished policy does. Nothing here feeds learning, or counts as an episode."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from pylearner.errors import InputError
from pylearner.policy import Policy, PolicyFailedError
from pylearner.problem import CheckedProblem
from pylearner.runs import LearningInterrupted, Run, SizeResult

_SIZES = {5: 10, 10: 10, 20: 10, 50: 5, 100: 3, 200: 2}
"""How many fresh problems of each size are tried."""


def evaluated(run: Run, problems: Sequence[CheckedProblem], *, by_size: bool = True) -> Run:
    """`run`, with how its policy does on the training `problems` and, `by_size`, on fresh ones of its named goal."""
    try:
        run = replace(run, failures=(*run.failures, *_failures(run.policy, problems)))
        return replace(run, evaluation=_by_size(run.policy, run.goal, run.seed)) if run.goal and by_size else run
    except KeyboardInterrupt:
        raise LearningInterrupted(replace(run, stopped="interrupted")) from None


def _by_size(policy: Policy, goal: str, seed: int) -> tuple[SizeResult, ...]:
    rng = random.Random(f"evaluation {seed}")
    results = []
    for size, count in _SIZES.items():
        try:
            problems = policy.domain.sample(goal, [size] * count, rng)
            lengths = [length for length in policy.plan_lengths(problems) if length is not None]
        except InputError:  # the domain's generator or rules cannot cope with this size
            break
        if problems:
            results.append(SizeResult(size, len(problems), len(lengths), round(fmean(lengths or [0]), 1)))
    return tuple(results)


def _failures(policy: Policy, problems: Sequence[CheckedProblem]) -> Iterator[str]:
    """How the policy fails each of `problems` that it does, and on which goals."""
    for problem in problems:
        try:
            policy.solve(problem)
        except PolicyFailedError as error:
            lines = str(error).splitlines()
            yield f"{lines[0]}; {lines[-1].strip()[:200]}"
        except InputError as error:
            yield f"{problem.name}: {error}"
