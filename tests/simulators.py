"""Small simulators for tests, and a way to learn a model without waiting for a policy."""

from dataclasses import dataclass

import gymnasium

import pylearner
from pylearner.worlds import learn_from_simulator

TAXI_POLICY = """
achieve(passenger(C), dropoff) :- aboard, at(C).
achieve(passenger(C), Action) :- aboard, achieve(at(C), Action).
achieve(passenger(_), pickup).
achieve(passenger(_), Action) :- \\+ aboard, passenger(C), achieve(at(C), Action).
achieve(at(To), move(D)) :- at(From), toward(road, From, To, Next), next(From, D, Next).
road(From, To) :- next(From, _, To).
"""


@dataclass(frozen=True)
class Budgets:
    max_steps: int = 20_000
    max_episodes: int = 30_000
    max_seconds: float = 100.0


def with_policy(env, text="", *, seed=0, trace=None, **budgets):
    """A run in which `text` stands in for the policy that would be learned on the model."""

    def given(domain, problems, **_):
        policy = pylearner.Policy.from_text(domain, text)
        failures = () if text else ("no rule fires",)
        return pylearner.Run(policy, seed, None, 0, 0, "settled", failures, (), (), (), problems[0])

    return learn_from_simulator(env, given, settings=Budgets(**budgets), seed=seed, trace=trace)


def model_of(env, **options):
    return with_policy(env, **options).policy.domain


class Counted:
    """Has only `reset` and `step`. `spoil` may change what a step returns."""

    def __init__(self, env, spoil=lambda number, result: result):
        self.resets = self.steps = 0
        self._reset, self._step, self._spoil = env.reset, env.step, spoil

    def reset(self, *, seed=None):
        self.resets += 1
        return self._reset(seed=seed)

    def step(self, action):
        self.steps += 1
        return self._spoil(self.steps, self._step(action))


class Corridor(gymnasium.Env):
    """Cells in a row, walked by `back` and `ahead`. The last one wins."""

    def __init__(self, length=4, *, extra=(), name="cell"):
        self.cells = [f"'{name} {number}'" for number in range(length)]
        self.extra = list(extra)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place = 0
        return self.observed(), {}

    def step(self, action):
        self.move(1 if action == "ahead" else -1)
        won = self.place == len(self.cells) - 1
        return self.observed(), float(won), won, False, {}

    def move(self, by):
        self.place = max(0, self.place + by)

    def observed(self):
        links = [f"after({first}, {second})" for first, second in zip(self.cells, self.cells[1:], strict=False)]
        facts = [f"at({self.cells[self.place]})", f"exit({self.cells[-1]})", *links, *self.extra]
        return {"facts": facts, "goal": [], "actions": ["back", "ahead"]}
