"""Learn from simulators with no model, count the steps, and judge each policy in the real environment."""

from __future__ import annotations

import argparse
import multiprocessing
import statistics
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import pylearner
from benchmarks.results import Results, Row, positive, run_benchmark, say_row
from pylearner import DomainEnv, FactWrapper, Policy, Problem, make_simulator
from pylearner.cli import DONE, FAILED

Judge = Callable[[Policy], tuple[bool, str]]
"""Whether a policy meets the aim, and how it did."""

_LEVELS = 20
_BLOCKS = (5, 10, 20, 50, 200)


@dataclass(frozen=True)
class World:
    make: Callable[[], Any]
    demonstrated: bool
    most_steps: int
    judge: Judge


def demonstration(env: Any, seed: int) -> list[str]:
    """A shortest winning episode, by a breadth-first search that replays each path from the start."""
    start, _ = env.reset(seed=seed)
    queue: deque[list[str]] = deque([action] for action in start["actions"])
    seen = {frozenset(start["facts"])}
    while True:
        path = queue.popleft()
        env.reset(seed=seed)
        *_, (observation, reward, terminated, _, info) = map(env.step, path)
        if info.get("is_success", terminated and reward > 0):
            return path
        if not terminated and frozenset(observation["facts"]) not in seen:
            seen.add(frozenset(observation["facts"]))
            queue.extend([*path, action] for action in observation["actions"])


def returns(env: FactWrapper, policy: Policy) -> tuple[float, float]:
    """The policy's expected return and the best possible, exactly, from the environment's own table and time limit."""
    world: Any = env.unwrapped
    names = env.observation(0)["actions"]
    chosen = {state: str(policy.act(env.observation(state))) for state in world.P}
    got = best = dict.fromkeys(world.P, 0.0)

    def value(values: dict[int, float], state: int, action: int) -> float:
        return float(sum(p * (reward + (not over) * values[to]) for p, to, reward, over in world.P[state][action]))

    for _ in range((env.spec and env.spec.max_episode_steps) or 200):
        best = {state: max(value(best, state, action) for action in world.P[state]) for state in world.P}
        # Where no rule fires, the agent does the worst that it could.
        got = {
            state: min(value(got, state, n) for n, name in enumerate(names) if chosen[state] in (name, "None"))
            for state in world.P
        }
    starts = list(enumerate(world.initial_state_distrib))
    return sum(p * got[state] for state, p in starts), sum(p * best[state] for state, p in starts)


def _near_best(make: Callable[[], FactWrapper], margin: float, policy: Policy) -> tuple[bool, str]:
    got, best = returns(make(), policy)
    return bool(got >= best - margin * abs(best) - 1e-9), f"return {got:.3f} of {best:.3f}"


def wins(env: Any, policy: Policy, seed: int) -> bool:
    observation, _ = env.reset(seed=seed)
    while action := policy.act(observation):
        observation, reward, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            return bool(info.get("is_success", reward > 0))
    return False


def _solves(level: str, policy: Policy) -> tuple[bool, str]:
    env = make_simulator(level)
    won = sum(wins(env, policy, 1000 + seed) for seed in range(_LEVELS))
    return won == _LEVELS, f"{won} of {_LEVELS} levels"


def _fewest_moves(problem: Problem, goal: str) -> int:
    below = dict(fact[3:-1].split(", ") for fact in problem.init if fact.startswith("on("))

    def under(block: str) -> list[str]:
        return [below[block], *under(below[block])] if block in below else []

    if goal == "stack":
        return sum(fact.startswith("block(") for fact in problem.init) - 1 - max(map(len, map(under, below)), default=0)
    if goal == "unstack":
        return len(below)
    pair = set(problem.goal[0][3:-1].split(", "))
    return 0 if problem.goal[0] in problem.init else 1 + sum(not pair.isdisjoint(under(block)) for block in below)


