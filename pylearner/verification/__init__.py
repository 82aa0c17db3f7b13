"""Check a policy from every start, in every order of facts and goals and with every outcome."""

from __future__ import annotations

from pylearner.verification.counterexample import Counterexample, Step
from pylearner.verification.coverage import DEFAULT_LIMIT, DEFAULT_SIZE, verify
from pylearner.verification.tally import Tally
from pylearner.verification.verdict import Impossible, Verdict

__all__ = ["DEFAULT_LIMIT", "DEFAULT_SIZE", "Counterexample", "Impossible", "Step", "Tally", "Verdict", "verify"]
