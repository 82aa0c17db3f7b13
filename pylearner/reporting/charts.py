"""The report's charts, as inline SVG."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from statistics import fmean
from typing import Any, TypeVar

import matplotlib.style
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pylearner.runs import Run, SizeResult

Item = TypeVar("Item")

BLUE, GREY, GREEN, RED, INK = "#2a6fc9", "#a3adba", "#1c8552", "#c73e35", "#1d2530"
_SERIES = {"race": ("candidates in races", GREY), "check": ("the policy so far", BLUE)}
_MOST_POINTS = 200
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "pylearner",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#e8ebef",
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A figure in the report's style, whatever the user's own settings. Its size is in inches."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser sets the text, in its own fonts
        yield Figure(figsize=(width, height))


def svg(figure: Figure) -> Markup:
    """The figure as an element. Matplotlib escapes the text in it."""
    file = io.StringIO()
    figure.savefig(file, format="svg", transparent=True, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    document = file.getvalue()
    return Markup(document[document.index("<svg") :])


def learning_curve(run: Run) -> Markup:
    with drawing(11, 3.3) as figure:
        solved, steps = figure.subplots(1, 2, sharex=True)
        for purpose, (label, colour) in _SERIES.items():
            records = [record for record in run.log if record.purpose == purpose]
            if not records:
                continue
            window = max(5, len(records) // 25)
            ends = _thinned(range(1, len(records) + 1))
            shares = [fmean(each.outcome == "solved" for each in records[max(0, end - window) : end]) for end in ends]
            episodes = [records[end - 1].episode for end in ends]
            solved.plot(episodes, shares, color=colour, label=label, marker="." if len(ends) < 30 else "")
            steps.plot(episodes, [records[end - 1].steps for end in ends], ".", color=colour)
        taught = _thinned([record for record in run.log if record.purpose == "demonstration"])
        episodes, lengths = [each.episode for each in taught], [each.steps for each in taught]
        steps.plot(episodes, lengths, "D", color=GREEN, markersize=5, label="demonstration")
        if repaired := _thinned([repair.episode for repair in run.repairs]):
            solved.plot(repaired, [-0.03] * len(repaired), "^", color=RED, markersize=5, label="repair")
        solved.set(title="Episodes solved, moving average", xlabel="episode", ylim=(-0.06, 1.04))
        solved.yaxis.set_major_formatter(PercentFormatter(1))
        steps.set(title="Steps in an episode", xlabel="episode")
        for axis in (steps.xaxis, steps.yaxis):
            axis.set_major_locator(_whole_numbers())
        figure.legend(loc="outside lower center", ncols=4)
        return svg(figure)


def size_chart(results: Sequence[SizeResult]) -> Markup:
    """Mean plan length by size, for results that each have a solved problem."""
    with drawing(5.4, 3) as figure:
        axes = figure.subplots()
        sizes = [result.size for result in results]
        axes.plot(sizes, [result.mean_steps for result in results], "o-", color=BLUE)
        axes.set(title="Mean steps in a plan", xlabel="size")
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(_whole_numbers())
        return svg(figure)


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10])


def _thinned(items: Sequence[Item]) -> Sequence[Item]:
    """Evenly spaced items, the last among them, so that a long run makes no larger a page."""
    return items[:: -ceil(len(items) / _MOST_POINTS)][::-1] if items else items
