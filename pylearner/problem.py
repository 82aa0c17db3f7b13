"""Problems and plans, as values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from pylearner.errors import InputError
from pylearner.files import FilePath, write_text
from pylearner.terms import Term


@dataclass(frozen=True)
class Problem:
    """A start state and a goal. Each fact is Prolog text, such as `"on(a, b)"`."""

    init: Sequence[str]
    goal: Sequence[str]
    name: str = field(default="problem", compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.init, str) or isinstance(self.goal, str):
            raise InputError(f"{self.name}: init and goal are each a list of facts, not one string")

    def __str__(self) -> str:
        return f"init([{', '.join(self.init)}]).\ngoal([{', '.join(self.goal)}]).\n"

    def save(self, path: FilePath) -> None:
        """Write the problem as a Prolog file, which any domain's commands take."""
        write_text(path, str(self))


@dataclass(frozen=True)
class CheckedProblem(Problem):
    """A problem that a domain has read or generated, so that its facts are known to be terms."""

    costs: Any = field(default=None, compare=False, repr=False)
    checked_as: tuple[str, Sequence[str], Sequence[str]] | None = field(default=None, compare=False, repr=False)
    """The domain's text, the start and the goal that were checked. None for a problem that pylearner derived."""

    def is_checked_for(self, domain_text: str) -> bool:
        return self.checked_as in (None, (domain_text, self.init, self.goal))

    @cached_property
    def term(self) -> Term:
        return Term(f"problem([{','.join(self.init)}],[{','.join(self.goal)}])")


def batch_term(problems: Iterable[CheckedProblem]) -> Term:
    """The problems as one term that spells out each fact once. Reading a small problem costs as much as two steps."""
    variables: defaultdict[str, str] = defaultdict(map("F{}".format, count()).__next__)
    terms = [f"problem([{','.join(map(variables.__getitem__, p.init))}],[{','.join(p.goal)}])" for p in problems]
    return Term(f"batch([{','.join(variables.values())}],[{','.join(variables)}],[{','.join(terms)}])")


@dataclass(frozen=True)
class Action:
    """One action of a plan. It prints in the problem's own language."""

    name: str
    arguments: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class Plan(list[Action]):
    """A list of actions, which prints as a plan file."""

    def __init__(self, actions: Iterable[Action] = (), *, ending: str = ".", cost: int | None = None) -> None:
        super().__init__(actions)
        self._ending = ending
        self.cost = cost
        """The total of the action costs, where a PDDL domain has them."""

    def __str__(self) -> str:
        return "".join(f"{action}{self._ending}\n" for action in self)

    def save(self, path: FilePath) -> None:
        write_text(path, str(self))
