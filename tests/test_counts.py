"""A run's episodes, steps and successors are those that Prolog really computed."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest
from blocks import problem
from installation import CHECKOUT

import pylearner.learning
from pylearner import engine
from pylearner.terms import atom

ORCHARD = CHECKOUT / "examples" / "pddl" / "orchard"
TASKS = {
    "exact labels": {"domain": "blocks", "goal": "clearA"},
    "hard starts": {"domain": ORCHARD / "domain.pddl", "problems": sorted((ORCHARD / "training").iterdir())[:3]},
    "constraints": {"domain": "driving"},
    "a trace": {"domain": "blocks", "problems": problem("abc", "unstack"), "trace": ["moveFloor(c)", "moveFloor(b)"]},
}


def counted(task):
    helper = atom(str(Path(__file__).with_name("counting.pl")))
    engine._started().run(lambda prolog: list(prolog._queries.query(f"use_module({helper}, [])")))
    # Trying the finished policy changes nothing in it, and is not counted.
    pylearner.learning.evaluated = lambda run, *_, **__: run
    run = pylearner.learn(**TASKS[task])
    return run, engine.call("counting", "counts")


@pytest.fixture(scope="module")
def other_process():
    """The wrappers stay on, so they get a Prolog of their own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("task", TASKS)
def test_the_reported_counts_are_the_real_ones(task, other_process):
    run, real = other_process.submit(counted, task).result()
    played = [episode for episode in run.log if episode.purpose != "demonstration"]
    assert (len(played), sum(episode.steps for episode in played)) == (real["episodes"], real["steps"])
    assert run.episodes == len(played) + run.demonstrations
    # The teacher looks at a few actions' effects without going on to a state, and reuses a few that it has found.
    assert real["successors"] > 0 and run.successors == pytest.approx(real["successors"], rel=0.05)
