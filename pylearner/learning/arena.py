"""Running drafts on starts. Every episode of the learner's own goes through here, and is counted."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.journal import Journal
from pylearner.learning.workshop import Printed, Workshop
from pylearner.problem import CheckedProblem
from pylearner.terms import Term

Actions = tuple[Term, ...]
Chain = tuple[Clause, ...]

# Loading a start costs about as much as one step for every so many of its facts.
_FACTS_PER_STEP = 20
_REMEMBERED_EPISODES = 4000


@dataclass(frozen=True, eq=False)
class Start:
    """A training problem. Two starts are the same only if they are one object."""

    problem: CheckedProblem
    modules: tuple[str, ...]
    """The predicates of its goals."""
    required: bool = True
    """False for a start that the learner made up, which may have no solution."""

    @property
    def goal(self) -> str:
        return " ".join(self.modules)

    @property
    def term(self) -> Term:
        return self.problem.term

    @property
    def size(self) -> int:
        return len(self.problem.init) + len(self.problem.goal)


@dataclass(frozen=True)
class Episode:
    start: Start
    actions: Actions
    outcome: str
    chains: tuple[Chain, ...] = ()
    """For each step, the rules behind it, from the problem's goal down to the action."""
    unmet: int = 0
    undone: int = 0

    @property
    def solved(self) -> bool:
        return self.outcome == "solved"

    @property
    def cost(self) -> float:
        return len(self.actions) if self.solved else math.inf

    @cached_property
    def used(self) -> frozenset[Clause]:
        return frozenset(rule for chain in set(self.chains) for rule in chain)


class FirstStep(NamedTuple):
    rule: Clause | None
    action: Term


class Arena:
    def __init__(self, workshop: Workshop, journal: Journal) -> None:
        self.workshop = workshop
        self.journal = journal
        self.last_checked = Draft()
        self._results: dict[tuple[str, Start, Actions], Episode] = {}
        self._last_solved: dict[Start, Episode] = {}

    def play(
        self, draft: Draft, start: Start, script: Actions = (), *, limit: int | None = None, purpose: str = "check"
    ) -> Episode:
        """Take the actions of `script`, then follow `draft`, for at most `limit` steps in all."""
        if purpose == "check":
            self.last_checked = draft
        printed = self.workshop.printed(draft)
        key = (printed.policy.text, start, script)
        episode = self._results.pop(key, None) or (None if script else self._reread(printed, start))
        if episode is None:
            self.journal.check_budget()
            answer = printed.policy.call("episodes", "play", start.term, script, limit or 100 + 10 * start.size)
            episode = _episode(printed, start, answer)
            self.journal.count(purpose, start.goal, start.problem.name, len(episode.actions), episode.outcome)
            self.journal.work += start.size // _FACTS_PER_STEP
            if episode.outcome == "broken" and self._repair(episode, answer["constraint"]):
                return self.play(draft, start, script, limit=limit, purpose=purpose)
        if not (limit and episode.outcome == "cut_off"):
            self._remember(key, episode)
        if episode.solved and not script and (purpose == "check" or start not in self._last_solved):
            self._last_solved[start] = episode
        return episode

    def solves(self, draft: Draft, starts: Iterable[Start]) -> bool:
        return all(self.play(draft, start, purpose="race").solved for start in starts)

    def wander(self, episode: Episode, rng: random.Random, *, reversible: bool) -> Start:
        """A new start, some random steps off `episode`. A `reversible` walk can be undone."""
        self.journal.check_budget()
        # Late in an episode there is least room to move, so that is where walks start most often.
        start, prefix = episode.start, episode.actions[: int(len(episode.actions) * rng.random() ** 0.5)]
        arguments = (start.term, prefix, rng.randint(1, 4 + start.size // 4), reversible, rng.getrandbits(31))
        walk = tuple(map(Term, self.workshop.any_safe_action().call("episodes", "wander", *arguments)))
        self.journal.count("explore", start.goal, start.problem.name, len(walk), "cut_off")
        # In another order, the facts make rules find other bindings first.
        return self._varied("shuffled", self.state_after(start, prefix + walk), start, "after a walk", rng)

    def with_fewer_goals(self, start: Start, rng: random.Random) -> Start:
        return self._varied("partial", start.problem, start, "with fewer goals", rng)

    def _varied(self, way: str, problem: CheckedProblem, origin: Start, label: str, rng: random.Random) -> Start:
        answer = self.workshop.domain.call("episodes", way, problem.term, rng.getrandbits(31))
        varied = CheckedProblem(tuple(answer["init"]), tuple(answer["goal"]), f"{origin.problem.name} {label}")
        return Start(varied, origin.modules, required=False)

    def _remember(self, key: tuple[str, Start, Actions], episode: Episode) -> None:
        self._results[key] = episode
        if len(self._results) > _REMEMBERED_EPISODES:
            del self._results[next(iter(self._results))]

    def _reread(self, printed: Printed, start: Start) -> Episode | None:
        """An episode already paid for, where the policy would choose its every action."""
        earlier = self._last_solved.get(start)
        if earlier is None:
            return None
        chains = printed.policy.call("episodes", "reread", start.term, earlier.actions)
        self.journal.work += start.size // _FACTS_PER_STEP + (0 if chains is None else len(chains))
        return None if chains is None else replace(earlier, chains=_chains(printed, chains))

    def _repair(self, episode: Episode, constraint: str) -> bool:
        """Blame the rule that named the last action, and replace it by its specialisations."""
        if not self.journal.settings.repair or not episode.chains[-1]:
            return False
        rule = episode.chains[-1][-1]
        before = self.workshop.guarded(rule)
        if not self.workshop.learn_lesson(rule, constraint):
            return False
        after = [child.text for child in self.workshop.guarded(rule)]
        state = self.state_after(episode.start, episode.actions[:-1]).init
        self.journal.note_repair(state, episode.actions[-1], constraint, "\n".join(r.text for r in before), after)
        return True

    def state_after(self, start: Start, actions: Sequence[Term], goals: Sequence[str] | None = None) -> CheckedProblem:
        """The problem of reaching `goals`, or the start's own, from a state of a recorded episode."""
        wanted = [Term(goal) for goal in (start.problem.goal if goals is None else goals)]
        answer = self.workshop.domain.call("episodes", "problem_after", start.term, actions, wanted)
        return CheckedProblem(tuple(answer["init"]), tuple(answer["goal"]), start.problem.name)

    def next_action(self, draft: Draft, start: Start, actions: Sequence[Term]) -> str | None:
        """What `draft` would do in a state of a recorded episode."""
        self.journal.work += start.size // _FACTS_PER_STEP + len(actions) // 2
        action: str | None = self.workshop.printed(draft).policy.call("episodes", "next_action", start.term, actions)
        return action

    def first_steps(self, draft: Draft, starts: Sequence[Start]) -> list[FirstStep]:
        """What `draft` would do first on each start."""
        printed = self.workshop.printed(draft)
        answers = printed.policy.call("episodes", "first_steps", [start.term for start in starts])
        return [FirstStep(printed.owners[number - 1] if number else None, Term(action)) for number, action in answers]


def _episode(printed: Printed, start: Start, answer: dict[str, Any]) -> Episode:
    actions = tuple(map(Term, answer["actions"]))
    chains = _chains(printed, answer["chains"])
    return Episode(start, actions, answer["outcome"], chains, answer["unmet"], answer["undone"])


def _chains(printed: Printed, texts: list[str]) -> tuple[Chain, ...]:
    chains = {text: tuple(printed.owners[int(number) - 1] for number in text.split()) for text in set(texts)}
    return tuple(chains[text] for text in texts)
