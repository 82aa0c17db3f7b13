"""How the policy on the page does, which after an edit is not how the learned one did."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pylearner.domain import ProblemLike
from pylearner.evaluation import by_size, measure
from pylearner.problem import CheckedProblem
from pylearner.runs import Run, SizeResult


@dataclass(frozen=True)
class Results:
    edited: bool
    """Whether the policy is known not to be the one that was learned."""
    fresh: Sequence[SizeResult]
    """On problems that the domain generates."""
    outdated: Sequence[SizeResult]
    """What the run recorded on such problems, where that is not true of this policy."""
    given: Sequence[SizeResult]


def results(run: Run, problems: Iterable[ProblemLike], *, edited: bool) -> Results:
    """The run's own figures are taken on trust only where it can show that its policy is unchanged."""
    fresh = run.evaluation
    if run.evaluation and run.goal and run.edited is not False:
        fresh = by_size(run.policy, run.goal, run.seed)
    outdated = run.evaluation if edited or _figures(fresh) != _figures(run.evaluation) else ()
    return Results(edited, fresh, outdated, _given(run, problems))


def _figures(table: Sequence[SizeResult]) -> list[tuple[float, ...]]:
    return [(result.size, result.problems, result.solved, round(result.mean_steps, 1)) for result in table]


def _given(run: Run, problems: Iterable[ProblemLike]) -> list[SizeResult]:
    """A problem's size is the number of objects that its start names."""
    policy = run.policy
    sizes: dict[int, list[CheckedProblem]] = defaultdict(list)
    for problem in map(policy.domain.problem, problems):
        sizes[policy.call("showing", "object_count", problem.term)].append(problem)
    return [measure(policy, sizes[size], size, run.seed) for size in sorted(sizes)]
