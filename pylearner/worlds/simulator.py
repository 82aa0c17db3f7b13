"""The learner's only way to a simulator: `reset` and `step`, checked and counted."""

from __future__ import annotations

import math
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from pylearner import engine
from pylearner.errors import InputError
from pylearner.runs import EpisodeRecord, Run
from pylearner.screening import screen
from pylearner.terms import Term
from pylearner.worlds.states import Change, Fact, Goal, State, fact_text

_KEYS = ("facts", "goal", "actions")


class Environment(Protocol):
    """The part of a Gymnasium environment that the learner uses."""

    def reset(self, *, seed: int | None = None) -> Any: ...

    def step(self, action: Any, /) -> Any: ...


class SimulatorError(InputError):
    """A simulator raised an exception, or broke the protocol. `run` holds the best policy so far, if there is one."""

    run: Run | None = None


@dataclass(frozen=True)
class Observation:
    state: State
    actions: Mapping[Fact, str]
    """Each action on offer, with the simulator's own spelling of it."""


@dataclass(frozen=True)
class Step:
    before: Observation
    action: Fact
    change: Change
    after: Observation
    reward: float
    won: bool
    lost: bool
    """The episode terminated without success. Running out of time is not losing."""
    over: bool


class Simulator:
    """An environment, with a record of every episode and step."""

    def __init__(self, environment: Environment, name: str) -> None:
        self.name = name
        self.log: list[EpisodeRecord] = []
        self.steps = 0
        self._environment = environment
        self._read: dict[str, dict[str, Goal]] = {"fact": {}, "goal": {}}

    def reset(self, seed: int, purpose: str) -> Observation:
        self.log.append(EpisodeRecord(len(self.log) + 1, purpose, "", f"seed-{seed}", 0, "cut_off"))
        place = f"{self.name}: reset(seed={seed})"
        raw, _ = self._call(place, lambda: self._environment.reset(seed=seed), "observation, info")
        facts, goal, actions = self._parts(place, raw)
        self.log[-1] = replace(self.log[-1], goal=", ".join(sorted({f"{f[0]}/{len(f) - 1}" for _, f in goal})))
        return Observation(State.of(facts, goal), actions)

    def step(self, before: Observation, action: Fact) -> Step:
        self.steps += 1
        record = self.log[-1] = replace(self.log[-1], steps=self.log[-1].steps + 1)
        place = f"{self.name}: episode {record.episode}, step {record.steps}, {fact_text(action)}"
        raw, reward, terminated, truncated, info = self._call(
            place,
            lambda: self._environment.step(before.actions[action]),
            "observation, reward, terminated, truncated, info",
        )
        reward = _number(place, reward)
        facts, goal, actions = self._parts(place, raw)
        old = before.state.facts
        change = Change(facts - old, old - facts)
        after = Observation(replace(before.state.after(change), goal=goal), actions)
        won = bool(info.get("is_success", terminated and reward > 0))
        lost = bool(terminated) and not won
        if won or lost:
            self.end("solved" if won else "stuck")
        return Step(before, action, change, after, reward, won, lost, won or lost or bool(truncated) or not actions)

    def end(self, outcome: str) -> None:
        """Record how the current episode ended."""
        self.log[-1] = replace(self.log[-1], outcome=outcome)

    def read(self, place: str, kind: str, texts: Sequence[str]) -> list[Goal]:
        """Texts as terms. Prolog reads each once, as data."""
        known = self._read[kind]
        new = [str(text) for text in dict.fromkeys(texts) if text not in known]  # A Term would go unquoted.
        if new:
            for text in new:
                screen(text, place)
            for text, answer in zip(new, engine.call("modelling", "read_terms", Term(kind), new), strict=True):
                if answer is None:
                    raise SimulatorError(
                        f"{place}: {text[:100]!r} is not one ground Prolog term such as at(c1); "
                        "a name that starts with a capital or holds a space needs single quotes"
                    )
                known[text] = Goal(answer[0], tuple(answer[1:]))
        return [known[text] for text in texts]

    def _call(self, place: str, call: Callable[[], Any], shape: str) -> Sequence[Any]:
        try:
            answer = call()
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise SimulatorError(
                f"{place}: the environment raised {type(error).__name__}: {error} ({frame.filename}:{frame.lineno})"
            ) from error
        if not (
            isinstance(answer, tuple | list) and len(answer) == len(shape.split()) and isinstance(answer[-1], Mapping)
        ):
            raise SimulatorError(f"{place}: the environment must return ({shape}), not {reprlib.repr(answer)}")
        return answer

    def _parts(self, place: str, raw: Any) -> tuple[frozenset[Fact], tuple[Goal, ...], dict[Fact, str]]:
        if not isinstance(raw, Mapping):
            raise SimulatorError(
                f"{place}: the observation must be a dict of facts, goal and actions, not {reprlib.repr(raw)}; "
                "pylearner.FactWrapper makes one"
            )
        for key in _KEYS:
            if key not in raw:
                raise SimulatorError(f"{place}: the observation has no key {key!r}; it needs facts, goal and actions")
            if not isinstance(raw[key], list | tuple | set | frozenset):
                raise SimulatorError(f"{place}: {key!r} must be a list of texts, not {reprlib.repr(raw[key])}")
            for text in raw[key]:
                if not isinstance(text, str):
                    raise SimulatorError(f"{place}: {key!r} holds {reprlib.repr(text)}, which is not Prolog text")
        facts, goal, actions = (list(raw[key]) for key in _KEYS)
        offered = zip((fact for _, fact in self.read(place, "fact", actions)), actions, strict=True)
        return (
            frozenset(fact for _, fact in self.read(place, "fact", facts)),
            tuple(sorted(self.read(place, "goal", goal))),
            dict(sorted(offered)),
        )


def _number(place: str, reward: Any) -> float:
    if not hasattr(reward, "__float__") or getattr(reward, "ndim", 0) > 0 or not math.isfinite(reward):
        raise SimulatorError(f"{place}: the reward must be a finite number, not {reprlib.repr(reward)}")
    return float(reward)
