"""Learning from a simulator: explore, learn a policy on the model, try it, and go round again on a surprise."""

from __future__ import annotations

import os
import random
import time
from collections.abc import Callable
from dataclasses import Field, replace
from typing import Any, ClassVar, Protocol, TypeGuard

from pylearner import engine
from pylearner.domain import Domain, PlanLike
from pylearner.errors import InputError, UnsolvedError
from pylearner.files import read_text
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem, Problem
from pylearner.runs import Event, LearningInterrupted, Run
from pylearner.screening import screen
from pylearner.worlds.episodes import Player, Verdict
from pylearner.worlds.memory import hidden_state
from pylearner.worlds.model.model import Model
from pylearner.worlds.model.writing import Writer
from pylearner.worlds.simulator import Environment, Simulator, SimulatorError
from pylearner.worlds.states import Fact, State, fact_text, predicate_of

_QUIET_STARTS = 8
"""Exploration ends when this many starts in a row lead to nothing uncertain."""
_UNEVENTFUL = 2500
"""It also ends after this many steps with no surprise, since with chance some places take very long to reach."""
_TRAINING_STARTS = 30
_TRIALS = 5
_TRIALS_WITH_CHANCE = 12
_MOST_ROUNDS = 12
_SHARE_TO_EXPLORE = 0.5
"""Of the time, so that some is left to learn a policy and try it."""
_SHARE_TO_LEARN = 0.85
"""Of the time that is left, so that even a policy that has not settled is tried."""