def _optimal_on_blocks(goal: str, policy: Policy) -> tuple[bool, str]:
    blocks = pylearner.Domain.load("blocks")
    problems = [blocks.generate(goal, size, seed) for size in _BLOCKS for seed in range(4)]
    optimal = 0
    for problem in problems:
        try:
            plan = policy.solve(Problem(problem.init, problem.goal))
            blocks.trace(problem, plan)
        except pylearner.PylearnerError:
            continue
        optimal += len(plan) == _fewest_moves(problem, goal)
    return optimal == len(problems), f"optimal on {optimal} of {len(problems)}"


def _blocks(goal: str) -> World:
    # The state that relational learners are usually given has the two background predicates in it.
    make = partial(DomainEnv, "blocks", goal=goal, size=5, show=["above/2", "highest/1"])
    return World(make, True, 300, partial(_optimal_on_blocks, goal))


def _tabular(name: str, demonstrated: bool, most_steps: int, margin: float, **options: Any) -> World:
    make = partial(make_simulator, name, **options)
    return World(make, demonstrated, most_steps, partial(_near_best, make, margin))


def _minigrid(small: str, large: str) -> World:
    return World(partial(make_simulator, f"MiniGrid-{small}-v0"), True, 1000, partial(_solves, f"MiniGrid-{large}-v0"))


WORLDS = {
    **{goal: _blocks(goal) for goal in ("stack", "unstack", "onAB")},
    "Taxi": _tabular("Taxi-v4", False, 260, 0),
    "CliffWalking": _tabular("CliffWalking-v1", True, 1000, 0),
    "DoorKey": _minigrid("DoorKey-5x5", "DoorKey-16x16"),
    "MultiRoom": _minigrid("MultiRoom-N2-S4", "MultiRoom-N6"),
    "RainyTaxi": _tabular("Taxi-v4", False, 5000, 0.1, is_rainy=True),
    "FrozenLake": _tabular("FrozenLake-v1", False, 5000, 0.1),
}


def _learn(name: str, seed: int) -> Row:
    world = WORLDS[name]
    trace = demonstration(world.make(), seed) if world.demonstrated else None
    run = pylearner.learn(world.make(), seed=seed, trace=trace)
    met, result = world.judge(run.policy)
    counts = {field: getattr(run, field) for field in ("steps", "episodes", "successors", "seconds", "stopped")}
    return {"world": name, "seed": seed, **counts, "met": met, "result": result}


def benchmark(options: argparse.Namespace, results: Results) -> int:
    every_run: list[Row] = []
    table = []
    for name in options.worlds:
        with ProcessPoolExecutor(options.jobs, mp_context=multiprocessing.get_context("spawn")) as pool:
            runs = list(pool.map(partial(_learn, name), range(options.seeds)))
        every_run += runs
        results.save_rows("runs.csv", every_run)
        table.append(
            {
                "World": name,
                "Demonstrations": int(WORLDS[name].demonstrated),
                "Median steps": statistics.median(run["steps"] for run in runs),
                "Aim": WORLDS[name].most_steps,
                "Median episodes": statistics.median(run["episodes"] for run in runs),
                "Seeds that succeed": f"{sum(run['met'] for run in runs)}/{len(runs)}",
                "Usual result": statistics.mode(run["result"] for run in runs),
                "Worst s": max(run["seconds"] for run in runs),
            }
        )
        say_row(table[-1])
    note = "Steps are all calls of `step`, the demonstration's and the trials' included. Seconds are processor time."
    results.add_table(f"Simulators on {options.seeds} seeds", table, note)
    return DONE if all(run["met"] for run in every_run) else FAILED


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulators", description=__doc__)
    parser.add_argument("--worlds", nargs="+", choices=WORLDS, default=list(WORLDS), help="default: all")
    parser.add_argument("--seeds", type=positive, default=10, metavar="N", help="how many (default: 10)")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="seeds learned at once (default: 1)")
    sys.exit(run_benchmark("bench-simulators", parser, benchmark))
