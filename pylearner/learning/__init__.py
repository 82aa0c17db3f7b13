"""Learning a policy. `loop.py` holds the main loop, and each stage has its own file."""

from __future__ import annotations

import os
import random
import threading
from collections.abc import Callable, Iterable, Sequence

from pylearner import engine
from pylearner.domain import Domain, DomainLike, PlanLike, ProblemLike
from pylearner.errors import InputError
from pylearner.evaluation import evaluated
from pylearner.learning import settings as tuning
from pylearner.learning.journal import BudgetSpentError, Journal
from pylearner.learning.library import Library
from pylearner.learning.loop import Learner
from pylearner.learning.settings import Settings
from pylearner.learning.starts import Starts, size_of
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem, Problem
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
        rng = random.Random(seed)
        engine.start_afresh()
        domain = Domain.load(domain)
        listed = [problems] if isinstance(problems, str | os.PathLike | Problem) else list(problems)
        given = [domain.problem(problem) for problem in listed]
        if trace is not None and not given:
            raise InputError("a trace needs the problem that it demonstrates, as the first problem")
        actions = None if trace is None else tuple(domain.trace(given[0], trace))
        goal = domain.goal_named(goal) if goal is not None or not given else None
        policy = Policy(domain, "") if start_from is None else Policy.load(domain, start_from)
        given = given[: bool(actions)] + sorted(given[bool(actions) :], key=size_of)
        generated = _generated(domain, goal, rng) if goal else []
        modules = dict(
            zip(
                given + generated,
                policy.call("learning", "check_training", [p.term for p in given + generated]),
                strict=True,
            )
        )
        samples = [problem for problem, goals in modules.items() if goals]
        if not samples:
            name = next(iter(modules)).name
            raise InputError(f"{name}: the goal already holds in every training problem, so nothing can be learned")
        actions = actions if actions and modules[given[0]] else None
        goals = list(dict.fromkeys(module for own in modules.values() for module in own))
        by_size = sorted(samples, key=size_of)
        library = Library(policy, by_size, journal)
        starts = Starts(library, [problem for problem in given if modules[problem]], goal, rng)
        few_goals = all(len(problem.goal) <= tuning.FEW_GOALS for problem in samples)
        exact = journal.settings.uses("exact-labels") and (few_goals or domain.has_chance)
        learner = Learner(library, starts, goals, rng, exact=exact)
        stopped, budget = "settled", None
        try:
            with engine.time_limit(journal.settings.max_seconds - journal.seconds):
                learner.learn(actions)
            stopped = "gave up" if learner.defeats else "settled"
        except BudgetSpentError as spent:
            stopped, budget = "budget", spent.args[0]
        except engine.OutOfTimeError:
            stopped, budget = "budget", "max_seconds"
        except KeyboardInterrupt:
            stopped = "interrupted"
        learner.teacher.count_work()
        if journal.settings.repair:
            library.audit()
        for clause in learner.program.clauses:
            for child in library.guarded(clause):
                library.record(child, "kept")
        run = Run(
            policy=library.finished(learner.program, goals),
            seed=seed,
            goal=goal,
            seconds=round(journal.seconds, 3),
            expanded=journal.expanded,
            successors=journal.successors,
            stopped=stopped,
            budget=budget,
            unseen=learner.unseen,
            failures=tuple(learner.unsolvable),
            log=tuple(journal.log),
            history=journal.history,
            repairs=tuple(journal.repairs),
            example=by_size[len(by_size) // 5],
        )
    if stopped == "interrupted":
        raise LearningInterrupted(run)
    checked = given or [start.problem for start in starts.met if start.required]
    return evaluated(run, checked, by_size=evaluate)


def _generated(domain: Domain, goal: str, rng: random.Random) -> list[CheckedProblem]:
    sizes = [size for size in tuning.GENERATED_SIZES if size <= 10]
    problems = domain.sample(goal, sizes, rng)
    if not problems:
        raise InputError(
            f"{domain.source.name}: generate_problem gives no {goal} problem of size {min(sizes)} to {max(sizes)} "
            "whose start keeps the constraints"
        )
    return problems
