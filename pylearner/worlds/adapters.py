"""Facts for Taxi, FrozenLake, CliffWalking and MiniGrid. They say what is where, and nothing of what to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pylearner.errors import InputError, SetupError
from pylearner.worlds.environments import FactWrapper

if TYPE_CHECKING:
    from gymnasium import Env

_DIRECTIONS = {"east": (0, 1), "south": (1, 0), "west": (0, -1), "north": (-1, 0)}


def make_simulator(name: str, **options: Any) -> FactWrapper:
    """The Gymnasium environment of this name, with its bundled adapter. `options` go to `gymnasium.make`."""
    import gymnasium  # By now a missing Gymnasium has been reported, with how to get it.

    name = name.removeprefix("gym:")
    adapters = [adapter for family, adapter in _ADAPTERS.items() if name.startswith(family)]
    if not adapters:
        raise InputError(
            f"gym:{name}: there is no bundled adapter for this environment, only for {', '.join(_ADAPTERS)}; "
            "in Python, pylearner.FactWrapper adapts any other"
        )
    if adapters[0] is _minigrid:
        try:
            import_module("minigrid")  # It registers its levels.
        except ModuleNotFoundError as error:
            raise SetupError("this needs MiniGrid: pip install 'pylearner[gym]'") from error
    try:
        return adapters[0](gymnasium.make(name, **options))
    except gymnasium.error.Error as error:
        raise InputError(f"gym:{name}: {error}") from None


def _cell(row: int, column: int) -> str:
    return f"c{row}_{column}"


def _neighbours(rows: int, columns: int) -> Iterator[tuple[int, int, str, str]]:
    """Each cell's row and column, a direction that stays on the grid, and the fact that links the two cells."""
    for row in range(rows):
        for column in range(columns):
            for direction, (down, right) in _DIRECTIONS.items():
                if 0 <= row + down < rows and 0 <= column + right < columns:
                    there = _cell(row + down, column + right)
                    yield row, column, direction, f"next({_cell(row, column)}, {direction}, {there})"


@cache
def _grid(rows: int, columns: int) -> tuple[str, ...]:
    return tuple(link for *_, link in _neighbours(rows, columns))


def _moves(*directions: str) -> list[str]:
    return [f"move({direction})" for direction in directions]


def _taxi(env: Env[Any, Any]) -> FactWrapper:
    world: Any = env.unwrapped
    fixed = [f"stand({_cell(*place)})" for place in world.locs]
    for row, column, direction, link in _neighbours(world.max_row + 1, world.max_col + 1):
        if world.desc[1 + row, 1 + 2 * column + _DIRECTIONS[direction][1]] != b"|":
            fixed.append(link)

    def facts(observation: int) -> list[str]:
        row, column, passenger, _ = world.decode(observation)
        where = "aboard" if passenger == len(world.locs) else f"passenger({_cell(*world.locs[passenger])})"
        return [f"at({_cell(row, column)})", where, *fixed]

    def goal(observation: int) -> list[str]:
        *_, destination = world.decode(observation)
        return [f"passenger({_cell(*world.locs[destination])})"]

    return FactWrapper(env, facts, [*_moves("south", "north", "east", "west"), "pickup", "dropoff"], goal=goal)


def _walk(env: Env[Any, Any], rows: list[str], kinds: dict[str, str], moves: list[str]) -> FactWrapper:
    """A walk to the cell marked G on a map of letters, of which `kinds` become facts."""
    cells = [(_cell(row, column), letter) for row, line in enumerate(rows) for column, letter in enumerate(line)]
    fixed = [f"{kinds[letter]}({cell})" for cell, letter in cells if letter in kinds]
    fixed += _grid(len(rows), len(rows[0]))
    exits = [f"at({cell})" for cell, letter in cells if letter == "G"]
    return FactWrapper(
        env,
        lambda place: [f"at({cells[place][0]})", *fixed],
        moves,
        goal=exits if len(exits) == 1 else (),
        success=lambda place: cells[place][1] == "G",
    )


def _frozen_lake(env: Env[Any, Any]) -> FactWrapper:
    world: Any = env.unwrapped
    rows = [line.tobytes().decode() for line in world.desc]
    return _walk(env, rows, {"H": "hole", "G": "exit"}, _moves("west", "south", "east", "north"))


def _cliff_walking(env: Env[Any, Any]) -> FactWrapper:
    world: Any = env.unwrapped
    height, width = world.shape
    rows = ["." * width] * (height - 1) + ["S" + "C" * (width - 2) + "G"]
    return _walk(env, rows, {"S": "start", "C": "cliff", "G": "exit"}, _moves("north", "east", "south", "west"))


def _minigrid(env: Env[Any, Any]) -> FactWrapper:
    world: Any = env.unwrapped
    directions = list(_DIRECTIONS)
    turns = [f"clockwise({directions[number - 1]}, {direction})" for number, direction in enumerate(directions)]
    names: dict[Any, str] = {}
    counts: Counter[str] = Counter()

    def described(thing: Any) -> Iterator[str]:
        if thing not in names:
            counts[thing.type] += 1
            names[thing] = f"{thing.type}{counts[thing.type]}"
        yield f"{thing.type}({names[thing]})"
        yield f"colour({names[thing]}, {thing.color})"
        if thing.type == "door":
            yield f"{'open' if thing.is_open else 'locked' if thing.is_locked else 'closed'}({names[thing]})"

    def facts(_: Any) -> Iterator[str]:
        if world.step_count == 0:
            names.clear()
            counts.clear()
        yield f"at({_cell(world.agent_pos[1], world.agent_pos[0])})"
        yield f"facing({directions[world.agent_dir]})"
        if world.carrying:
            yield from described(world.carrying)
            yield f"carrying({names[world.carrying]})"
        for number, thing in enumerate(world.grid.grid):
            cell = _cell(*divmod(number, world.width))
            if thing and thing.type in ("wall", "lava", "floor", "goal"):
                yield f"{'exit' if thing.type == 'goal' else thing.type}({cell})"
            elif thing:
                yield from described(thing)
                yield f"lies({names[thing]}, {cell})"
        yield from turns
        yield from _grid(world.height, world.width)

    return FactWrapper(env, facts, [action.name for action in world.actions])


_ADAPTERS: dict[str, Callable[[Env[Any, Any]], FactWrapper]] = {
    "Taxi": _taxi,
    "FrozenLake": _frozen_lake,
    "CliffWalking": _cliff_walking,
    "MiniGrid": _minigrid,
}
