"""Holds what Prolog makes of a translated task to what the validator makes of its PDDL, along a random walk."""

import ast
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.semantics.task import Task
from pylearner import Problem
from pylearner.pddl import read_domain, read_problem
from pylearner.terms import encode


def check_walks(tasks, steps):
    """Each task is a domain's text and a problem's. Returns how many states, moves and goal states were compared."""
    script, ignored = [], []
    for domain_text, problem_text in tasks:
        domain = read_domain(domain_text, "domain.pddl")
        problem = read_problem(domain, problem_text, "problem.pddl")
        script.append(f"task({encode(domain.prolog)}, {encode(str(Problem(problem.init, problem.goal)))}, {steps}).")
        roles = domain.vocabulary.roles
        tested = {name for name in roles.tallies if name in str(problem.init)}
        ignored.append({"total-time"} | roles.unstored | (roles.tallies - tested))
    words = ["swipl", "-q", "-g", "main", "-t", "halt", Path(__file__).with_suffix(".pl")]
    done = subprocess.run(words, input="\n".join(script), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    states = map(ast.literal_eval, done.stdout.splitlines())
    compared = Counter()
    for texts, functions in zip(tasks, ignored, strict=True):
        task = Task(*texts)
        for state in iter(states.__next__, None):
            _check_state(task, functions, *state, "\n".join(texts))
            compared.update(states=1, moves=len(state[1]), goals=state[0])
    return compared


def _check_state(task, ignored, goal_holds, moves, taken, context):
    assert (task.unmet_goal() is None) == goal_holds, context
    assert sorted(task.legal_steps()) == sorted(tuple(step) for step, _, _ in moves), context
    for step, cost, changes in moves:
        expected, found, mean_cost = Counter(), Counter(), 0
        for probability, change in task.outcomes(tuple(step)):
            difference, spent = _tried(task, change, ignored)
            expected[difference] += probability
            mean_cost += probability * spent
        for probability, added, removed in changes:
            found[_difference(added, removed)] += probability
        assert found == pytest.approx(expected), (step, context)
        assert cost == pytest.approx(mean_cost), (step, context)
    if taken:
        step, (_, added, removed) = taken
        changes = (change for _, change in task.outcomes(tuple(step)))
        task.state.apply(next(c for c in changes if _tried(task, c, ignored)[0] == _difference(added, removed)))


def _tried(task, change, ignored):
    """What the change makes different, and its cost."""
    before = task.cost()
    undo = task.state.apply(change)
    spent = 1 if before is None else task.cost() - before
    task.state.apply(undo)
    new, old = (
        [(*fluent, value) for fluent, value in values.items() if value is not None and fluent[0] not in ignored]
        for values in (change.values, undo.values)
    )
    return _difference([*undo.deletes, *new], [*undo.adds, *old]), spent


def _difference(added, removed):
    new, old = (
        {tuple(word if isinstance(word, str) else float(f"{word:.9g}") for word in fact) for fact in facts}
        for facts in (added, removed)
    )
    return frozenset(new - old), frozenset(old - new)
