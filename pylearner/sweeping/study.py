"""What a sweep is to learn, as checked values that hold their own text and so can go to any worker."""

from __future__ import annotations

import hashlib
import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

from pylearner.domain import Domain, DomainLike, ProblemLike
from pylearner.engine import PROLOG_FOLDER
from pylearner.errors import InputError, did_you_mean
from pylearner.learning import Settings
from pylearner.problem import CheckedProblem, Problem
from pylearner.worlds import is_simulator

SettingValue: TypeAlias = "bool | int | float"

MAX_RUNS = 100_000


@dataclass(frozen=True)
class Trial:
    """One run of a sweep."""

    goal: str | None
    settings: tuple[tuple[str, SettingValue], ...]
    seed: int

    @property
    def labels(self) -> list[str]:
        goal = [] if self.goal is None else [("goal", self.goal)]
        return [f"{name}={value}" for name, value in (*goal, *self.settings, ("seed", self.seed))]

    def __str__(self) -> str:
        return " ".join(self.labels)


def trials_of(goals: Sequence[str], settings: Mapping[str, list[SettingValue]], seeds: Sequence[int]) -> list[Trial]:
    return [
        Trial(goal, tuple(zip(settings, values, strict=True)), seed)
        for goal in goals or (None,)
        for values in product(*settings.values())
        for seed in seeds
    ]


@dataclass(frozen=True)
class Study:
    domain: Domain | str
    """A domain, or the name of a simulator."""
    problems: tuple[CheckedProblem, ...]
    goals: tuple[str, ...]
    seeds: tuple[int, ...]
    settings: dict[str, list[SettingValue]]

    @classmethod
    def plan(
        cls,
        domain: DomainLike,
        problems: Iterable[ProblemLike],
        goals: str | Iterable[str],
        seeds: int | Iterable[int],
        settings: Mapping[str, SettingValue | Iterable[SettingValue]],
    ) -> Study:
        """Check everything here, so that a mistake is refused before any worker starts."""
        listed = [problems] if isinstance(problems, str | os.PathLike | Problem) else list(problems)
        loaded, checked, spelt = _subject(domain, listed, [goals] if isinstance(goals, str) else list(goals))
        grid = {name: _setting_values(name, settings[name]) for name in sorted(settings)}
        chosen = range(seeds) if isinstance(seeds, int) else seeds if isinstance(seeds, range) else list(seeds)
        runs = len(chosen[: MAX_RUNS + 1]) * max(len(spelt), 1) * math.prod(map(len, grid.values()))
        if not 0 < runs <= MAX_RUNS:
            raise InputError(f"a sweep needs at least one seed, and takes at most {MAX_RUNS:,} runs")
        if not all(hasattr(seed, "__index__") for seed in chosen):
            raise InputError("seeds must be whole numbers")
        return cls(loaded, checked, tuple(dict.fromkeys(spelt)), tuple(sorted(set(map(int, chosen)))), grid)

    @property
    def trials(self) -> list[Trial]:
        return trials_of(self.goals, self.settings, self.seeds)

    @cached_property
    def definition(self) -> dict[str, Any]:
        """All that decides the results. Two sweeps may share a folder only if they agree on it."""
        return {
            "domain": _digest([self.domain if isinstance(self.domain, str) else self.domain.text]),
            "problems": _digest(map(str, self.problems)),
            "goals": list(self.goals),
            "seeds": list(self.seeds),
            "settings": self.settings,
            "version": code_version(),
        }

    @property
    def name(self) -> str:
        """A folder's name that is the same whenever the sweep is."""
        domain = self.domain if isinstance(self.domain, str) else self.domain.name
        subject = re.sub(r"[^\w-]", "_", "-".join(self.goals) or domain)[:40]
        return f"sweep-{subject}-{_digest([json.dumps(self.definition)])[:8]}"


def _subject(
    domain: DomainLike, problems: Sequence[ProblemLike], goals: list[str]
) -> tuple[Domain | str, tuple[CheckedProblem, ...], list[str]]:
    """The domain, the problems and the goals, checked."""
    if isinstance(domain, str) and is_simulator(domain):
        if problems or goals:
            raise InputError(f"{domain}: a simulator makes its own problems, and takes no files or goals")
        return str(domain), (), []
    loaded = Domain.load(domain)
    if problems and goals:
        raise InputError("give problems or goals to learn from, not both")
    spelt = [] if problems else [loaded.goal_named(name) for name in goals] or [loaded.goal_named(None)]
    return loaded, tuple(map(loaded.problem, problems)), spelt


@cache
def code_version() -> str:
    """A digest of pylearner's sources, which tells apart installs that share a version number."""
    sources = [*Path(__file__).parent.parent.rglob("*.py"), *PROLOG_FOLDER.rglob("*.pl")]
    return _digest(sorted(path.read_text(encoding="utf-8") for path in sources))


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(list(texts)).encode()).hexdigest()[:16]


def _setting_values(name: str, given: SettingValue | Iterable[SettingValue]) -> list[SettingValue]:
    defaults = {setting: value for setting, value in asdict(Settings()).items() if isinstance(value, int | float)}
    if name not in defaults:
        raise InputError(f"unknown setting {name}{did_you_mean(name, defaults)}; there are {', '.join(defaults)}")
    values: list[Any] = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    kind = type(defaults[name])
    if not values:
        raise InputError(f"the setting {name} has no values")
    for value in values:
        if type(value) not in (kind, int if kind is float else kind) or value != value:
            wanted = {bool: "true or false", int: "whole numbers"}.get(kind, "numbers")
            raise InputError(f"the setting {name} takes {wanted}, not {value!r}")
        Settings(**{name: value})
    return list(dict.fromkeys(map(kind, values)))
