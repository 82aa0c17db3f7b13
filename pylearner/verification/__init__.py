"""Check a policy from every start, whichever open goal and binding its rules take."""

from __future__ import annotations

from pylearner.verification.counterexample import Counterexample, Step
from pylearner.verification.coverage import DEFAULT_LIMIT, DEFAULT_SIZE, verify
from pylearner.verification.verdict import Tally, Verdict

__all__ = ["DEFAULT_LIMIT", "DEFAULT_SIZE", "Counterexample", "Step", "Tally", "Verdict", "verify"]
