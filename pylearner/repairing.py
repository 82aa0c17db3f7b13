"""Making a user's own policy keep a domain's constraints."""

from __future__ import annotations

from pylearner import engine
from pylearner.domain import DomainLike
from pylearner.learning.workshop import Workshop
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem


def repair(domain: DomainLike, policy: PolicyLike) -> Policy:
    """The policy with each rule that could break a constraint replaced by its safe specialisations.

    This runs no episodes, so the result may be stuck where the original broke a constraint. To learn
    the missing rules as well, use `learn` with `start_from`.
    """
    engine.start_afresh()
    loaded = Policy.load(domain, policy)
    workshop = Workshop(loaded.domain, [CheckedProblem((), ())])
    draft = workshop.adopt(loaded)
    workshop.audit()
    return workshop.printed(draft).policy
