"""Where an action's cases are uncertain, so that trying it there would teach something.

Steps are sorted into situations: one for each case, one for each way to miss a case by one condition, and one for the
rest. A situation keeps its most specific rule, which is what all its steps have had in common. A step that would
break that rule is worth taking, since it either generalises the rule or refutes the case.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from pylearner.worlds.model.cases import Case
from pylearner.worlds.model.covering import rows_in
from pylearner.worlds.model.language import SAME, Language, Literal, Pattern, holds

_EVIDENCE = 400
"""How many steps an outcome's probability should rest on. Cases that have the same outcome share them."""


@dataclass
class _Situation:
    known: frozenset[Pattern]
    """The look-ups that its cases make."""
    wanted: int
    outcomes: list[object]
    masks: Counter[int] = field(default_factory=Counter)
    near: int = 0
    """The patterns that are each worth seeing both true and false."""
    close: int = 0
    """Those that are worth seeing in every combination of two."""
    sorted_patterns: int = 0
    verdicts: dict[tuple[int, bool], bool] = field(default_factory=dict)


class Novelty:
    def __init__(self, language: Language, cases: list[Case], *, hits: int = 1, misses: int = 1) -> None:
        """Each case is to be tried at least `hits` times, and each other situation `misses` times."""
        self._language, self._cases = language, cases
        self._hits, self._misses = hits, misses
        self._evidence: Counter[object] = Counter()
        self._used = sum({pattern.bit for case in cases for pattern, _ in case.conditions})
        self._by_mask: dict[int, _Situation] = {}
        self._situations: dict[object, _Situation] = {}

    def see(self, mask: int) -> None:
        situation = self._situation(mask)
        if mask not in situation.masks:
            situation.verdicts.clear()
        situation.masks[mask] += 1
        self._evidence.update(situation.outcomes)

    def is_new(self, mask: int, *, all_pairs: bool) -> bool:
        """Whether the situation is too little tried, or the patterns nearby are not as they have ever been there."""
        situation = self._situation(mask)
        tries = situation.masks.total()
        scant = any(self._evidence[outcome] < _EVIDENCE for outcome in situation.outcomes)
        if tries < (_EVIDENCE / 2 if scant else situation.wanted):
            return True
        self._sort_patterns(situation)
        key = (mask & situation.near, all_pairs)
        if key not in situation.verdicts:
            differences = {(mask ^ seen) & situation.near for seen in situation.masks}
            paired = situation.near if all_pairs else situation.close
            situation.verdicts[key] = bool(_common(differences)) or any(
                paired & _common({difference for difference in differences if not difference >> bit & 1})
                for bit in rows_in(paired & mask if all_pairs else paired)
            )
        return situation.verdicts[key]

    def _sort_patterns(self, situation: _Situation) -> None:
        fluents = self._language.vocabulary.fluents
        for pattern in self._language.patterns[situation.sorted_patterns :]:
            beyond = [link for link in (*pattern.needs, pattern) if link.links and link not in situation.known]
            if len(beyond) <= 1:
                situation.near |= pattern.bit if pattern.local or not pattern.needs else 0
                situation.close |= situation.near & pattern.bit if pattern.predicate in fluents else 0
            elif len(beyond) == 2 and pattern.local and (not self._cases or _is_in_focus(*beyond)):
                situation.near |= pattern.bit
            situation.verdicts.clear()
        situation.sorted_patterns = len(self._language.patterns)

    def _situation(self, mask: int) -> _Situation:
        mask &= self._used
        if mask not in self._by_mask:
            misses = [_missed(case, mask) for case in self._cases]
            if [] in misses:
                key: object = misses.index([])
                cases = [self._cases[misses.index([])]]
            else:
                key = frozenset(missed[0] for missed in misses if len(missed) == 1)
                cases = [case for case, missed in zip(self._cases, misses, strict=True) if len(missed) == 1]
            known = frozenset(link for case in cases for pattern, _ in case.conditions for link in pattern.links)
            wanted, outcomes = (self._hits, _outcomes(cases[0])) if [] in misses else (self._misses, [])
            self._by_mask[mask] = self._situations.setdefault(key, _Situation(known, wanted, outcomes))
        return self._by_mask[mask]


def _common(masks: set[int]) -> int:
    common = -1
    for mask in masks:
        common &= mask
    return common


def _is_in_focus(link: Pattern, test: Pattern) -> bool:
    """Whether it tests something linked to an argument or to what the case has found, and not merely to a pointer."""
    found = all(role is None or not role.source or role.source.links for role in link.roles)
    return found and link.local and None not in test.roles


def _missed(case: Case, mask: int) -> list[Literal]:
    """The conditions that fail. One about an object that is not there does not count as a second miss."""
    failed = [literal for literal in case.conditions if not holds([literal], mask)]
    return [one for one in failed if not one.positive or all(mask & need.bit for need in one.pattern.needs)]


def _outcomes(case: Case) -> list[object]:
    """The case's uncertain outcomes. Those of different instances of the action are told apart."""
    instance = tuple(literal for literal in case.conditions if literal.pattern.name == SAME)
    return [(instance, effect) for probability, effect in case.outcomes if probability < 1]
