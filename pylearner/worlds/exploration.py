"""Planning, in the model so far, the way to the nearest step whose result is uncertain."""

from __future__ import annotations

import heapq
import math
import random
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from pylearner.worlds.model.model import Model
from pylearner.worlds.simulator import Observation
from pylearner.worlds.states import Fact, State

_Parent = tuple[State, Fact] | None

_PRICE_OF_LOSING = 6
"""In steps."""
_MOST_STATES = 1500
_MOST_VIEWS = 2500
_MOST_CHOICES = 20_000


class Curiosity(Enum):
    """What counts as uncertain. Each kind is tried only where those before it have left the goal out of reach."""

    SITUATIONS = auto()
    """The action's situation is new or little tried, or one pattern near it is."""
    PAIRS = auto()
    """Two patterns near it have not held together."""
    STATES = auto()
    """It has not been tried in this very state."""


@dataclass
class Search:
    plan: dict[State, Fact]
    """What to do in each state on the way, from the last to the first. Empty where nothing uncertain was found."""
    may_win: bool
    """The search met a state that wins."""
    complete: bool
    """It saw every state that the model can reach."""


def search(model: Model, now: Observation, curiosity: Curiosity | None, rng: random.Random) -> Search:
    """Dijkstra's search, in which unlikely or risky steps are long, and states that look like earlier ones wait.

    With no curiosity it looks only for a win.
    """
    order = count(1)
    parents: dict[State, _Parent] = {}
    looks: set[object] = set()
    queue: list[tuple[bool, float, int, State, _Parent]] = [(False, 0, 0, now.state, None)]
    may_win, most_views, choices = False, model.viewer.made + _MOST_VIEWS, 0
    while queue and len(parents) < _MOST_STATES and model.viewer.made < most_views and choices < _MOST_CHOICES:
        if may_win and not curiosity:
            break
        waited, distance, _, state, parent = heapq.heappop(queue)
        if state in parents:
            continue
        if curiosity and parent and model.has_uncertain_ending(state):
            return Search(_plan(parents, parent), may_win, complete=False)
        if parent and (model.has_won(state) or model.has_lost(state)):
            may_win |= model.has_won(state)
            continue
        actions = list(model.offered(state, now.actions) if parent else now.actions)
        look = _look(model, state, actions)
        if look in looks and not waited:
            heapq.heappush(queue, (True, distance, next(order), state, parent))
            continue
        looks.add(look)
        parents[state] = parent
        choices += len(actions)
        if curiosity and (targets := [action for action in actions if _is_uncertain(model, state, action, curiosity)]):
            return Search(_plan(parents, (state, rng.choice(targets))), may_win, complete=False)
        for action in actions:
            outcomes = model.outcomes(state, action)
            risk = sum(probability for after, probability in outcomes if model.has_lost(after))
            for after, probability in outcomes:
                if after not in parents:
                    further = distance + 1 - math.log(probability) + _PRICE_OF_LOSING * risk
                    heapq.heappush(queue, (False, further, next(order), after, (state, action)))
    return Search({}, may_win, complete=not queue)


def _plan(parents: dict[State, _Parent], last: _Parent) -> dict[State, Fact]:
    plan = {}
    while last:
        plan[last[0]], last = last[1], parents[last[0]]
    return plan


def _look(model: Model, state: State, actions: list[Fact]) -> object:
    """Where the pointers are, and how the state looks from each action."""
    views = [model.action(action).view(state, action[1:]) for action in actions]
    pointed = [
        name for view in views[:1] for role, name in view.objects.items() if role.source and not role.source.links
    ]
    return tuple(pointed), frozenset(view.mask for view in views)


def _is_uncertain(model: Model, state: State, action: Fact, curiosity: Curiosity) -> bool:
    known = model.action(action)
    if curiosity is Curiosity.STATES:
        return not known.was_tried(state, action[1:])
    return known.novelty.is_new(known.view(state, action[1:]).mask, all_pairs=curiosity is Curiosity.PAIRS)
