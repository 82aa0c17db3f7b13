"""Choosing the starts to verify from, and going through them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pylearner.domain import MAX_GENERATED_SIZE, Domain, DomainLike, ProblemLike
from pylearner.errors import InputError
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem, Problem
from pylearner.terms import atom
from pylearner.verification.counterexample import counterexample
from pylearner.verification.graphs import Failure, examine, read_tasks
from pylearner.verification.verdict import Tally, Verdict, combined, tally

DEFAULT_SIZE = 5
DEFAULT_LIMIT = 200_000


def verify(
    domain: DomainLike,
    policy: PolicyLike,
    problems: Iterable[ProblemLike] | ProblemLike = (),
    *,
    goal: str | None = None,
    size: int | None = None,
    limit: int = DEFAULT_LIMIT,
    progress: Callable[[str], None] | None = None,
) -> Verdict:
    """Check `policy` from `problems`, and from every problem of the named `goal` up to `size`.

    `limit` bounds the generated starts, and the states that the policy may reach for one goal. `progress` is
    told each size or problem as its check begins.
    """
    checked = Policy.load(domain, policy)
    if limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    listed = [problems] if isinstance(problems, str | os.PathLike | Problem) else problems
    given = sorted(map(checked.domain.problem, listed), key=lambda problem: len(problem.init))
    name, sizes = "", range(0)
    if goal is not None or size is not None or not given:
        name = checked.domain.goal_named(goal)
        sizes = _sizes(checked.domain, name, size, limit)

    parts: list[Tally] = []
    smallest = None
    for part, answer in _graphs(checked, name, sizes, given, limit, progress or (lambda _: None)):
        tallies, failures = _examine_all(part, answer)
        if failures and not smallest:
            smallest = counterexample(checked, failures[0], part)
        if tallies:
            parts.append(Tally(part, **combined(tallies)))
            if parts[-1].unfinished and not smallest:
                raise InputError(
                    f"{part}: the policy's choices reach more states than the limit of {limit:,}, with no fault so"
                    " far; verify something smaller, or raise the limit"
                )
    if sizes and len(parts) == len(given):
        raise InputError(f"{checked.domain.source.name}: the domain generates no {name} problem up to size {sizes[-1]}")
    scope = [f"every {name} problem up to size {sizes[-1]}"] if sizes else []
    if given:
        scope.append(given[0].name if len(given) == 1 else f"{len(given)} given problems")
    return Verdict(" and ".join(scope), **combined(parts), covered=tuple(parts), counterexample=smallest)


def _sizes(domain: Domain, goal: str, size: int | None, limit: int) -> range:
    """The sizes to cover. One that was asked for and is past the limit is refused; the default gives way."""
    largest = DEFAULT_SIZE if size is None else size
    if not 0 < largest <= MAX_GENERATED_SIZE:
        raise InputError(f"the size must be from 1 to {MAX_GENERATED_SIZE:,}, not {size}")
    starts = 0.0
    for each in range(1, largest + 1):
        smaller, starts = starts, starts + domain.call("verifying", "estimate_starts", atom(goal), each)
        if starts > limit:
            if size is None and smaller:
                return range(1, each)
            advice = f"the largest size within it is {each - 1}" if smaller else "give problem files instead"
            raise InputError(
                f"size {largest} is past the limit of {limit:,} starts: {goal} has about"
                f" {float(f'{starts:.2g}'):,.0f} up to size {each}; {advice}"
            )
    return range(1, largest + 1)


def _graphs(
    policy: Policy, goal: str, sizes: range, given: list[CheckedProblem], limit: int, progress: Callable[[str], None]
) -> Iterator[tuple[str, dict[str, Any]]]:
    # A state space that turns out too large is work wasted, so it is given up sooner.
    limits = [limit, limit // 4]
    for size in sizes:
        part = f"{goal}, size {size}"
        progress(part)
        answer = policy.call("verifying", "size_graphs", atom(goal), size, limits)
        if answer is None:
            raise InputError(f"size {size} is past the limit of {limit:,} starts")
        yield part, answer
    for problem in given:
        progress(problem.name)
        yield problem.name, policy.call("verifying", "problem_graphs", problem.term, limits)


def _examine_all(part: str, answer: dict[str, Any]) -> tuple[list[Tally], list[Failure]]:
    tallies: list[Tally] = []
    failures: list[Failure] = []
    for task in read_tasks(answer):
        findings = examine(task)
        tallies.append(tally(part, task, findings))
        # Each failure keeps its graph alive, so keep only the smallest.
        failures = sorted([*failures, *findings.failures], key=lambda failure: failure.size)[:1]
    return tallies, failures
