"""A run as one self-contained HTML page, and what Jupyter shows for a policy or a run."""

from __future__ import annotations

from pylearner.reporting.page import policy_html, report, run_html

__all__ = ["policy_html", "report", "run_html"]
