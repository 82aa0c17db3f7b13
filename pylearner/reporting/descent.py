"""Tracing each clause of a policy back through the run's history."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pylearner.reporting.history import Clause, History
from pylearner.runs import Event


@dataclass
class Ancestor:
    """One clause in a line of descent."""

    text: str
    stage: str
    episode: int
    """It had been made by the end of this episode."""
    parent: str | None
    """The key of the clause that it was made from."""
    fate: str = ""
    """The last thing that the history says became of it."""
    siblings: list[Ancestor] = field(default_factory=list, repr=False, compare=False)
    """Every clause that was made from its parent, itself among them."""


def descents(history: History) -> list[list[Ancestor]]:
    """For each clause of the policy its ancestors, oldest first and ending with itself; none if it has no record."""
    known: dict[str, Ancestor] = {}
    families: dict[str, list[Ancestor]] = defaultdict(list)
    for event, parents in sorted(_origins(history), key=lambda origin: origin[0].episode):
        for clause in history.clauses(event.text):
            if clause.key not in known:
                parent = _nearest(clause, parents)
                known[clause.key] = made = Ancestor(clause.text, event.stage, event.episode, parent)
                if parent is not None:
                    made.siblings = families[parent]
                    made.siblings.append(made)
            known[clause.key].fate = event.fate or known[clause.key].fate
    return [_line(clause.key, known) for clause in history.policy]


def _origins(history: History) -> Iterator[tuple[Event, Sequence[Clause]]]:
    """Each event, with the clauses that it may really have been made from."""
    run = history.run
    covered = {event.text for event in run.history if event.stage == "cover"}
    only_blamed = [change.repair for change in history.changes if change.fate != "replaced"]
    beside = {(repair.before, text) for repair in only_blamed for text in repair.after}
    for event in run.history:
        # An older folder also names as a parent the covered rule with the same action, and a rule that was only blamed.
        unrelated = (event.stage == "module" and event.parent in covered) or (event.parent, event.text) in beside
        yield event, [] if unrelated and run.edited is None else history.clauses(event.parent)
    for change in history.changes:
        for text in change.repair.after:
            if any(clause in change.added for clause in history.clauses(text)):
                yield Event(change.repair.episode, "repair", text), change.blamed if change.fate == "replaced" else []


def _nearest(child: Clause, parents: Sequence[Clause]) -> str | None:
    """One repair may narrow several rules at once. Each child keeps all the conditions of its own parent."""

    def distance(parent: Clause) -> tuple[int, int]:
        return len(set(parent.conditions) - set(child.conditions)), -len(parent.conditions)

    return min(parents, key=distance).key if parents else None


def _line(key: str | None, known: dict[str, Ancestor]) -> list[Ancestor]:
    line: dict[str, Ancestor] = {}
    while key in known and key not in line:
        line[key] = child = known[key]
        key = child.parent
        if key in known:  # a parent may have been recorded only after its child
            known[key].episode = min(known[key].episode, child.episode)
    return list(reversed(line.values()))
