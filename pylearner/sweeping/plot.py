"""A sweep's plot: a panel for each measure, with a dot a seed and the mean's interval."""

from __future__ import annotations

import io
import random
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pylearner.intervals import Estimate
from pylearner.sweeping.table import Sweep

_MEASURES = {
    "episodes": "Episodes to learn",
    "steps": "Steps to learn",
    "failures": "Training problems failed",
    "test_share": "Share of fresh problems solved",
    "test_mean_steps": "Plan length on them",
    "test_return": "Return on them",
}
_ON_TRAINING = {"train_share": "Share of successes on them", "train_return": "Return on them"}
# Users' names are not formulas, and the same results give the same file.
_STYLE: Any = {"text.parse_math": False, "svg.hashsalt": "pylearner", "svg.fonttype": "none"}


def plot(sweep: Sweep) -> str:
    """The plot as SVG."""
    labels = list(sweep.groups())
    measures = _MEASURES if sweep.estimates("test_share") else _MEASURES | _ON_TRAINING
    panels = {title: found for column, title in measures.items() if (found := sweep.estimates(column))}
    with rc_context(_STYLE):
        width = 2.6 * len(panels) + 0.08 * max(map(len, labels))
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
    values = [value for estimate in estimates.values() for value in estimate.values]
    axes.set_xlim(1.08 * min(0.0, *values), 1.08 * max(1.0, *values))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="x", alpha=0.3)
