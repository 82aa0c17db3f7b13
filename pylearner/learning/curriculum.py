"""The starts that the learner trains on, from small to larger."""

from __future__ import annotations

import random
from collections.abc import Container, Iterable, Sequence

from pylearner.domain import Domain
from pylearner.errors import InputError
from pylearner.learning.arena import Arena, Episode, Start
from pylearner.learning.drafts import Draft
from pylearner.problem import CheckedProblem

# The first is small enough for a shortest demonstration. Tiny starts show rules that
# cannot fire, and large ones tell good rules from lucky ones.
_GENERATED_SIZES = (4, 7, 5, 9, 3, 6, 8, 2, 10, 5, 4, 6)
_GENERATED_ROUNDS = 12
_MOST_STARTS = 150
_CAUTION_WITH_MANY_GOALS = 5
"""Many goals can interact in many ways, so they get this many times the starts."""


def has_many_goals(problems: Iterable[CheckedProblem]) -> bool:
    return any(len(problem.goal) > 2 for problem in problems)


def generated_problems(domain: Domain, goal: str, rng: random.Random) -> list[CheckedProblem]:
    problems = domain.sample(goal, _GENERATED_SIZES * _GENERATED_ROUNDS, rng)
    if not problems:
        raise InputError(
            f"{domain.source.name}: generate_problem gives no {goal} problem of size {min(_GENERATED_SIZES)} to "
            f"{max(_GENERATED_SIZES)} whose start keeps the constraints"
        )
    if has_many_goals(problems):
        problems += domain.sample(goal, _GENERATED_SIZES * _GENERATED_ROUNDS * (_CAUTION_WITH_MANY_GOALS - 1), rng)
    return list(dict.fromkeys(problems))


class Curriculum:
    """`starts` are in use. More come from the `reserve`, then from short walks, while the learner lacks confidence."""

    def __init__(self, arena: Arena, rng: random.Random, starts: Sequence[Start], reserve: Sequence[Start]) -> None:
        self._arena = arena
        self._rng = rng
        self.starts = list(starts)
        self.reserve = list(reserve)
        self._originals = [*starts, *reserve]
        self._trusted_from = self._dropped = 0
        self.unsolvable: list[str] = []
        self.generated = bool(reserve)

    @property
    def samples(self) -> list[Start]:
        """Every distinct start, in use or not."""
        return self._originals

    def distrust(self, start: Start) -> None:
        """The policy had to change for `start`, so only later starts count as evidence for it."""
        self._trusted_from = max(self._trusted_from, self.starts.index(start) + 1)

    def set_aside(self, start: Start, reason: str) -> None:
        """Stop training on a start that has no solution."""
        if start.required:
            self.unsolvable.append(f"{start.problem.name}: {reason}")
        self.starts.remove(start)
        self._dropped += 1
        self._trusted_from = min(self._trusted_from, len(self.starts))
        self._originals = [other for other in self._originals if other is not start]

    def reshuffle(self) -> None:
        """Meet the starts in another order, still roughly from small to large."""
        self.starts.sort(key=lambda start: start.size * self._rng.uniform(1, 2.5))

    def next_start(self, seen: Container[Start], draft: Draft | None) -> Start | None:
        """The first start not yet `seen`, or a new one if `draft` needs more checking."""
        waiting = next((start for start in self.starts if start not in seen), None)
        return waiting or (self.starts[-1] if draft is not None and self.widen(draft) else None)

    def widen(self, draft: Draft) -> bool:
        """Take on another start, if there is cause. One where no rule fires is always cause."""
        learned = sum(not clause.given for clause in draft.clauses)
        wanted = self._arena.journal.settings.patience + 2 * learned
        if self.generated and has_many_goals(start.problem for start in self.starts):
            wanted *= _CAUTION_WITH_MANY_GOALS
        if len(self.starts) + self._dropped < _MOST_STARTS and len(self.starts) - self._trusted_from < wanted:
            return self.add_next()
        steps = self._arena.first_steps(draft, self.reserve)
        silent = [start for start, step in zip(self.reserve, steps, strict=True) if step.rule is None]
        if silent:
            self.take_on(min(silent, key=lambda start: start.size))
        return bool(silent)

    def take_on(self, start: Start) -> None:
        self.reserve.remove(start)
        self.starts.append(start)

    def add_fresh(self) -> bool:
        if not self.reserve:
            return False
        self.starts.append(self.reserve.pop(0))
        return True

    def add_next(self) -> bool:
        if not self.add_fresh() and self._originals:
            origin = Episode(self._originals[len(self.starts) % len(self._originals)], (), "solved")
            self.starts.append(self._arena.wander(origin, self._rng, reversible=True))
        return bool(self._originals)
