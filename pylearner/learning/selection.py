"""Racing candidates against the policy so far, on the same starts."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from pylearner.learning.arena import Arena, Episode, Start
from pylearner.learning.candidates import Candidate, Editor
from pylearner.learning.curriculum import has_many_goals
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.graphs import modules_in_use

_TELLING_STARTS = 4
"""A candidate that is not ahead after differing on this many starts is dropped."""
_QUIET_STARTS = 15
"""So is one that makes no difference on this many."""
_GRACE_OF_A_NARROWER_ORDER = 3
"""It frees goals to go in any order, so a start or two may lose by luck while large problems gain."""
_PRICE_OF_A_LITERAL = 0.0012
"""The share of all steps that each literal has to save, where goals compete. A lone goal gives up no step."""


class Selector:
    def __init__(self, arena: Arena, editor: Editor, goals: Sequence[str], rng: random.Random) -> None:
        self._arena = arena
        self._editor = editor
        self._goals = goals
        self._rng = rng
        self._lost: set[tuple[object, ...]] = set()

    def improved(self, draft: Draft, starts: Sequence[Start], trials: Sequence[Start], *, wary: bool) -> Draft | None:
        """The first candidate that takes fewer steps, or the same with less to say, and still solves `trials`."""
        episodes = [episode for start in starts if (episode := self._arena.play(draft, start)).solved]
        if not episodes:
            return None
        lineup = self._lineup(episodes)
        used = {rule for episode in episodes for rule in episode.used}
        pruned = self._pruned(draft, used)
        if pruned != draft and self._wins(pruned, draft, lineup) and self._arena.solves(pruned, trials):
            for clause in set(draft.rules) - set(pruned.rules):
                self._arena.journal.settle(clause.text, "dropped: never needed")
            return pruned
        for candidate in self._candidates(draft, episodes):
            # Where rules interfere, a few steps saved on small problems are not worth a loop on a large one.
            if wary and candidate.draft.size >= draft.size and not all(rule.consumes for rule in candidate.clauses):
                continue
            key = (candidate.change, candidate.clauses, candidate.variant, _neighbours(candidate))
            if key in self._lost or candidate.draft == draft:
                continue
            self._lost.add(key)
            grace = _GRACE_OF_A_NARROWER_ORDER if candidate.parent in draft.orders else 0
            if self._wins(candidate.draft, draft, lineup, grace) and self._arena.solves(candidate.draft, trials):
                self._arena.journal.adopt(candidate)
                return candidate.draft
        return None

    def forget_losses(self) -> None:
        self._lost.clear()

    def _pruned(self, draft: Draft, used: set[Clause]) -> Draft:
        """Without the rules that never fired. A spare stays while its module is of use."""
        busy = draft.without(*(rule for rule in draft.rules if not (rule in used or rule.given or rule.spare)))
        needed = modules_in_use(busy, [*self._goals, "any"])
        return busy.without(*(rule for rule in busy.rules if not rule.given and rule.module not in needed))

    def _candidates(self, draft: Draft, episodes: list[Episode]) -> Iterator[Candidate]:
        editor = self._editor
        yield from editor.simplifications(draft)
        yield from editor.narrowings(draft)
        for episode in sorted(episodes, key=lambda episode: -episode.undone)[:3]:
            yield from editor.orders(draft, episode, (), [each.start for each in episodes])
            yield from editor.goal_guards(draft, episode)
        if _goals_compete(episodes):
            yield from editor.sequences(draft)
            yield from editor.near_finishes(draft)
            yield from editor.shortcuts(draft, episodes)
        yield from editor.reorderings(draft, episodes)

    def _lineup(self, episodes: list[Episode]) -> list[Episode]:
        """Longer episodes first, since they tell candidates apart soonest."""
        ranked = sorted(episodes, key=lambda episode: -len(episode.actions))
        longer = ranked[: len(ranked) // 2]
        self._rng.shuffle(longer)
        return longer + ranked[len(longer) :]

    def _wins(self, candidate: Draft, draft: Draft, lineup: list[Episode], grace: int = 0) -> bool:
        """Whether the steps that `candidate` saves pay for its length. Ties go to the shorter.

        It may fall `grace` steps behind before it is dropped.
        """
        growth = candidate.size - draft.size
        price = (
            (growth - len(candidate.orders) + len(draft.orders)) * _PRICE_OF_A_LITERAL
            if _goals_compete(lineup)
            else 0.0
        )
        saved = telling = raced = 0
        for count, known in enumerate(lineup, 1):
            steps = len(known.actions)
            limit = steps + max(0, saved + grace) + steps // 8
            episode = self._arena.play(candidate, known.start, limit=limit, purpose="race")
            if not episode.solved:
                return False
            # An undone goal is a loop waiting for a larger problem, so it costs a step more.
            saved += steps + known.undone - len(episode.actions) - episode.undone
            raced += steps
            telling += episode.actions != known.actions
            judged = telling >= _TELLING_STARTS or (count >= _QUIET_STARTS and growth >= 0)
            if judged and (saved + grace - raced * min(price / 2, price * 2), -growth) <= (0, 0):
                return False
        return (saved - raced * price, -growth) > (0, 0)


def _goals_compete(episodes: list[Episode]) -> bool:
    return has_many_goals(episode.start.problem for episode in episodes)


def _neighbours(candidate: Candidate) -> tuple[Clause | None, ...]:
    """The rule after each one that the candidate placed: with the edit, that says which edit it is."""
    rules = (*candidate.draft.rules, None)
    return tuple(rules[rules.index(clause) + 1] for clause in candidate.clauses if clause in rules)
