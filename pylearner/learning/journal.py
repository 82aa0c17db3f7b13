"""The count of episodes and successors, the budget, and the record of what each stage did."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf

from pylearner.learning.settings import Settings
from pylearner.runs import EpisodeRecord, Event, Repair

_SECONDS_BETWEEN_REPORTS = 2


class BudgetSpentError(Exception):
    """Unwinds the stages when learning has to stop. Its argument names the setting."""


class Journal:
    def __init__(self, settings: Settings, progress: Callable[[str], None] | None) -> None:
        self.settings = settings
        self.log: list[EpisodeRecord] = []
        self.repairs: list[Repair] = []
        self.steps = self.expanded = self.successors = 0
        self._events: dict[str, Event] = {}
        self._progress = progress
        self._started = time.process_time()
        self._reported = -inf

    @property
    def seconds(self) -> float:
        return time.process_time() - self._started

    @property
    def work(self) -> int:
        return self.steps + self.successors

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(sorted(self._events.values(), key=lambda event: event.episode))

    @property
    def episodes_left(self) -> int:
        return self.settings.max_episodes - len(self.log)

    def check_budget(self) -> None:
        spent = {"max_episodes": len(self.log), "max_work": self.work, "max_seconds": self.seconds}
        for name, amount in spent.items():
            if amount >= getattr(self.settings, name):
                raise BudgetSpentError(name)

    def count(self, purpose: str, goal: str, problem: str, steps: int, outcome: str) -> None:
        self.log.append(EpisodeRecord(len(self.log) + 1, purpose, goal, problem, steps, outcome))
        self.steps += steps

    def note(self, stage: str, text: str, parent: str = "", fate: str = "", episode: int | None = None) -> None:
        """Record a clause, made now or at `episode`. Later calls can only change its fate."""
        known = self._events.get(text, Event(len(self.log) if episode is None else episode, stage, text, parent))
        self._events[text] = replace(known, fate=fate or known.fate)

    def note_repair(self, state: Iterable[str], action: str, error: str, before: str, after: Iterable[str]) -> None:
        self.repairs.append(Repair(len(self.log), tuple(state), action, error, before, tuple(after)))

    def report(self, message: str) -> None:
        """Say how a long run is getting on, every few seconds."""
        if self.seconds - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = self.seconds
            self.say(f"{self._reported:.0f} s, {message}")

    def say(self, message: str) -> None:
        if self._progress:
            self._progress(f"episode {len(self.log)}: {message}")
