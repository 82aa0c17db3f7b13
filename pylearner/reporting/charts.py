"""The report's charts. Every position is a percentage, so a chart fits any width and its text keeps its size."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10
from statistics import fmean
from typing import NamedTuple

from pylearner.runs import EpisodeRecord, Run, SizeResult

_MOST_POINTS = 120
_LONGEST_PAUSE = 2
"""A line crosses at most this many episodes in a row of other kinds."""
_NOT_POLICIES = ("demonstration", "explore")
"""Whether these reach the goal says nothing about the rules."""
_COLOURS = {"check": "blue", "race": "grey", "demonstration": "green", "explore": "amber"}
_OTHER_COLOURS = ("violet", "teal", "amber", "grey")
_SUCCESSES = "Share of runs that reach the goal"


class Point(NamedTuple):
    x: float
    y: float
    joined: bool = False
    """Whether a line comes to it from the point before."""
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Axis:
    ticks: dict[float, str]

    @classmethod
    def covering(cls, values: Sequence[float]) -> Axis:
        """Up to five equal steps, each a round whole number, that take in zero and `values`."""
        low, high = min([0, *values]), max([0, *values])
        least = max(1, (high - low) / 4)
        power = 10 ** floor(log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        first = floor(low / step)
        numbers = range(first, max(first + 1, ceil(high / step)) + 1)
        return cls({number * step: _short(number * step) for number in numbers})

    def percent(self, value: float) -> float:
        low, high = min(self.ticks), max(self.ticks)
        return 100 * (value - low) / (high - low)


_SHARES = Axis({share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)})


@dataclass(frozen=True)
class Chart:
    title: str
    x_name: str
    x_axis: Axis
    y_axis: Axis
    series: Sequence[Series]


def learning_curves(run: Run) -> list[Chart]:
    kinds: dict[str, list[EpisodeRecord]] = defaultdict(list)
    for record in run.log:
        kinds[record.purpose].append(record)
    shares, lengths = [], []
    for place, (purpose, records) in enumerate(kinds.items()):
        colour = _COLOURS.get(purpose, _OTHER_COLOURS[place % len(_OTHER_COLOURS)])
        drawn = _thinned([record.episode for record in records], run.episodes)
        lengths.append(Series(purpose, colour, [Point(records[at].episode, records[at].steps) for at in drawn]))
        if purpose not in _NOT_POLICIES:
            shares.append(Series(purpose, colour, list(_moving_share(records, drawn))))
    if repaired := sorted(repair.episode for repair in run.repairs):
        lengths.append(Series("repair", "red", [Point(repaired[at], 0) for at in _thinned(repaired, run.episodes)]))
    episodes = Axis.covering([run.episodes])
    charts = [
        Chart("Episodes solved, moving average", "episode", episodes, _SHARES, shares),
        Chart("Steps in an episode", "episode", episodes, _y_axis(lengths), lengths),
    ]
    return [chart for chart in charts if chart.series]


def size_charts(results: Sequence[SizeResult], *, chance: bool, costs: bool) -> list[Chart]:
    """A chart for each measure that says something in this domain, and that at least two sizes have."""
    measures = {"Mean steps in a plan": [Point(each.size, each.mean_steps, True) for each in results if each.solved]}
    if chance:
        measures[_SUCCESSES] = [Point(each.size, each.share, True, each.share_interval) for each in results]
    if chance or costs:
        measures["Mean return"] = [
            Point(each.size, each.mean_return, True, each.return_interval if chance else None)
            for each in results
            if each.mean_return is not None
        ]
    sizes = Axis.covering([result.size for result in results])
    charts = []
    for title, points in measures.items():
        series = [Series("", "blue", points)]
        if len(points) > 1:
            charts.append(Chart(title, "size", sizes, _SHARES if title == _SUCCESSES else _y_axis(series), series))
    return charts


def _moving_share(records: Sequence[EpisodeRecord], drawn: Sequence[int]) -> Iterator[Point]:
    window = max(5, len(records) // 25)
    for before, at in pairwise([0, *drawn]):
        recent = records[max(0, at + 1 - window) : at + 1]
        pauses = [later.episode - earlier.episode - 1 for earlier, later in pairwise(records[before : at + 1])]
        share = fmean(record.outcome == "solved" for record in recent)
        yield Point(records[at].episode, share, joined=max(pauses, default=0) <= _LONGEST_PAUSE)


def _thinned(episodes: Sequence[int], total: int) -> list[int]:
    """The place of the last of `episodes` in each equal part of the run, so that a long run makes no larger a page."""
    width = max(1, ceil(total / _MOST_POINTS))
    return list({episode // width: place for place, episode in enumerate(episodes)}.values())


def _y_axis(series: Sequence[Series]) -> Axis:
    return Axis.covering([value for one in series for point in one.points for value in point.interval or [point.y]])


def _short(number: int) -> str:
    for unit, letter in ((10**6, "M"), (10**3, "k")):
        if abs(number) >= unit:
            return f"{number / unit:g}{letter}"
    return str(number)
