"""Tracing each clause of a policy back through the run's history."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pylearner.runs import Event, Run


@dataclass(frozen=True)
class Ancestor:
    """One clause in a line of descent."""

    origin: Event
    fate: str
    """The last thing that the history says became of it."""
    rivals: list[tuple[str, str]]
    """The text and fate of each other clause that was made from the same parent."""


def descents(run: Run, clauses: Sequence[str]) -> list[list[Ancestor]]:
    """For each clause its ancestors, oldest first and ending with itself; none where the history lacks it."""
    events = list(run.history)
    for repair in run.repairs:
        events += [Event(repair.episode, "repair", text, repair.before) for text in repair.after]
    texts = list({*clauses, *(event.text for event in events), *(event.parent for event in events)})
    key = dict(zip(texts, run.policy.call("showing", "clause_keys", texts), strict=True))

    origins: dict[str, Event] = {}
    fates: dict[str, str] = defaultdict(str)
    children: dict[str, list[str]] = defaultdict(list)
    for event in sorted(events, key=lambda event: event.episode):
        own = key[event.text]
        if own not in origins:
            origins[own] = event
            if event.parent:
                children[key[event.parent]].append(own)
        fates[own] = event.fate or fates[own]

    def line_of(own: str) -> list[Ancestor]:
        line: dict[str, Ancestor] = {}
        while own in origins and own not in line:
            parent = key[origins[own].parent]
            rivals = [(origins[other].text, fates[other]) for other in children[parent] if other != own]
            line[own] = Ancestor(origins[own], fates[own], rivals)
            own = parent
        return list(reversed(line.values()))

    return [line_of(key[clause]) for clause in clauses]
