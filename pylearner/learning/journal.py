"""The count of episodes, the budget, and the record of what each stage did."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from pylearner.learning.settings import Settings
from pylearner.runs import EpisodeRecord, Event, Repair

if TYPE_CHECKING:
    from pylearner.learning.candidates import Candidate


class BudgetSpentError(Exception):
    """Unwinds the stages when learning has to stop."""


class Journal:
    def __init__(self, settings: Settings, progress: Callable[[str], None] | None) -> None:
        self.settings = settings
        self.log: list[EpisodeRecord] = []
        self.repairs: list[Repair] = []
        self.expanded = 0
        self.work = 0
        self._events: dict[tuple[str, str], Event] = {}
        self._progress = progress
        self._started = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(self._events.values())

    def check_budget(self) -> None:
        limits = self.settings
        if len(self.log) >= limits.max_episodes or self.work >= limits.max_work or self.seconds >= limits.max_seconds:
            raise BudgetSpentError

    def count(self, purpose: str, goal: str, problem: str, steps: int, outcome: str) -> None:
        self.log.append(EpisodeRecord(len(self.log) + 1, purpose, goal, problem, steps, outcome))
        self.work += steps

    def note(self, stage: str, text: str, parent: str = "", fate: str = "") -> None:
        """Record what a stage made, or update its fate."""
        known = self._events.get((stage, text), Event(len(self.log), stage, text, parent))
        self._events[stage, text] = replace(known, fate=fate or known.fate)

    def settle(self, text: str, fate: str) -> None:
        """Give a clause its fate, whichever stage made it."""
        for stage, known in list(self._events):
            if known == text:
                self.note(stage, text, fate=fate)

    def adopt(self, candidate: Candidate) -> None:
        parent = candidate.parent.text if candidate.parent else ""
        for clause in candidate.clauses:
            if clause not in candidate.draft.clauses:
                self.settle(clause.text, "dropped: the policy does as well without it")
            elif candidate.stage != "repair":
                self.note(candidate.stage.replace("sequence", "module"), clause.text, parent, candidate.change)
        if candidate.parent and candidate.parent not in candidate.draft.clauses:
            self.settle(parent, "replaced")
        self.say(f"an edit {candidate.change}: {' '.join(candidate.clauses[0].text.split())}")

    def note_repair(self, state: Iterable[str], action: str, error: str, before: str, after: Iterable[str]) -> None:
        repair = Repair(len(self.log), tuple(state), action, error, before, tuple(after))
        self.repairs.append(repair)
        for text in repair.after:
            self.note("repair", text, before, f"avoids {error}")
        self.say(f"repaired a rule after {error}")

    def say(self, message: str) -> None:
        if self._progress:
            self._progress(f"episode {len(self.log)}: {message}")
