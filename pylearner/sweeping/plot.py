"""A sweep's plot: a panel for each measure, with a dot a seed and the mean's interval."""

from __future__ import annotations

import io
import random
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pylearner.sweeping.table import Estimate, Sweep

_MEASURES = {
    "episodes": "Episodes to learn",
    "steps": "Steps to learn",
    "failures": "Training problems failed",
    "test_solved": "Fresh problems solved",
    "test_mean_steps": "Plan length on them",
}
# Users' names are not formulas, and the same results give the same file.
_STYLE: Any = {"text.parse_math": False, "svg.hashsalt": "pylearner", "svg.fonttype": "none"}


def plot(sweep: Sweep) -> str:
    """The plot as SVG."""
    labels = list(sweep.groups())
    estimates = {title: sweep.estimates(column) for column, title in _MEASURES.items()}
    panels = {title: found for title, found in estimates.items() if found}
    with rc_context(_STYLE):
        width = 2.3 * len(panels) + 0.08 * max(map(len, labels))
        figure = Figure(figsize=(max(width, 7), 1.4 + 0.45 * len(labels)), layout="constrained")
        [row] = figure.subplots(1, len(panels), sharey=True, squeeze=False)
        for axes, (title, found) in zip(row, panels.items(), strict=True):
            axes.set_title(title, fontsize="medium")
            _draw(axes, {labels.index(label): estimate for label, estimate in found.items()})
        row[0].set_yticks(range(len(labels)), labels)
        row[0].set_ylim(len(labels) - 0.5, -0.5)
        figure.supxlabel("Each dot is a seed. Bars give the mean and its 95% bootstrap interval.", fontsize="small")
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return svg.getvalue()


def _draw(axes: Axes, estimates: dict[int, Estimate]) -> None:
    jitter = random.Random(0)
    for place, estimate in estimates.items():
        heights = [place + jitter.uniform(-0.25, 0.25) for _ in estimate.values]
        axes.plot(estimate.values, heights, ".", color="tab:blue", alpha=0.4, clip_on=False)
        axes.plot([estimate.low, estimate.high], [place, place], "|-", color="black", clip_on=False)
        axes.plot([estimate.mean], [place], "o", color="black", markersize=4, clip_on=False)
    axes.set_xlim(0, 1.08 * max([1.0, *(max(estimate.values) for estimate in estimates.values())]))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="x", alpha=0.3)
