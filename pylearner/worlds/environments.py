"""Gymnasium environments that speak in facts: a wrapper for any environment, and any domain as one."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, SupportsFloat, TypeAlias

from pylearner.domain import Domain, DomainLike, ProblemLike
from pylearner.errors import InputError, SetupError
from pylearner.problem import CheckedProblem
from pylearner.screening import screen
from pylearner.terms import Term, atom
from pylearner.worlds.states import fact_text

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise SetupError("this needs Gymnasium: pip install 'pylearner[gym]'") from error

Facts: TypeAlias = dict[str, list[str]]
"""An observation: its `facts`, `goal` and `actions`."""
Result: TypeAlias = tuple[Facts, SupportsFloat, bool, bool, dict[str, Any]]

_MOST_DRAWS = 100


class FactSpace(gymnasium.Space[Facts]):
    """Every observation of facts, a goal and actions."""

    def contains(self, x: Any) -> bool:
        return (
            isinstance(x, Mapping)
            and set(x) == {"facts", "goal", "actions"}
            and all(isinstance(texts, list) and all(isinstance(text, str) for text in texts) for texts in x.values())
        )

    def sample(self, mask: None = None, probability: None = None) -> Facts:
        return {"facts": [], "goal": [], "actions": []}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FactSpace)


class ActionSpace(gymnasium.Space[str]):
    """Actions as text. `sample` draws one of those that were last on offer."""

    def __init__(self, offered: Sequence[str]) -> None:
        super().__init__()
        self.offered = offered

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: None = None, probability: None = None) -> str:
        return self.offered[int(self.np_random.integers(len(self.offered)))]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ActionSpace)


class FactWrapper(gymnasium.Wrapper[Facts, str, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Makes a simulator of a Gymnasium environment.

    `facts` turns the environment's observation into Prolog facts as text. `actions` names its actions: in order for
    a discrete space, or as a dict from each name to the environment's action. `goal` is a list of facts, or a function
    from the observation to one. `success` says from the observation whether a step has won, where the environment
    neither sets `info["is_success"]` nor ends a won episode with a positive reward.
    """

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        facts: Callable[[Any], Iterable[str]],
        actions: Sequence[str] | Mapping[str, Any],
        *,
        goal: Sequence[str] | Callable[[Any], Iterable[str]] = (),
        success: Callable[[Any], bool] | None = None,
    ) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, _disable_deepcopy=True, facts=facts, actions=actions, goal=goal, success=success
        )
        gymnasium.Wrapper.__init__(self, env)
        self._facts, self._goal, self._success = facts, goal, success
        self._actions = dict(actions) if isinstance(actions, Mapping) else _numbered(env.action_space, actions)
        self.observation_space = FactSpace()
        self.action_space = ActionSpace(list(self._actions))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Facts, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        return self.observation(observation), info

    def step(self, action: object) -> Result:
        # A policy prints move(a, b) where the names may have move(a,b).
        names = [name for name in self._actions if name.replace(" ", "") == str(action).replace(" ", "")]
        if not names:
            raise InputError(f"{action} is not one of the actions {', '.join(self._actions)}")
        chosen = self._actions[str(action) if str(action) in names else names[0]]
        observation, reward, terminated, truncated, info = self.env.step(chosen)
        if self._success:
            info = {**info, "is_success": bool(self._success(observation))}
        return self.observation(observation), reward, terminated, truncated, info

    def observation(self, observation: Any) -> Facts:
        """The environment's own observation, as facts."""
        goal = self._goal(observation) if callable(self._goal) else self._goal
        facts = self._facts(observation)
        if isinstance(facts, str) or isinstance(goal, str):
            raise InputError("the facts and the goal are each a list of texts, not one text")
        return {"facts": list(facts), "goal": list(goal), "actions": list(self._actions)}


def _numbered(space: gymnasium.Space[Any], names: Sequence[str]) -> dict[str, Any]:
    if not isinstance(space, gymnasium.spaces.Discrete) or not len(names) == len(set(names)) == space.n:
        raise InputError(
            f"{len(set(names))} different names do not fit the action space {space}; "
            "name every action, or give a dict from names to the actions that may be used"
        )
    return {name: int(space.start) + number for number, name in enumerate(names)}


class DomainEnv(gymnasium.Env[Facts, str]):
    """A domain as a Gymnasium environment, which offers the legal actions and gives minus each one's cost as reward.

    An episode starts from one of `problems`, or from a problem that the domain generates for `goal` at a `size`, or at
    one of several sizes. It terminates where the goal holds, a constraint breaks or no action is legal. `show` lists
    background predicates, such as `"above/2"`, whose true instances join the facts. An illegal action does nothing.
    """

    action_space: ActionSpace

    def __init__(
        self,
        domain: DomainLike,
        problems: Iterable[ProblemLike] = (),
        *,
        goal: str | None = None,
        size: int | Sequence[int] = 5,
        show: Iterable[str] = (),
        max_steps: int = 1000,
    ) -> None:
        self._domain = Domain.load(domain)
        self._problems = [self._domain.problem(problem) for problem in problems]
        self._goal = goal
        self._sizes = [size] if isinstance(size, int) else list(size)
        self._shown = [_indicator(text) for text in show]
        self._max_steps = max_steps
        self.observation_space = FactSpace()
        self.action_space = ActionSpace([])
        self._start(random.Random(0))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Facts, dict[str, Any]]:
        super().reset(seed=seed)
        return self._start(random.Random(self._draw())), {}

    def step(self, action: object) -> Result:
        answer = self._domain.call(
            "modelling", "take_step", self._problem.term, self._term(str(action)), self._draw(), self._shown
        )
        self._steps += 1
        won = answer["won"] and not answer["broken"]
        terminated = won or answer["broken"] or not answer["actions"]
        truncated = self._steps >= self._max_steps
        return self._observed(answer), -float(answer["cost"]), terminated, truncated, {"is_success": won}

    def _draw(self) -> int:
        return int(self.np_random.integers(1 << 31))

    def _start(self, rng: random.Random) -> Facts:
        for _ in range(_MOST_DRAWS):
            self._problem = (
                rng.choice(self._problems)
                if self._problems
                else self._domain.generate(self._goal, rng.choice(self._sizes), rng.getrandbits(31))
            )
            answer = self._domain.call("modelling", "observe", self._problem.term, self._shown)
            if answer["actions"] and not answer["won"]:
                self._steps = 0
                return self._observed(answer)
        raise InputError(f"{self._problem.name}: in every start tried, the goal holds already or no action is legal")

    def _observed(self, answer: dict[str, Any]) -> Facts:
        self._problem = CheckedProblem(answer["facts"], self._problem.goal, self._problem.name)
        self.action_space.offered = list(answer["actions"]) or self.action_space.offered
        facts = answer["facts"] + answer["shown"]
        return {"facts": facts, "goal": list(self._problem.goal), "actions": answer["actions"]}

    def _term(self, action: str) -> Term:
        if self._domain.pddl and action.startswith("("):  # As a policy prints it.
            action = fact_text([atom(word) for word in action.strip("()").split()] or [""])
        screen(action, "action")
        [answer] = self._domain.call("modelling", "read_terms", Term("fact"), [action])
        if answer is None:
            raise InputError(f"{action[:100]!r} is not an action: it is not one ground Prolog term")
        return Term(fact_text(answer[1:]))


def _indicator(text: str) -> tuple[Term, int]:
    name, _, arity = text.rpartition("/")
    if not name or not arity.isdecimal():
        raise InputError(f"a predicate to show is written as name/arity, such as above/2, not {text}")
    return atom(name), int(arity)
