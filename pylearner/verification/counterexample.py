"""A problem on which a policy goes wrong, and the steps that show it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pylearner.errors import InputError
from pylearner.files import FilePath, write_text
from pylearner.policy import MAX_PLAN_STEPS, Policy
from pylearner.problem import CheckedProblem

_MOST_STEPS_SHOWN = 60


@dataclass(frozen=True)
class Step:
    action: str
    """In Prolog, as the console's `do` takes it."""
    line: int
    """Where the rule that names the action is in the policy."""
    alternatives: int
    """How many other actions the policy could have taken instead."""
    outcome: str | None = None
    """The number, probability and effects of the outcome that the action had, where it has several."""

    def __str__(self) -> str:
        among = f", one of {self.alternatives + 1} choices" if self.alternatives else ""
        outcome = f"\n     {self.outcome}" if self.outcome else ""
        return f"{self.action}  (the rule at line {self.line}{among}){outcome}"


@dataclass(frozen=True)
class Counterexample:
    problem: CheckedProblem
    fault: str
    """`stuck`, `loop`, `broken` or `cut_off`."""
    steps: tuple[Step, ...]
    """The first thousand, at most."""
    length: int
    constraint: str | None
    """The name of the constraint that the last step breaks."""
    reordered: bool = False
    """Whether it is a given problem, which fails only now that its facts or goals are in another order."""

    def __str__(self) -> str:
        return f"{self.problem}{self.story}"

    @property
    def solve_fails(self) -> bool:
        """Whether `solve` goes wrong on `problem` whatever its seed, since these steps owe nothing to chance."""
        return not any(step.outcome for step in self.steps)

    @property
    def story(self) -> str:
        """What goes wrong, a step a line."""
        lines = [f"{number}. {step}" for number, step in enumerate(self.steps[:_MOST_STEPS_SHOWN], 1)]
        if self.length > len(lines):
            lines.append(f"... and so on, to step {self.length:,}.")
        loop = "the policy loops for ever" if self.solve_fails else "no outcome leads out of the loop"
        endings = {
            "stuck": "The goal does not hold, and no rule fires.",
            "loop": f"The last step returns to an earlier state, and {loop}.",
            "broken": f"The last step breaks the constraint {self.constraint}.",
            "cut_off": "The goal does not hold, and the run has reached the limit on a plan's length.",
        }
        lines.append(endings[self.fault])
        if self.reordered:
            lines.append("The order matters: solve finishes the problem as it was given, but not in the order above.")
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


def failed_run(
    policy: Policy, problem: CheckedProblem, picks: Sequence[int] = (), seed: int = 0
) -> Counterexample | None:
    """Run the policy as `solve` does. `picks` numbers the first steps' outcomes, and the rest are drawn from `seed`."""
    answer = policy.call("verifying", "trial", problem.term, picks, seed, MAX_PLAN_STEPS)
    if answer is None:
        return None
    steps = tuple(Step(**step) for step in answer["steps"])
    return Counterexample(problem, answer["fault"], steps, answer["length"], answer["constraint"])