class Budgets(Protocol):
    """The settings that bound learning from a simulator."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def max_steps(self) -> int: ...

    @property
    def max_episodes(self) -> int: ...

    @property
    def max_seconds(self) -> float: ...


class _BudgetSpentError(Exception):
    """Its argument is the setting that ran out."""


def is_simulator(world: object) -> TypeGuard[Environment | str]:
    """Whether this is an environment, or names one as `gym:Taxi-v4` does."""
    return world.startswith("gym:") if isinstance(world, str) else hasattr(world, "reset") and hasattr(world, "step")


def learn_from_simulator(
    environment: Environment | str,
    learn_policy: Callable[..., Run],
    *,
    settings: Budgets,
    seed: int = 0,
    trace: PlanLike | None = None,
    start_from: PolicyLike | None = None,
    progress: Callable[[str], None] | None = None,
) -> Run:
    """Learn a model by `reset` and `step` alone, and have `learn_policy`, which is `learn`, learn a policy on it."""
    if seed < 0:
        raise InputError(f"a simulator's seed cannot be negative, as {seed} is")
    if isinstance(environment, str):
        from pylearner.worlds.adapters import make_simulator

        name, environment = environment, make_simulator(environment)
    else:
        name = getattr(getattr(environment, "spec", None), "id", None) or type(environment).__name__
    learner = _Learner(Simulator(environment, name), learn_policy, settings, seed, start_from, progress)
    try:
        return learner.learn(trace)
    except SimulatorError as error:
        error.run = learner.salvaged(str(error))
        raise
    except KeyboardInterrupt:
        if run := learner.record("interrupted"):
            raise LearningInterrupted(run) from None
        raise


class _Learner:
    def __init__(
        self,
        simulator: Simulator,
        learn_policy: Callable[..., Run],
        settings: Budgets,
        seed: int,
        start_from: PolicyLike | None,
        progress: Callable[[str], None] | None,
    ) -> None:
        self._simulator, self._learn_policy, self._settings = simulator, learn_policy, settings
        self._seed, self._start_from, self._progress = seed, start_from, progress
        self._began = time.process_time()
        self._model = Model()
        self._player = Player(simulator, self._model, random.Random(seed), self._check_budgets)
        self._runs: list[Run] = []
        """Each time that a policy was learned, on the model as it then was."""
        self._events: dict[str, Event] = {}
        self._budget: str | None = None
        self._trained: list[State] = []
        self._failed: list[State] = []

    def learn(self, trace: PlanLike | None) -> Run:
        try:
            if trace is not None:
                self._player.demonstrate(self._seed, self._read_trace(trace))
            failure = self._settle()
        except _BudgetSpentError as spent:
            [self._budget] = spent.args
            if not self._runs:
                self._learn()
            failure = hidden_state(self._model.steps) or self._no_success()
        stopped = "budget" if self._budget else "gave up" if failure else None
        if run := self.record(stopped, failure and f"{self._simulator.name}: {failure}"):
            return replace(run, budget=self._budget or run.budget)
        raise UnsolvedError(f"{self._simulator.name}: no action changed any fact in {self._simulator.steps:,} steps")

    def _settle(self) -> str | None:
        """Go round until the policy passes its trials, or say why it does not."""
        failure: str | None = None
        for _ in range(_MOST_ROUNDS):
            hidden = self._explore()
            policy = self._learn()
            if hidden or policy is None:
                return hidden or self._no_success()
            again, failure = self._try(policy)
            if not again:
                return hidden_state(self._model.steps) or failure
        return failure or f"the simulator still surprises the model after {_MOST_ROUNDS} policies"

    def _explore(self) -> str | None:
        """Explore until new starts show nothing new, or it is plain that the facts leave something out."""
        quiet = tested = 0
        while quiet < _QUIET_STARTS and not (self._player.goal_in_reach and self._player.uneventful > _UNEVENTFUL):
            if self._seconds > _SHARE_TO_EXPLORE * self._settings.max_seconds:
                self._budget = "max_seconds"
                break
            quiet = 0 if self._player.explore() else quiet + 1
            if self._model.has_chance and self._simulator.steps > 1.3 * tested:
                tested = self._simulator.steps
                if hidden := hidden_state(self._model.steps):
                    return hidden
        # More starts to learn from cost no steps.
        repeats = 0
        while len(self._model.starts) < _TRAINING_STARTS and repeats < _QUIET_STARTS:
            known = len(self._model.starts)
            self._player.start("explore")
            repeats = repeats + 1 if len(self._model.starts) == known else 0
        return None

    def _learn(self) -> Policy | None:
        """A policy for the model as it is now, unless the model has no way to win."""
        self._model.refit()
        self._player.reconsider()
        starts = [s for s in self._model.starts if s not in self._player.hopeless and not self._model.has_won(s)]
        domain = self._domain()
        if domain is None or not starts or not self._player.goal_in_reach:
            return None
        self._trained = list(dict.fromkeys([*self._failed, *starts[:_TRAINING_STARTS]]))
        problems = tuple(self._problem(domain, start) for start in self._trained)
        self._say(f"Model learned in {self._simulator.steps:,} steps; learning a policy on it")
        try:
            run = self._learn_policy(
                domain,
                problems,
                seed=self._seed,
                start_from=self._start_from,
                settings=replace(
                    self._settings, max_seconds=max(1.0, _SHARE_TO_LEARN * (self._settings.max_seconds - self._seconds))
                ),
                progress=self._progress,
            )
        except LearningInterrupted as interruption:
            self._keep(replace(interruption.run, starts=problems))
            raise
        self._keep(replace(run, starts=problems))
        return run.policy

    def _keep(self, run: Run) -> None:
        # The policy's rules all came after the simulator's latest episode.
        now = len(self._simulator.log)
        history = tuple(replace(event, episode=now) for event in run.history)
        self._runs.append(replace(run, history=history, repairs=tuple(replace(r, episode=now) for r in run.repairs)))

    def _try(self, policy: Policy) -> tuple[bool, str | None]:
        """Whether the trials have shown anything to learn from, and what went wrong in them."""
        prices = len(Writer(self._model).costs())
        verdicts: dict[State, Verdict] = {}
        cause = None
        for _ in range(_TRIALS_WITH_CHANCE if self._model.has_chance else _TRIALS):
            start = self._player.start("check")
            if start.state in self._player.hopeless or (start.state in verdicts and not self._model.has_chance):
                continue
            verdict, how = self._player.try_policy(policy, start)
            if verdicts.get(start.state) is not Verdict.SOLVED:
                verdicts[start.state] = verdict
            if verdict is Verdict.SURPRISED:
                return True, None
            record = self._simulator.log[-1]
            cause = f"in episode {record.episode} ({record.problem}), after {record.steps} steps, the policy {how}"
            if verdict is Verdict.FAILED:
                self._failed.append(start.state)
                return start.state not in self._trained and not self._runs[-1].failures, cause
        if verdicts and Verdict.SOLVED not in verdicts.values():
            return False, f"no trial succeeded: {cause}"
        return not self._model.has_chance and len(Writer(self._model).costs()) != prices, None

    def _no_success(self) -> str | None:
        if any(step.won for step in self._model.steps):
            return None if self._runs else "the model has no way to reach the goal from any start"
        ended = any(step.over for step in self._model.steps)
        return (
            f"no episode {'succeeded' if ended else 'ever ended'} in {self._simulator.steps:,} steps. A success sets "
            'info["is_success"], or terminates with a positive reward; if the goal is far away, give a trace'
        )

    def salvaged(self, failure: str) -> Run | None:
        """The run so far, after the simulator has broken down."""
        if not self._runs and self._model.steps:
            self._learn()
        return self.record("gave up", failure)

    def record(self, stopped: str | None, failure: str | None = None) -> Run | None:
        """The latest policy, or an empty one, with the simulator's counts. None where no action has done anything."""
        if self._runs:
            run = self._runs[-1]
        elif domain := self._domain():
            example = self._problem(domain, next(iter(self._model.starts)))
            run = Run(Policy(domain, ""), self._seed, None, 0, 0, "gave up", (), (), (), (), example)
        else:
            return None
        kept = run.policy.domain.text
        events = [replace(e, fate="kept" if e.text in kept else "revised") for e in self._events.values()]
        return replace(
            run,
            seconds=round(self._seconds, 3),
            expanded=sum(earlier.expanded for earlier in self._runs),
            successors=self._model.successors + sum(earlier.successors + earlier.steps for earlier in self._runs),
            stopped=stopped or run.stopped,
            failures=(failure, *run.failures) if failure else run.failures,
            log=tuple(self._simulator.log),
            history=(*events, *run.history),
            simulator=self._simulator.name,
        )

    def _domain(self) -> Domain | None:
        writer = Writer(self._model)
        actions = writer.actions()
        for stage, clauses in (("cover", actions), ("pregoal", writer.wins())):
            for clause in clauses:
                self._events.setdefault(clause, Event(len(self._simulator.log), stage, clause))
        return (
            replace(Domain.from_text(writer.text(), "model.pl"), name=self._simulator.name.removeprefix("gym:"))
            if actions
            else None
        )

    def _problem(self, domain: Domain, start: State) -> CheckedProblem:
        facts = [fact_text(fact) for fact in sorted(start.facts) if predicate_of(fact) not in self._model.derived]
        goal = list(map(str, start.goal)) or [Writer(self._model).won]
        return domain.problem(Problem(facts, goal, f"start-{list(self._model.starts).index(start) + 1}"))

    def _read_trace(self, trace: PlanLike) -> list[tuple[str, Fact]]:
        if isinstance(trace, str | os.PathLike):
            name, text = str(trace), read_text(trace)
        else:
            name, text = "trace", "".join(f"{str(action).removesuffix('.')}.\n" for action in trace)
        screen(text, name)
        steps = engine.call("world", "parse_plan", text, name)
        return [(f"{name}:{line}", self._simulator.read(name, "fact", [action])[0].fact) for line, action in steps]

    @property
    def _seconds(self) -> float:
        return time.process_time() - self._began

    def _check_budgets(self) -> None:
        for name, spent in (
            ("max_steps", self._simulator.steps >= self._settings.max_steps),
            ("max_episodes", len(self._simulator.log) >= self._settings.max_episodes),
            ("max_seconds", self._seconds >= self._settings.max_seconds),
        ):
            if spent:
                raise _BudgetSpentError(name)

    def _say(self, message: str) -> None:
        if self._progress:
            self._progress(message)
