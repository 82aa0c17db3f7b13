"""One episode of the finished policy, as frames to step through."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pylearner.policy import MAX_PLAN_STEPS, Policy
from pylearner.problem import CheckedProblem
from pylearner.reporting.pictures import Pictures, pictures

_MOST_STEPS = 200
_MOST_FACTS_IN_ALL = 6000
_MOST_DRAWS = 30


@dataclass(frozen=True)
class Frame:
    """A state, how it differs from the one before, and what the policy does in it."""

    added: list[str]
    removed: list[str]
    kept: list[str]
    goals: list[tuple[str, bool]]
    step: dict[str, Any] | None
    """The action, its objects, cost and outcomes, and the chain of rules behind it. The last frame has none."""


@dataclass(frozen=True)
class Replay:
    frames: list[Frame]
    """The first states of the episode, or all of them."""
    pictures: Pictures | None
    background: list[str]
    """The facts that no action changes."""
    seed: int
    """What its outcomes were drawn with."""
    outcome: str
    constraint: str | None
    length: int
    cost: float | None
    """Of the whole episode, where the domain has costs."""
    unmet: list[str]
    """The goals that do not hold at its end."""


def failing_seed(policy: Policy, problem: CheckedProblem, first: int) -> int:
    """A seed from `first` on with which the policy fails, if one is soon found. A lucky run would hide its fault."""
    seeds = range(first, first + _MOST_DRAWS)
    return next((seed for seed in seeds if not policy.trials([problem], [seed])[0].solved), first)


def replay(policy: Policy, problem: CheckedProblem, seed: int) -> Replay:
    # Each frame repeats the state, so a large problem gets fewer.
    shown = max(10, min(_MOST_STEPS, _MOST_FACTS_IN_ALL // (1 + len(problem.init) + len(problem.goal))))
    answer = policy.call("replaying", "replay", problem.term, seed, MAX_PLAN_STEPS, shown)
    states = answer["states"]
    frames = []
    for state, earlier, step in zip(states, [states[0], *states], [*answer["steps"], None], strict=False):
        now, before = set(state["facts"]), set(earlier["facts"])
        goals = list(zip(problem.goal, state["met"], strict=True))
        frames.append(Frame(sorted(now - before), sorted(before - now), sorted(now & before), goals, step))
    changing = set(states[0]["facts"])
    background = [fact for fact in problem.init if fact not in changing]
    return Replay(
        frames,
        pictures(policy.domain, [state["facts"] + background for state in states]),
        sorted(background),
        seed,
        **{name: answer[name] for name in ("outcome", "constraint", "length", "cost")},
        unmet=[goal for goal, met in zip(problem.goal, answer["last"]["met"], strict=True) if not met],
    )
