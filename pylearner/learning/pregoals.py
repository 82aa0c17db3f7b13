"""The covered rules, and the pre-goals that finished episodes feed."""

from __future__ import annotations

from dataclasses import dataclass

from pylearner.learning.arena import Arena, Episode, Start
from pylearner.learning.drafts import Clause
from pylearner.terms import Term

_MOST_COVERED_STATES = 12
# Describing a state costs more than it tells once the state has this many facts.
_LARGEST_DESCRIBED = 120


@dataclass
class _PreGoal:
    term: Term
    text: str
    unchanged: int = 0


class Evidence:
    def __init__(self, arena: Arena) -> None:
        self._workshop = arena.workshop
        self._journal = arena.journal
        self._covers = Term("[]")
        self.general_rules: list[Clause] = []
        self._pregoals: dict[tuple[str, ...], _PreGoal] = {}
        self._fed: set[tuple[Start, tuple[Term, ...]]] = set()

    @property
    def term(self) -> list[Term | list[Term]]:
        """What Prolog needs to tell which mutations are supported."""
        return [self._covers, [pregoal.term for pregoal in self._pregoals.values()]]

    def cover(self, problems: list[Term]) -> None:
        """Cover the legal actions of these states with general rules."""
        answer = self._workshop.domain.call("mutation", "cover", problems[:_MOST_COVERED_STATES])
        self._covers = Term(answer["covers"])
        self.general_rules = self._workshop.clauses(entry["rule"] for entry in answer["rules"])
        for rule, entry in zip(self.general_rules, answer["rules"], strict=True):
            fate = "maximally general" if entry["maximal"] else "as general as the states seen allow"
            self._journal.note("cover", rule.text, fate=fate)
        self._journal.say(f"covering is done (rules: {len(self.general_rules)}, states: {answer['states']})")

    def feed(self, episode: Episode) -> None:
        """Unify the state before the episode's last action into its pre-goal."""
        seen = (episode.start, episode.actions)
        if not (episode.solved and episode.actions) or seen in self._fed:
            return
        if self._pregoals and episode.start.size > _LARGEST_DESCRIBED:
            return
        self._fed.add(seen)
        answer = self._workshop.domain.call(
            "mutation", "note_pregoal", episode.start.term, episode.actions, self.term[1]
        )
        key, new = tuple(answer["key"]), _PreGoal(Term(answer["term"]), answer["text"])
        known = self._pregoals.get(key)
        if known and (known.term == new.term or self._settled(known)):
            known.unchanged += 1
        else:
            self._pregoals[key] = new

    def _settled(self, pregoal: _PreGoal) -> bool:
        return pregoal.unchanged >= self._journal.settings.settle_after

    def record(self) -> None:
        for pregoal in self._pregoals.values():
            fate = "settled" if self._settled(pregoal) else f"unchanged {pregoal.unchanged} times"
            self._journal.note("pregoal", pregoal.text, fate=fate)
