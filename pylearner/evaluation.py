"""How a finished policy does. Nothing here feeds learning, or counts as an episode."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from pylearner.engine import OutOfTimeError, time_limit
from pylearner.errors import InputError
from pylearner.intervals import Estimate
from pylearner.policy import Policy, PolicyFailedError
from pylearner.problem import CheckedProblem, Plan
from pylearner.runs import LearningInterrupted, Run, SizeResult

MAX_SECONDS = 60.0
"""The processor time for a whole evaluation. Problems that it does not reach count as failed."""

_SIZES = {5: 10, 10: 10, 20: 10, 50: 5, 100: 3, 200: 2}
"""How many fresh problems of each size are tried."""
_LONGEST_GOALS = 200


def evaluated(run: Run, problems: Sequence[CheckedProblem], *, by_size: bool = True) -> Run:
    """`run`, with how its policy does on the training `problems` and, `by_size`, on fresh ones of its named goal."""
    evaluation = _Evaluation(run.policy, run.seed)
    try:
        with time_limit(MAX_SECONDS):
            if problems:
                training = evaluation.measure(sorted(problems, key=_facts), 0)
                messages = (message for _, message in evaluation.failures)
                run = replace(run, training=training, failures=(*run.failures, *messages))
            if run.goal and by_size:
                run = replace(run, evaluation=evaluation.by_size(run.goal))
    except KeyboardInterrupt:
        raise LearningInterrupted(replace(run, stopped="interrupted")) from None
    if run.advice or not evaluation.failures:
        return run
    smallest, message = evaluation.failures[0]
    told = message in run.failures or any(result.note and result.note in message for result in run.evaluation)
    return replace(run, example=smallest, advice=() if told else (message,))


def by_size(policy: Policy, goal: str, seed: int) -> tuple[SizeResult, ...]:
    """How `policy` does on fresh problems of a named goal."""
    with time_limit(MAX_SECONDS):
        return _Evaluation(policy, seed).by_size(goal)


def measure(policy: Policy, problems: Sequence[CheckedProblem], size: int, seed: int) -> SizeResult:
    """How `policy` does on `problems`, as the result for `size`."""
    with time_limit(MAX_SECONDS):
        return _Evaluation(policy, seed).measure(problems, size)


class _Evaluation:
    def __init__(self, policy: Policy, seed: int) -> None:
        self._policy = policy
        self._rng = random.Random(f"evaluation {seed}")
        self.failures: list[tuple[CheckedProblem, str]] = []
        """What went wrong with each problem that the policy is to blame for, in the order of trying them."""

    def by_size(self, goal: str) -> tuple[SizeResult, ...]:
        results: list[SizeResult] = []
        for size, count in _SIZES.items():
            if any(result.note for result in results):
                results.append(SizeResult(size, count, 0, 0.0, note="not tried, as a smaller size could not be run"))
                continue
            try:
                problems = self._policy.domain.sample(goal, [size] * count, self._rng)
            except (InputError, OutOfTimeError) as error:
                results.append(SizeResult(size, count, 0, 0.0, note=_cause(error)))
                continue
            if problems:
                results.append(self.measure(problems, size))
        return tuple(results)

    def measure(self, problems: Sequence[CheckedProblem], size: int) -> SizeResult:
        lengths, returns, note = [], [], ""
        for problem in problems:
            try:
                plan = self._policy.solve(problem)
                lengths.append(len(plan))
            except PolicyFailedError as error:
                lines = str(error).splitlines()
                self.failures.append((problem, f"{lines[0]}; {lines[-1].strip()[:_LONGEST_GOALS]}"))
                plan = error.plan or Plan()
            except (InputError, OutOfTimeError) as error:
                note = note or _cause(error)
                self.failures.append((problem, f"{problem.name}: {_cause(error)}"))
                if size:  # Each would take as long to reach the same limit.
                    break
                continue
            returns.append(-(len(plan) if plan.cost is None else plan.cost))
        result = SizeResult(size, len(problems), len(lengths), round(fmean(lengths or [0]), 1), note=note)
        if not returns:
            return result
        estimate = Estimate.of(returns)
        interval = (round(estimate.low, 3), round(estimate.high, 3))
        return replace(result, mean_return=round(estimate.mean, 3), return_interval=interval)


def _facts(problem: CheckedProblem) -> int:
    return len(problem.init) + len(problem.goal)


def _cause(error: Exception) -> str:
    if isinstance(error, OutOfTimeError):
        return f"not finished in the {MAX_SECONDS:g} s of processor time that the evaluation has"
    return str(error)
