"""A start from which a policy can go wrong, and the steps that show it."""

from __future__ import annotations

import random
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pylearner.errors import InputError
from pylearner.files import FilePath, write_text
from pylearner.policy import Policy
from pylearner.problem import CheckedProblem
from pylearner.terms import Term
from pylearner.verification.graphs import Failure

_ORDERS_TRIED = 30


@dataclass(frozen=True)
class Step:
    action: str
    """In Prolog, as the console's `do` takes it."""
    line: int
    """Where the rule that names the action is in the policy."""
    alternatives: int
    """How many other actions the policy could have taken instead."""

    def __str__(self) -> str:
        among = f", one of {self.alternatives + 1} choices" if self.alternatives else ""
        return f"{self.action}  (the rule at line {self.line}{among})"


@dataclass(frozen=True)
class Counterexample:
    problem: CheckedProblem
    fault: str
    """`stuck`, `loop` or `broken`."""
    steps: tuple[Step, ...]
    constraint: str | None
    """The name of the constraint that the last step breaks."""
    solve_fails: bool
    """Whether `solve`, which takes each rule's first binding, goes wrong on `problem` too."""

    def __str__(self) -> str:
        return f"{self.problem}{self.story}"

    @property
    def story(self) -> str:
        """What goes wrong, a step a line."""
        ending = {
            "stuck": "The goal does not hold, and no rule fires.",
            "loop": "The last step returns to an earlier state, so the policy can loop for ever.",
            "broken": f"The last step breaks the constraint {self.constraint}.",
        }[self.fault]
        lines = [*(f"{number}. {step}" for number, step in enumerate(self.steps, 1)), ending]
        if not self.solve_fails:
            lines.append("This takes an unlucky choice: with the facts in this order, solve happens to succeed.")
        return "\n".join(lines)

    def save(self, path: FilePath | None = None) -> Path:
        """Write a new problem file: `path`, or the first of counterexample.pl, counterexample-2.pl... that is free."""
        if path is None:
            names = (Path(f"counterexample-{number}.pl" if number > 1 else "counterexample.pl") for number in count(1))
            path = next(name for name in names if not _is_taken(name))
        check_file_is_free(path)
        comments = "".join(f"% {line}\n" for line in self.story.splitlines())
        write_text(path, f"{self.problem}\n{comments}")
        return Path(path)


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def check_file_is_free(path: FilePath) -> None:
    """Refuse a name that a counterexample cannot be saved under."""
    if Path(path).suffix.lower() == ".pddl":
        raise InputError(f"{path}: a counterexample is a Prolog problem file; give a name that ends in .pl")
    if _is_taken(Path(path)):
        raise InputError(f"{path}: the file already exists; choose another")


def counterexample(policy: Policy, failure: Failure, name: str) -> Counterexample:
    task = failure.task
    start, *later = map(task.facts, failure.way)
    problem = CheckedProblem((*task.statics, *sorted(start)), tuple(task.goal), name)
    answer = policy.call("verifying", "retrace", problem.term, [list(map(Term, state)) for state in later])
    unlucky = _unlucky_order(policy, problem)
    steps = tuple(Step(**step) for step in answer["steps"])
    return Counterexample(unlucky or problem, failure.fault, steps, answer["constraint"], unlucky is not None)


def _unlucky_order(policy: Policy, problem: CheckedProblem) -> CheckedProblem | None:
    """The order of facts decides which binding comes first, so look for one on which plain `solve` fails."""
    rng = random.Random(0)
    for _ in range(_ORDERS_TRIED):
        if policy.plan_lengths([problem]) == [None]:
            return problem
        init, goal = (tuple(rng.sample(facts, len(facts))) for facts in (problem.init, problem.goal))
        problem = CheckedProblem(init, goal, problem.name)
    return None
