"""Choosing the starts to verify from, and going through them."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from pylearner.collector import collector_paused
from pylearner.domain import MAX_GENERATED_SIZE, Domain, DomainLike, ProblemLike
from pylearner.errors import InputError
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem, Problem
from pylearner.terms import atom
from pylearner.verification.counterexample import Counterexample, failed_run
from pylearner.verification.findings import examine
from pylearner.verification.tally import Tally, combined, tally
from pylearner.verification.tasks import Task, count_starts, read_tasks
from pylearner.verification.values import Value
from pylearner.verification.verdict import Impossible, Verdict

DEFAULT_SIZE = 5
DEFAULT_LIMIT = 200_000

# Real runs for each size or given problem, however few or many starts it has.
_FEWEST_RUNS, _MOST_RUNS = 100, 1000
# Once the policy is known to be wrong, more states could only refine the counts.
_LIMIT_AFTER_A_FAULT = 10_000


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

    survey = _Survey(checked, limit, progress or (lambda _: None))
    for each in sizes:
        survey.cover_size(name, each)
    if sizes and not survey.parts:
        raise InputError(f"{checked.domain.source.name}: the domain generates no {name} problem up to size {sizes[-1]}")
    scope = [f"every {name} problem up to size {sizes[-1]}"] if sizes else []
    # A generator may offer some hopeless starts, but not nothing else.
    if sizes and all(part.unsolvable == part.starts for part in survey.parts):
        survey.impossible.append(Impossible(scope[0], Tally("", **combined(survey.parts)).best_probability or 0))
    for problem in given:
        survey.cover_problem(problem)
    if given:
        scope.append(given[0].name if len(given) == 1 else f"{len(given)} given problems")
    return Verdict(
        " and ".join(scope),
        **combined(survey.parts),
        covered=tuple(survey.parts),
        impossible=tuple(survey.impossible),
        counterexample=survey.smallest,
    )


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


def _knowing(task: Task, reachable: bool) -> Task:
    """A given problem's task, with what is known from elsewhere. A cut can hide a way from the state space."""
    if not reachable:
        return replace(task, best={0: Value(0, 0)})
    return replace(task, best={start: value for start, value in task.best.items() if value.probability})


class _Survey:
    """The tally of each size and problem so far, and the first counterexample."""

    def __init__(self, policy: Policy, limit: int, progress: Callable[[str], None]) -> None:
        self._policy, self._limit, self._progress = policy, limit, progress
        self.parts: list[Tally] = []
        self.impossible: list[Impossible] = []
        self.smallest: Counterexample | None = None

    def cover_size(self, goal: str, size: int) -> None:
        part = f"{goal}, size {size}"
        self._progress(part)
        answer = self._policy.call("verifying", "size_graphs", atom(goal), size, self._limits(self._limit))
        if answer is None:
            raise InputError(f"size {size} is past the limit of {self._limit:,} starts")
        if answer["worlds"]:
            self._cover(part, answer, self._reach(wrong=bool(self.smallest)))

    def cover_problem(self, problem: CheckedProblem) -> None:
        self._progress(problem.name)
        self._policy.call("solving", "fits", [problem.term])
        fails = failed_run(self._policy, problem)
        # With chance one failed run proves little, and the exact probability is still wanted.
        reach = self._reach(wrong=bool(fails and (fails.solve_fails or fails.fault == "cut_off")))
        unreachable = self._policy.call("verifying", "goals_out_of_reach", problem.term) if fails else []
        limits = [reach, 0] if unreachable else self._limits(reach)
        answer = self._policy.call("verifying", "problem_graphs", problem.term, limits)
        earlier = self.smallest
        self._cover(problem.name, answer, reach, reachable=False if unreachable else None if fails else True)
        if (part := self.parts[-1]).unsolvable:
            best = part.best_probability if part.has_chance else 0
            self.impossible.append(Impossible(problem.name, best, tuple(unreachable)))
        if self.smallest and not (earlier or fails or answer["chance"]):
            self.smallest = replace(self.smallest, reordered=True)

    def _reach(self, wrong: bool) -> int:
        return min(self._limit, _LIMIT_AFTER_A_FAULT) if wrong else self._limit

    def _limits(self, reach: int) -> list[int]:
        # A state space that turns out too large is work wasted, so it is given up sooner.
        return [reach, self._limit // 4]

    @collector_paused()
    def _cover(self, part: str, answer: dict[str, Any], reach: int, reachable: bool | None = None) -> None:
        starts = count_starts(answer)
        runs = min(max(starts, _FEWEST_RUNS), _MOST_RUNS) / starts
        tallies, examples, rng = [], [], random.Random(0)
        for read in read_tasks(self._policy, part, answer):
            task = read if reachable is None else _knowing(read, reachable)
            # A run may be as long as the graph is large.
            affordable = max(3, 5 * DEFAULT_LIMIT / (task.graph.size + len(task.statics)))
            findings = examine(self._policy, task, reach, min(runs, affordable), rng)
            tallies.append(tally(task, findings))
            if findings.example:
                examples.append(findings.example)
                reach = self._reach(wrong=True)
        self.parts.append(Tally(part, **combined(tallies)))
        if examples and not self.smallest:
            self.smallest = min(examples, key=lambda example: (example.length, len(example.problem.init)))
        # Whatever else the policy may do on a given problem with no sure policy, that is no pass.
        settled = self.smallest or ("init" in answer and self.parts[-1].unsolvable)
        if self.parts[-1].unfinished and not settled:
            raise InputError(
                f"{part}: the policy's choices reach more states than the limit of {self._limit:,}, with no fault so"
                " far; verify something smaller, or raise the limit"
            )
