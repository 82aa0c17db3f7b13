"""Learning a policy. `loop.py` holds the main loop, and each stage has its own file."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from pylearner import engine
from pylearner.domain import DomainLike, PlanLike, ProblemLike
from pylearner.errors import InputError
from pylearner.evaluation import evaluated
from pylearner.learning import repair
from pylearner.learning.advice import advice
from pylearner.learning.journal import BudgetSpentError, Journal
from pylearner.learning.library import Library
from pylearner.learning.loop import Learner
from pylearner.learning.play import Player
from pylearner.learning.progress import Progress
from pylearner.learning.settings import Settings
from pylearner.learning.starts import Starts
from pylearner.learning.task import Task, read_task
from pylearner.learning.teach import Teacher
from pylearner.policy import PolicyLike
from pylearner.problem import CheckedProblem
from pylearner.runs import LearningInterrupted, Run
from pylearner.worlds import Environment, is_simulator, learn_from_simulator

__all__ = ["Settings", "learn"]

ONE_AT_A_TIME = threading.RLock()
"""Prolog holds the examples and clauses of one run."""


def learn(
    domain: DomainLike | Environment,
    problems: Iterable[ProblemLike] | ProblemLike = (),
    *,
    goal: str | None = None,
    trace: PlanLike | None = None,
    seed: int = 0,
    start_from: PolicyLike | None = None,
    settings: Settings | None = None,
    evaluate: bool = True,
    progress: Callable[[str], None] | None = None,
) -> Run:
    """Learn a policy from `problems`, or from those that the domain generates for a named `goal`.

    `trace` is a demonstration of the first problem. `start_from` is a policy whose rules and modules are reused.
    With `evaluate`, the finished policy is also tried on fresh, larger problems of the named goal.
    """
    if is_simulator(domain):
        if problems or goal is not None:
            raise InputError("a simulator gives its own starts and goals, so it takes no problems and no goal")
        return learn_from_simulator(
            domain,
            learn,
            settings=settings or Settings(),
            seed=seed,
            trace=trace,
            start_from=start_from,
            progress=progress,
        )
    with ONE_AT_A_TIME:
        journal = Journal(settings or Settings(), progress)
        engine.start_afresh()
        task = read_task(cast(DomainLike, domain), problems, goal, trace, start_from, random.Random(seed))
        run, checked = _learned(task, journal, seed)
    if run.stopped == "interrupted":
        raise LearningInterrupted(run)
    return evaluated(run, checked, by_size=evaluate)


def _learned(task: Task, journal: Journal, seed: int) -> tuple[Run, list[CheckedProblem]]:
    """The run, and the problems that its policy must solve."""
    rng = random.Random(seed)
    library = Library(task.start_from, task.samples, task.modules, journal)
    starts = Starts(library, task.training, task.goal, rng)
    player = Player(library, partial(repair.guard, library))
    teacher = Teacher(library, player, rng, exact=journal.settings.uses("exact-labels") and task.may_be_optimal)
    progress = Progress(library, starts, player, teacher)
    learner = Learner(progress, rng)
    budget = None
    try:
        with engine.time_limit(journal.settings.max_seconds - journal.seconds):
            stopped = "settled" if learner.learn(task.trace) else "gave up"
    except BudgetSpentError as spent:
        stopped, budget = "budget", spent.args[0]
    except engine.OutOfTimeError:
        stopped, budget = "budget", "max_seconds"
    except KeyboardInterrupt:
        stopped = "interrupted"
    if stopped == "budget" and progress.is_settled:
        journal.say(f"{budget} ran out while the policy, which solves every start, was being shortened")
    teacher.count_work()
    unsolvable = list(dict.fromkeys(learner.mender.unsolvable))
    if unsolvable and not task.goal and len(unsolvable) >= len(task.training):
        raise InputError(unsolvable[0])
    if journal.settings.repair:
        library.audit()
    library.record_finished(progress.best)
    required = starts.all_required()
    defeat = advice(library, player, progress.best, required) if stopped in ("gave up", "budget") else None
    run = Run(
        policy=library.finished(progress.best),
        seed=seed,
        goal=task.goal,
        seconds=round(journal.seconds, 3),
        expanded=journal.expanded,
        successors=journal.successors,
        stopped=stopped,
        budget=budget,
        unseen=learner.unseen,
        failures=tuple(unsolvable),
        log=tuple(journal.log),
        history=journal.history,
        repairs=tuple(journal.repairs),
        example=defeat[0] if defeat else task.samples[len(task.samples) // 5],
        advice=tuple(defeat[1]) if defeat else (),
    )
    kinds = ("given",) if task.training else ("generated",)
    checked = [start.problem for start in required if start.kind in kinds] or task.samples
    return run, list(dict.fromkeys([*checked, *([defeat[0]] if defeat else [])]))
