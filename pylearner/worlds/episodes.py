"""The three kinds of episode in a simulator: a demonstration, exploration, and a trial of a policy."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from enum import Enum, auto

from pylearner.errors import InputError
from pylearner.policy import Policy
from pylearner.worlds.exploration import Curiosity, Search, search
from pylearner.worlds.model.model import Model
from pylearner.worlds.simulator import Observation, Simulator, Step
from pylearner.worlds.states import Fact, State, fact_text

LONGEST_EPISODE = 1000
"""The learner ends an episode that the simulator has not ended by then."""
_LONGEST_WALK = 200
_PATIENCE = 60
"""How many steps may be spent in vain on the way to one that is uncertain."""
_DETOURS = 500
"""How many steps may go on starts that seem hopeless, once the goal has been in reach from another."""


class Verdict(Enum):
    SOLVED = auto()
    SURPRISED = auto()
    UNLUCKY = auto()
    """The episode was lost or ran out of time, in a world with chance."""
    FAILED = auto()


class Player:
    """Plays episodes, and shows the model every step. `check` is called before each, and may raise to stop."""

    def __init__(self, simulator: Simulator, model: Model, rng: random.Random, check: Callable[[], None]) -> None:
        self.simulator, self.model = simulator, model
        self.hopeless: set[State] = set()
        """The starts from which the model could not reach the goal."""
        self.goal_in_reach = False
        self.uneventful = 0
        """The steps since the last surprise."""
        self._rng, self._check = rng, check
        self._detours = 0
        self._settled: dict[State, int] = {}

    def start(self, purpose: str, seed: int | None = None) -> Observation:
        self._check()
        now = self.simulator.reset(self._rng.getrandbits(31) if seed is None else seed, purpose)
        self.model.see_start(now)
        return now

    def _step(self, now: Observation, action: Fact) -> tuple[Step, bool]:
        self._check()
        step = self.simulator.step(now, action)
        self.goal_in_reach |= step.won
        surprised = self.model.see_step(step)
        self.uneventful = 0 if surprised else self.uneventful + 1
        return step, surprised

    def demonstrate(self, seed: int, actions: Sequence[tuple[str, Fact]]) -> None:
        """Replay the user's actions, each with the place where it was given."""
        now = self.start("demonstration", seed)
        for number, (place, action) in enumerate(actions, 1):
            if action not in now.actions:
                raise InputError(f"{place}: the action {fact_text(action)} is not on offer here")
            step, _ = self._step(now, action)
            if step.won:
                return
            if step.over or number == len(actions):
                ending = "the episode ends here without success" if step.over else "the trace ends before a success"
                raise InputError(f"{place}: {ending}; a trace shows the episode that reset(seed={seed}) starts")
            now = step.after

    def explore(self) -> bool:
        """One episode that goes wherever the model is uncertain. Says whether it found anywhere to go."""
        now = self.start("explore")
        if self._settled.get(now.state) == self.model.revisions or not now.actions:
            return False
        for curiosity in Curiosity:
            found = search(self.model, now, curiosity, self._rng)
            self.goal_in_reach |= found.may_win
            if found.plan:
                self._follow(now, found.plan, curiosity)
                return True
            if not self._needs_more(now.state, found):
                self._settled[now.state] = self.model.revisions
                return False
        self._wander(now)
        return True

    def reconsider(self) -> None:
        """A start that was hopeless in an earlier model may not be so now."""
        for start, now in self.model.starts.items():
            if start in self.hopeless:
                self._needs_more(start, search(self.model, now, None, self._rng))

    def _needs_more(self, start: State, found: Search) -> bool:
        """Whether the goal seems out of reach for want of knowledge, which stronger curiosity might bring."""
        if found.may_win or (not found.complete and self.model.knows_how_to_win(start)):
            self.goal_in_reach = True
            self.hopeless.discard(start)
            return False
        self.hopeless.add(start)
        return not self.goal_in_reach or self._detours < _DETOURS

    def _follow(self, now: Observation, plan: dict[State, Fact], curiosity: Curiosity) -> None:
        idle = 0
        while plan and self.simulator.log[-1].steps < LONGEST_EPISODE:
            idle = idle + 1 if now.state != next(iter(plan)) else 0
            if idle > len(plan) + _PATIENCE:
                self._wander(now)
                return
            self._detours += self.goal_in_reach and curiosity is not Curiosity.SITUATIONS
            step, surprised = self._step(now, plan.pop(now.state))
            now = step.after
            if step.over:
                return
            if surprised:
                curiosity = Curiosity.SITUATIONS
            if surprised or plan.get(now.state) not in now.actions:
                plan = search(self.model, now, curiosity, self._rng).plan

    def _wander(self, now: Observation) -> None:
        """The model knows no way forward, so only luck or a state that the facts do not show can lead further."""
        for _ in range(_LONGEST_WALK):
            self._detours += self.goal_in_reach
            step, surprised = self._step(now, self._rng.choice(list(now.actions)))
            if surprised or step.over:
                return
            now = step.after

    def try_policy(self, policy: Policy, now: Observation) -> tuple[Verdict, str]:
        """Follow the policy from a start, until the model is surprised. A failure comes with its cause."""
        seen = {now.state}
        for _ in range(LONGEST_EPISODE):
            action = self._choice(policy, now)
            if action not in now.actions:
                self.simulator.end("stuck")
                if action:
                    return Verdict.FAILED, f"chooses {fact_text(action)}, which is not on offer"
                held = self.model.has_won(now.state)
                return Verdict.FAILED, "meets the goal, but that is no success" if held else "is stuck: no rule fires"
            step, surprised = self._step(now, action)
            now = step.after
            if surprised:
                if not step.over:
                    self._follow(
                        now, search(self.model, now, Curiosity.SITUATIONS, self._rng).plan, Curiosity.SITUATIONS
                    )
                return Verdict.SURPRISED, ""
            if step.over:
                break
            if now.state in seen and not self.model.has_chance:
                self.simulator.end("loop")
                return Verdict.FAILED, f"loops: {fact_text(action)} returns to an earlier state"
            seen.add(now.state)
        if step.won:
            return Verdict.SOLVED, ""
        cause = "loses the episode" if step.lost else "is cut off before it succeeds"
        return Verdict.UNLUCKY if self.model.has_chance else Verdict.FAILED, cause

    def _choice(self, policy: Policy, now: Observation) -> Fact:
        facts, goal = list(map(fact_text, sorted(now.state.facts))), list(map(str, now.state.goal))
        action = policy.act({"facts": facts, "goal": goal, "actions": list(now.actions.values())})
        return () if action is None else self.simulator.read("policy", "fact", [str(action)])[0].fact
