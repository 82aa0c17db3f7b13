"""Making a user's own policy keep a domain's constraints."""

from __future__ import annotations

from pylearner import engine
from pylearner.domain import DomainLike
from pylearner.learning import ONE_AT_A_TIME, Settings
from pylearner.learning.journal import Journal
from pylearner.learning.library import Library
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem


def repair(domain: DomainLike, policy: PolicyLike) -> Policy:
    """The policy with each rule that could break a constraint replaced by its safe specialisations.

    This runs no episodes, so the result may be stuck where the original broke a constraint. To learn
    the missing rules as well, use `learn` with `start_from`.
    """
    with ONE_AT_A_TIME:
        engine.start_afresh()
        library = Library(Policy.load(domain, policy), [CheckedProblem((), ())], (), Journal(Settings(), None))
        library.audit()
        return library.finished(library.given)
