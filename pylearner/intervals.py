"""95% confidence intervals, of a mean and of a share."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

_RESAMPLES = 2000
_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """The mean of `values`, and its 95% bootstrap interval."""

    values: tuple[float, ...]
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Estimate:
        rng = random.Random(0)
        means = [statistics.fmean(rng.choices(values, k=len(values))) for _ in range(_RESAMPLES)]
        low, *_, high = statistics.quantiles(means, n=40)
        return cls(tuple(values), statistics.fmean(values), low, high)

    def __format__(self, spec: str) -> str:
        return "{:{spec}} [{:{spec}}, {:{spec}}]".format(self.mean, self.low, self.high, spec=spec or ",.1f")

    def __str__(self) -> str:
        return format(self)


def wilson_interval(successes: int, tries: int) -> tuple[float, float]:
    """An interval for a share. Unlike the bootstrap's, it has a width when every try succeeds."""
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (tries - successes) / tries + _Z**2 / 4)
    return max(0.0, (centre - spread) / (tries + _Z**2)), min(1.0, (centre + spread) / (tries + _Z**2))
