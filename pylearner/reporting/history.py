"""A run's history, read clause by clause."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from pylearner.runs import Repair, Run


@dataclass(frozen=True)
class Clause:
    """One clause of a record's text. A text that is no clause, such as a pre-goal, stands for itself."""

    text: str
    key: str
    """The same for clauses that differ only in layout and in the names of variables."""
    head: str
    conditions: list[str]
    """These and the head have `_` for every variable."""

    @property
    def is_rule(self) -> bool:
        return self.head.startswith("achieve(")


@dataclass(frozen=True)
class Change:
    """What a repair did to the policy."""

    repair: Repair
    blamed: list[Clause]
    added: list[Clause]
    fate: str
    """What became of the blamed rules: `kept`, `replaced` or `dropped`. Empty where the records do not say."""


class History:
    def __init__(self, run: Run, policy_clauses: Iterable[str]) -> None:
        self.run = run
        own = list(policy_clauses)
        texts = {*own}
        for event in run.history:
            texts |= {event.text, event.parent}
        for repair in run.repairs:
            texts |= {repair.before, *repair.after}
        answers = run.policy.call("showing", "clauses_in", list(texts))
        self._clauses = {text: [Clause(**one) for one in found] for text, found in zip(texts, answers, strict=True)}
        self.policy = self.clauses(*own)
        self._kept = _keys(self.clauses(*(event.text for event in run.history if event.fate == "kept")))
        self._last_blamed = {key: each.episode for each in run.repairs for key in _keys(self.clauses(each.before))}
        self.changes = list(map(self._change, run.repairs))

    def clauses(self, *texts: str) -> list[Clause]:
        return [clause for text in texts for clause in self._clauses[text]]

    @property
    def lost_a_clause(self) -> bool:
        """Whether the policy lacks a clause that the history says was kept."""
        return not self._kept <= _keys(self.policy)

    def _change(self, repair: Repair) -> Change:
        blamed, after = self.clauses(repair.before), self.clauses(*repair.after)
        added = [clause for clause in after if clause.key not in _keys(blamed)]
        # An older folder lists only what was added, so there a rule that was kept shows by turning up again.
        seen_again = self.run.edited is None and all(
            key in self._kept or self._last_blamed[key] > repair.episode for key in _keys(blamed)
        )
        if not blamed:
            fate = ""
        elif _keys(blamed) <= _keys(after) or seen_again:
            fate = "kept"
        elif not after:
            fate = "dropped"
        elif blamed[0].is_rule and not any(clause.is_rule for clause in added):
            fate = "kept"  # an order between goals cannot take a rule's place
        elif self.run.edited is not None or blamed[0].head in {clause.head for clause in added}:
            fate = "replaced"
        else:
            fate = ""
        return Change(repair, blamed, added, fate)


def _keys(clauses: Iterable[Clause]) -> set[str]:
    return {clause.key for clause in clauses}
