"""How a finished policy does. Nothing here feeds learning, or counts as an episode."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from pylearner.engine import OutOfTimeError, time_limit
from pylearner.errors import InputError
from pylearner.intervals import Estimate
from pylearner.luck import Luck
from pylearner.policy import MAX_PLAN_STEPS, Policy, PolicyFailedError
from pylearner.problem import CheckedProblem, Plan
from pylearner.runs import LearningInterrupted, Run, SizeResult

MAX_SECONDS = 60.0
"""The processor time for a whole evaluation. Problems that it does not reach count as failed."""

_SIZES = {5: 10, 10: 10, 20: 10, 50: 5, 100: 3, 200: 2}
"""How many fresh problems of each size are tried."""
_TIMES_WITH_CHANCE = 3
"""With chance, there are this many times as many."""
_LEAST_RUNS = 100
"""With chance, the training problems are repeated until they have been run this often in all."""
_LONGEST_GOALS = 200


def evaluated(run: Run, problems: Sequence[CheckedProblem], *, by_size: bool = True) -> Run:
    """`run`, with how its policy does on the training `problems` and, `by_size`, on fresh ones of its named goal."""
    try:
        evaluation = _Evaluation(run.policy, run.seed)
        with time_limit(MAX_SECONDS):
            if problems:
                training = evaluation.measure(sorted(problems, key=_facts), 0)
                run = _with_failures(replace(run, training=training), evaluation.failures)
            if run.goal and by_size:
                run = replace(run, evaluation=evaluation.by_size(run.goal))
    except KeyboardInterrupt:
        raise LearningInterrupted(replace(run, stopped="interrupted")) from None
    if run.advice or not evaluation.failures:
        return run
    smallest, message = evaluation.failures[0]
    told = bool(run.failures) or any(result.note and result.note in message for result in run.evaluation)
    return replace(run, example=smallest, advice=() if told else (message,))


def _with_failures(run: Run, found: Sequence[tuple[CheckedProblem, str]]) -> Run:
    """Add the failures that the learner has not explained already. It has then not settled, whatever it thought."""
    explained, new = list(run.failures), []
    for problem, message in found:
        if known := next((text for text in explained if text.startswith(f"{problem.name}: ")), None):
            explained.remove(known)
        else:
            new.append(message)
    stopped = "gave up" if new and run.stopped == "settled" else run.stopped
    return replace(run, failures=(*run.failures, *new), stopped=stopped)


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
        self._chance = policy.domain.has_chance
        self._luck = Luck(policy)
        self._rng = random.Random(f"evaluation {seed}")
        self.failures: list[tuple[CheckedProblem, str]] = []
        """What went wrong with each problem that the policy is to blame for, in the order of trying them."""

    def by_size(self, goal: str) -> tuple[SizeResult, ...]:
        results: list[SizeResult] = []
        for size, usual in _SIZES.items():
            count = usual * _TIMES_WITH_CHANCE if self._chance else usual
            if any(result.note for result in results):
                results.append(
                    SizeResult(size, count, 0, 0.0, note="not tried, as a smaller size could not be finished")
                )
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
        repeats = math.ceil(_LEAST_RUNS / len(problems)) if self._chance and not size else 1
        self._luck.meet(problems)
        tally = _Tally()
        for problem in problems:
            if fault := self._try(problem, repeats, tally):
                self.failures.append((problem, fault))
            if tally.note and size:  # Each of the others would take as long to reach the same limit.
                break
        return tally.result(size, len(problems) * repeats, chance=self._chance)

    def _try(self, problem: CheckedProblem, repeats: int, tally: _Tally) -> str:
        """Run a problem, and say what goes wrong where that is more than bad luck."""
        fault = ""
        try:
            for _ in range(repeats):
                seed = self._rng.getrandbits(31) if self._chance else 0
                try:
                    tally.add(self._policy.solve(problem, seed=seed), solved=True)
                except PolicyFailedError as failure:
                    if failure.outcome == "cut_off":
                        tally.note = f"a run was cut off after {MAX_PLAN_STEPS:,} steps"
                        return self._told(failure, seed)
                    tally.add(Plan() if failure.plan is None else failure.plan, solved=False)
                    if self._chance and self._luck.explains(problem, failure):
                        tally.unlucky += 1
                    else:
                        fault = fault or self._told(failure, seed)
        except (InputError, OutOfTimeError) as error:
            tally.note = _cause(error)
            return f"{problem.name}: {tally.note}"
        return fault

    def _told(self, failure: PolicyFailedError, seed: int) -> str:
        what, *_, unmet = str(failure).splitlines()
        return f"{what}; {unmet.strip()[:_LONGEST_GOALS]}" + (f" (with --seed {seed})" if self._chance else "")


@dataclass
class _Tally:
    lengths: list[int] = field(default_factory=list)
    returns: list[float] = field(default_factory=list)
    unlucky: int = 0
    note: str = ""

    def add(self, plan: Plan, *, solved: bool) -> None:
        self.returns.append(-(len(plan) if plan.cost is None else plan.cost))
        if solved:
            self.lengths.append(len(plan))

    def result(self, size: int, runs: int, *, chance: bool) -> SizeResult:
        steps = round(fmean(self.lengths or [0]), 1)
        result = SizeResult(size, runs, len(self.lengths), steps, chance=chance, unlucky=self.unlucky, note=self.note)
        if not self.returns:
            return result
        estimate = Estimate.of(self.returns)
        interval = (round(estimate.low, 3), round(estimate.high, 3))
        return replace(result, mean_return=round(estimate.mean, 3), return_interval=interval)


def _facts(problem: CheckedProblem) -> int:
    return len(problem.init) + len(problem.goal)


def _cause(error: Exception) -> str:
    if isinstance(error, OutOfTimeError):
        return f"not finished in the {MAX_SECONDS:g} s of processor time that the evaluation has"
    return str(error)
