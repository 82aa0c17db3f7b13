"""Learn short Prolog policies that solve relational tasks at any size.

import pylearner

run = pylearner.learn("blocks", goal="stack", seed=0)
print(run.policy, run.episodes)
plan = run.policy.solve("problem.pl")
"""

from __future__ import annotations

from pylearner.domain import Domain
from pylearner.errors import InputError, PylearnerError, SetupError, UnsolvedError
from pylearner.policy import Policy, PolicyFailedError
from pylearner.problem import Action, Plan, Problem
from pylearner.runs import Run

__all__ = [
    "Action",
    "Domain",
    "InputError",
    "Plan",
    "Policy",
    "PolicyFailedError",
    "Problem",
    "PylearnerError",
    "Run",
    "SetupError",
    "UnsolvedError",
]
