"""How a policy did, where the run itself holds no evaluation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from pylearner.domain import ProblemLike
from pylearner.policy import Policy
from pylearner.runs import SizeResult


def results_by_size(policy: Policy, problems: Iterable[ProblemLike]) -> list[SizeResult]:
    """Run the policy on problems. A problem's size is the number of objects that its start names."""
    checked = list(map(policy.domain.problem, problems))
    by_size: dict[int, list[int | None]] = defaultdict(list)
    for problem, length in zip(checked, policy.plan_lengths(checked), strict=True):
        by_size[policy.call("showing", "object_count", problem.term)].append(length)
    results = []
    for size, lengths in sorted(by_size.items()):
        solved = [length for length in lengths if length is not None]
        results.append(SizeResult(size, len(lengths), len(solved), fmean(solved or [0])))
    return results
