"""Learn short Prolog policies that solve relational tasks at any size.

import pylearner

run = pylearner.learn("blocks", goal="stack", seed=0)
print(run.policy, run.episodes)
plan = run.policy.solve("problem.pl")
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pylearner.notebook import VIEWS

if TYPE_CHECKING:
    from pylearner.domain import Domain
    from pylearner.errors import InputError, InternalError, PylearnerError, SetupError, UnsolvedError
    from pylearner.explain import why, why_not
    from pylearner.launcher import console
    from pylearner.learning import Settings, learn
    from pylearner.policy import Policy, PolicyFailedError, Trial
    from pylearner.problem import Action, Plan, Problem
    from pylearner.repairing import repair
    from pylearner.reporting import report
    from pylearner.runs import LearningInterrupted, Run
    from pylearner.sweeping import Sweep, sweep
    from pylearner.verification import Counterexample, Verdict, verify
    from pylearner.worlds import SimulatorError
    from pylearner.worlds.adapters import make_simulator as make_simulator
    from pylearner.worlds.environments import DomainEnv as DomainEnv
    from pylearner.worlds.environments import FactWrapper as FactWrapper

__all__ = [
    "Action",
    "Counterexample",
    "Domain",
    "InputError",
    "InternalError",
    "LearningInterrupted",
    "Plan",
    "Policy",
    "PolicyFailedError",
    "Problem",
    "PylearnerError",
    "Run",
    "Settings",
    "SetupError",
    "SimulatorError",
    "Sweep",
    "Trial",
    "UnsolvedError",
    "Verdict",
    "console",
    "learn",
    "repair",
    "report",
    "sweep",
    "verify",
    "why",
    "why_not",
]

# Each name is imported on first use, which keeps start-up short.
_HOMES = {
    "domain": ["Domain"],
    "errors": ["InputError", "InternalError", "PylearnerError", "SetupError", "UnsolvedError"],
    "explain": ["why", "why_not"],
    "launcher": ["console"],
    "learning": ["Settings", "learn"],
    "policy": ["Policy", "PolicyFailedError", "Trial"],
    "problem": ["Action", "Plan", "Problem"],
    "repairing": ["repair"],
    "reporting": ["report"],
    "runs": ["LearningInterrupted", "Run"],
    "sweeping": ["Sweep", "sweep"],
    "verification": ["Counterexample", "Verdict", "verify"],
    "worlds": ["SimulatorError"],
    # These need the extra `gym`, so `from pylearner import *` leaves them out.
    "worlds.adapters": ["make_simulator"],
    "worlds.environments": ["DomainEnv", "FactWrapper"],
}

VIEWS["Policy"] = lambda policy: import_module(f"{__name__}.reporting").policy_html(policy)
VIEWS["Run"] = lambda run: import_module(f"{__name__}.reporting").run_html(run)


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
