"""A policy: Prolog clauses, and the domain that they run in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pylearner.domain import Domain, DomainLike, ProblemLike
from pylearner.engine import Source
from pylearner.errors import UnsolvedError
from pylearner.files import FilePath, read_text, write_text
from pylearner.problem import Plan, batch_term
from pylearner.screening import screen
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


@dataclass(frozen=True)
class Policy:
    """The text of a policy. `str` gives exactly what runs."""

    domain: Domain
    text: str
    name: str = field(default="policy", compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from pylearner.reporting import policy_html

        return policy_html(self)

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

    def solve(self, problem: ProblemLike) -> Plan:
        """Follow the clauses to the goal, or raise PolicyFailedError."""
        checked = self.domain.problem(problem)
        answer = self.call("solving", "solve", checked.term, MAX_PLAN_STEPS)
        plan = self.domain.plan(answer["actions"], answer.get("cost"))
        if answer["outcome"] == "solved":
            return plan
        raise PolicyFailedError(_failure(checked.name, answer, plan), answer["outcome"], answer["state"], plan)

    def plan_lengths(self, problems: Iterable[ProblemLike]) -> list[int | None]:
        """Run a batch in one call: each plan's length, or None where the policy fails."""
        batch = batch_term(map(self.domain.problem, problems))
        lengths = self.call("solving", "measure", batch, MAX_PLAN_STEPS).split()
        return [None if length == "-" else int(length) for length in lengths]


def _failure(name: str, answer: dict[str, Any], plan: Plan) -> str:
    last = plan[-1] if plan else None
    what = {
        "stuck": "is stuck: no rule fires",
        "loop": f"loops: {last} returns to an earlier state",
        "broken": f"breaks the constraint {answer['constraint']} with {last}",
        "cut_off": "reached the limit on a plan's length",
    }[answer["outcome"]]
    return (
        f"{name}: after {len(plan)} steps the policy {what}\n"
        f"  state: {_listed(answer['state'])}\n"
        f"  unmet goals: {_listed(answer['unmet'])}"
    )


def _listed(facts: Sequence[str]) -> str:
    more = len(facts) - _MOST_FACTS_SHOWN
    return (", ".join(facts[:_MOST_FACTS_SHOWN]) or "none") + (f", and {more} more" if more > 0 else "")
