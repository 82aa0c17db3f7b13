"""Learning a policy. `loop.py` holds the main loop, and each stage has its own file."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable

from pylearner import engine
from pylearner.domain import Domain, DomainLike, PlanLike, ProblemLike
from pylearner.errors import InputError
from pylearner.evaluation import evaluated
from pylearner.learning.arena import Arena, Start
from pylearner.learning.curriculum import Curriculum, generated_problems
from pylearner.learning.drafts import Draft
from pylearner.learning.graphs import grouped
from pylearner.learning.journal import BudgetSpentError, Journal
from pylearner.learning.loop import Learner
from pylearner.learning.settings import Settings
from pylearner.learning.workshop import Workshop
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem, Problem
from pylearner.runs import LearningInterrupted, Run

__all__ = ["Settings", "learn"]

_SURVEYED = 10


def learn(
    domain: DomainLike,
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
    generated = generated_problems(domain, goal, rng) if goal else []
    policy = Policy(domain, "") if start_from is None else Policy.load(domain, start_from)
    starts = _starts(policy, given, generated, traced=bool(actions))
    goals = list(dict.fromkeys(module for start in starts for module in start.modules))

    by_size = sorted(starts, key=lambda start: start.size)
    workshop = Workshop(domain, [start.problem for start in (*starts[:_SURVEYED], by_size[-1])])
    arena = Arena(workshop, journal)
    in_use = max(1, sum(start.required for start in starts))
    curriculum = Curriculum(arena, rng, starts[:in_use], starts[in_use:])
    learner = Learner(arena, curriculum, goals, rng)
    stopped = "settled"
    try:
        learner.learn(workshop.adopt(policy), actions or None)
    except BudgetSpentError:
        stopped = "budget"
    except KeyboardInterrupt:
        stopped = "interrupted"

    learner.evidence.record()
    if journal.settings.repair:
        workshop.audit()
    policy = _finished(workshop, journal, learner.best, goals)
    run = Run(
        policy=policy,
        seed=seed,
        goal=goal,
        seconds=round(journal.seconds, 3),
        expanded=journal.expanded,
        stopped=stopped,
        failures=tuple(curriculum.unsolvable),
        log=tuple(journal.log),
        history=journal.history,
        repairs=tuple(journal.repairs),
        example=(starts[min(2, len(starts) - 1)] if goal else by_size[len(by_size) // 5]).problem,
    )
    if stopped == "interrupted":
        raise LearningInterrupted(run)
    # A run cut short has not met all its training problems, and must not pass for lack of trying them.
    met = curriculum.starts if stopped == "settled" else curriculum.samples
    return evaluated(run, [start.problem for start in met if start.required or not given], by_size=evaluate)


def _starts(
    policy: Policy, given: list[CheckedProblem], generated: list[CheckedProblem], *, traced: bool
) -> list[Start]:
    """The training problems whose goals do not hold yet: the given ones from small to large, then the generated."""
    ordered = given[:traced] + sorted(given[traced:], key=lambda problem: len(problem.init) + len(problem.goal))
    problems = ordered + generated
    modules = policy.call("modules", "check_training", [problem.term for problem in problems])
    starts = [
        Start(problem, tuple(goals), required=index < len(given))
        for index, (problem, goals) in enumerate(zip(problems, modules, strict=True))
        if goals
    ]
    if not starts:
        raise InputError(
            f"{problems[0].name}: the goal already holds in every training problem, so nothing can be learned"
        )
    return starts


def _finished(workshop: Workshop, journal: Journal, draft: Draft, goals: list[str]) -> Policy:
    tidy, groups = grouped(draft, goals)
    for clause in tidy.clauses:
        children = workshop.guarded(clause) if clause.kind == "rule" else [clause]
        journal.settle(clause.text, "kept" if children == [clause] else "repaired")
        for child in children if children != [clause] else ():
            journal.note("repair", child.text, clause.text, "kept")
    return workshop.printed(tidy, groups).policy
