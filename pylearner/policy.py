"""A policy: Prolog clauses, and the domain that they run in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import index
from typing import Any, NamedTuple, TypeAlias

from pylearner.domain import Domain, DomainLike, ProblemLike
from pylearner.engine import Source
from pylearner.errors import InputError, UnsolvedError
from pylearner.files import FilePath, read_text, write_text
from pylearner.notebook import Displayed
from pylearner.problem import (
    Action,
    CheckedProblem,
    Observation,
    Plan,
    Problem,
    batch_term,
    listed_term,
    observed_term,
    unpacked,
)
from pylearner.screening import screen
from pylearner.searching import SEARCH_SECONDS, checked_seconds, finish
from pylearner.terms import Value

PolicyLike: TypeAlias = "Policy | FilePath"

MAX_PLAN_STEPS = 200_000
_MOST_FACTS_SHOWN = 200


class PolicyFailedError(UnsolvedError):
    """A policy got stuck, looped, broke a constraint or ran out of steps."""

    def __init__(self, message: str, outcome: str = "", state: Sequence[str] = (), plan: Plan | None = None) -> None:
        super().__init__(message)
        self.outcome = outcome
        """One of `stuck`, `loop`, `broken` and `cut_off`."""
        self.state = state
        """The facts that actions can change, as they were at the end."""
        self.plan = plan
        """The actions taken until then."""


class Trial(NamedTuple):
    """How one run of a policy ended."""

    outcome: str
    """One of `solved`, `stuck`, `loop`, `broken` and `cut_off`."""
    steps: int
    cost: float
    """The total of the action costs, less any rewards. The run's return is minus this."""

    @property
    def solved(self) -> bool:
        return self.outcome == "solved"


@dataclass(frozen=True)
class Policy(Displayed):
    """The text of a policy. `str` gives exactly what runs."""

    domain: Domain
    text: str
    name: str = field(default="policy", compare=False)

    def __str__(self) -> str:
        return self.text

    @classmethod
    def load(cls, domain: DomainLike, policy: PolicyLike) -> Policy:
        """Read and check a policy file for `domain`."""
        if isinstance(policy, Policy):
            return cls.from_text(domain, policy.text, policy.name)
        return cls.from_text(domain, read_text(policy), str(policy))

    @classmethod
    def from_text(cls, domain: DomainLike, text: str, name: str = "policy") -> Policy:
        """Check clauses given as text."""
        screen(text, name)
        policy = cls(Domain.load(domain), text, name)
        policy.call("solving", "fits", [])
        return policy

    def call(self, service: str, name: str, *arguments: Value) -> Any:
        """Call Prolog with this policy and its domain installed. For pylearner's own use."""
        return self.domain.call(service, name, *arguments, policy=Source(self.text, self.name))

    def save(self, path: FilePath) -> None:
        write_text(path, self.text)

    def act(self, problem: ProblemLike | Observation) -> Action | None:
        """The action for a problem's start or a simulator's observation. None where the goal holds or no rule fires."""
        if isinstance(problem, Mapping):
            situation = observed_term(problem)
        elif isinstance(problem, Problem) and not isinstance(problem, CheckedProblem):
            situation = listed_term(problem)
        else:
            situation = self.domain.problem(problem).term
        answer = self.call("solving", "act", situation)
        return None if answer is None else self.domain.plan(answer)[0]

    def solve(
        self, problem: ProblemLike, *, seed: int = 0, search: bool = False, search_seconds: float = SEARCH_SECONDS
    ) -> Plan:
        """Follow the clauses to the goal, or raise PolicyFailedError. With chance, `seed` draws the outcomes.

        With `search`, a search of at most `search_seconds` finishes the plan where the clauses fail.
        """
        seconds = checked_seconds(search_seconds)
        checked = self.domain.problem(problem)
        answer = self.call("solving", "solve", checked.term, index(seed), MAX_PLAN_STEPS)
        plan = self.domain.plan(answer["actions"], answer["cost"])
        if answer["outcome"] == "solved":
            return plan
        message = _failure(checked.name, answer, plan, chance=self.domain.has_chance)
        if search:
            tried = (text for text, _, _ in unpacked(answer["actions"]))
            source = Source(self.text, self.name)
            try:
                return finish(
                    self.domain, source, checked, tried, seed=index(seed), seconds=seconds, most_steps=MAX_PLAN_STEPS
                )
            except UnsolvedError as error:
                message += f"\n  search: {error}"
        raise PolicyFailedError(message, answer["outcome"], answer["state"], plan)

    def trials(self, problems: Iterable[ProblemLike], seeds: Iterable[int] | None = None) -> list[Trial]:
        """Run a batch in one call: each problem once, as `solve` would with the seed in the same place, or with 0."""
        outcomes, lengths, costs = self._batch(problems, seeds)
        return list(map(Trial, outcomes, map(int, lengths), map(float, costs)))

    def plan_lengths(self, problems: Iterable[ProblemLike]) -> list[int | None]:
        """Run a batch in one call: each plan's length, or None where the policy fails."""
        outcomes, lengths, _ = self._batch(problems, None)
        return [int(length) if outcome == "solved" else None for outcome, length in zip(outcomes, lengths, strict=True)]

    def _batch(self, problems: Iterable[ProblemLike], seeds: Iterable[int] | None) -> list[list[str]]:
        """The runs' outcomes, lengths and costs, as three columns of words."""
        checked = [self.domain.problem(problem) for problem in problems]
        drawn = [0] * len(checked) if seeds is None else [index(seed) for seed in seeds]
        if len(drawn) != len(checked):
            raise InputError(f"give one seed for each problem, not {len(drawn)} for {len(checked)}")
        words = self.call("solving", "trials", batch_term(checked), drawn, MAX_PLAN_STEPS).split()
        return [words[column::3] for column in range(3)]


def _failure(name: str, answer: dict[str, Any], plan: Plan, *, chance: bool) -> str:
    last = plan[-1] if plan else None
    what = {
        "stuck": "is stuck: no rule fires",
        "loop": "loops: every outcome leads back to a state that it has been in"
        if chance
        else f"loops: {last} returns to an earlier state",
        "broken": f"breaks the constraint {answer['constraint']} with {last}",
        "cut_off": "is cut off: it reached the limit on a plan's length",
    }[answer["outcome"]]
    return (
        f"{name}: after {len(plan)} steps the policy {what}\n"
        f"  state: {_listed(answer['state'])}\n"
        f"  unmet goals: {_listed(answer['unmet'])}"
    )


def _listed(facts: Sequence[str]) -> str:
    more = len(facts) - _MOST_FACTS_SHOWN
    return (", ".join(facts[:_MOST_FACTS_SHOWN]) or "none") + (f", and {more} more" if more > 0 else "")
