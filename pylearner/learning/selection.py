"""Racing candidates against the policy so far, on the same starts."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from pylearner.learning.arena import Arena, Episode, Start
from pylearner.learning.candidates import Candidate, Editor
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.graphs import modules_in_use

_TELLING_STARTS = 4
"""A candidate that is not ahead after differing on this many starts is dropped."""
_QUIET_STARTS = 15
"""So is one that makes no difference on this many."""
_WORTHWHILE = 0.005
"""The share of all steps that a longer policy has to save."""


class Selector:
    def __init__(self, arena: Arena, editor: Editor, goals: Sequence[str], rng: random.Random) -> None:
        self._arena = arena
        self._editor = editor
        self._goals = goals
        self._rng = rng
        self._lost: set[tuple[str, tuple[Clause, ...], tuple[Clause | None, ...]]] = set()

    def improved(self, draft: Draft, starts: Sequence[Start]) -> Draft | None:
        """The first candidate that takes fewer steps, or the same with less to say."""
        episodes = [episode for start in starts if (episode := self._arena.play(draft, start)).solved]
        if not episodes:
            return None
        lineup = self._lineup(episodes)
        used = {rule for episode in episodes for rule in episode.used}
        if (pruned := self._pruned(draft, used)) != draft and self._wins(pruned, lineup, ties=True):
            for clause in set(draft.rules) - set(pruned.rules):
                self._arena.journal.settle(clause.text, "dropped: never needed")
            return pruned
        for candidate, ties in self._candidates(draft, episodes):
            key = (candidate.change, candidate.clauses, _neighbours(candidate))
            if key in self._lost or candidate.draft == draft:
                continue
            self._lost.add(key)
            if self._wins(candidate.draft, lineup, ties=ties):
                self._arena.journal.adopt(candidate)
                return candidate.draft
        return None

    def forget_losses(self) -> None:
        self._lost.clear()

    def _pruned(self, draft: Draft, used: set[Clause]) -> Draft:
        """Without the rules that never fired. A spare stays while its module is of use."""
        busy = draft.without(*(rule for rule in draft.rules if not (rule in used or rule.given or rule.spare)))
        needed = modules_in_use(busy, self._goals)
        return busy.without(*(rule for rule in busy.rules if not rule.given and rule.module not in needed))

    def _candidates(self, draft: Draft, episodes: list[Episode]) -> Iterator[tuple[Candidate, bool]]:
        starts = [episode.start for episode in episodes]
        wasteful = sorted((episode for episode in episodes if episode.undone), key=lambda episode: -episode.undone)
        for episode in wasteful[:3]:
            for candidate in (*self._editor.orders(draft, episode, (), starts), *self._editor.goal_guards(draft, episode)):
                yield candidate, False
        if any(len(start.problem.goal) > 1 for start in starts):
            yield from ((candidate, False) for candidate in self._editor.shortcuts(draft, episodes))
        yield from ((candidate, False) for candidate in self._editor.reorderings(draft, episodes))
        yield from ((candidate, True) for candidate in self._editor.simplifications(draft))

    def _lineup(self, episodes: list[Episode]) -> list[Episode]:
        """Longer episodes first, since they tell candidates apart soonest."""
        ranked = sorted(episodes, key=lambda episode: -len(episode.actions))
        longer = ranked[: len(ranked) // 2]
        self._rng.shuffle(longer)
        return longer + ranked[len(longer) :]

    def _wins(self, candidate: Draft, lineup: list[Episode], *, ties: bool) -> bool:
        total = sum(len(episode.actions) for episode in lineup)
        saved = telling = raced = 0
        for count, known in enumerate(lineup, 1):
            steps = len(known.actions)
            limit = steps + max(0, saved) + steps // 8
            episode = self._arena.play(candidate, known.start, limit=limit, purpose="race")
            if not episode.solved:
                return False
            saved += steps - len(episode.actions)
            raced += steps
            telling += episode.actions != known.actions
            if ties:
                behind = telling >= _TELLING_STARTS and saved < -_WORTHWHILE * total
            else:
                behind = (telling >= _TELLING_STARTS or count >= _QUIET_STARTS) and saved <= _WORTHWHILE * raced / 2
            if behind:
                return False
        return saved >= -_WORTHWHILE * total / 4 if ties else saved > _WORTHWHILE * total


def _neighbours(candidate: Candidate) -> tuple[Clause | None, ...]:
    """The rule after each one that the candidate placed: with the edit, that says which edit it is."""
    rules = (*candidate.draft.rules, None)
    return tuple(rules[rules.index(clause) + 1] for clause in candidate.clauses if clause in rules)
