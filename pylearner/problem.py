"""Problems and plans, as values."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count, islice
from typing import Any, TypeAlias

from pylearner.errors import InputError
from pylearner.files import FilePath, write_text
from pylearner.screening import screen
from pylearner.terms import Term, compound, encode, is_plain_fact

Observation: TypeAlias = "Mapping[str, Any]"
"""What a simulator shows: lists of Prolog texts under `facts` and `goal`."""
PackedActions: TypeAlias = "tuple[str, str, Sequence[str]]"
"""Each action's text; its arity and the places of its words, as numbers; and the words."""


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


def listed_term(problem: Problem) -> Term:
    """A problem that has yet to be checked, as data for Prolog."""
    return compound(
        "listed", [encode(problem.name), *(_facts(problem.name, part) for part in (problem.init, problem.goal))]
    )


def observed_term(observation: Observation) -> Term:
    """An observation, as data for Prolog."""
    name = "observation"
    for key in ("facts", "goal"):
        if key not in observation:
            raise InputError(f'{name}: the key "{key}" is missing; it should hold a list of facts as text')
    return compound("observed", [encode(name), _facts(name, observation["facts"]), _facts(name, observation["goal"])])


def _facts(name: str, texts: Any) -> str:
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        raise InputError(f"{name}: expected a list of facts as text, not {texts!r:.100}")
    items = list(texts)
    for item in items:
        if not isinstance(item, str):
            raise InputError(f"{name}: each fact should be Prolog text, not {item!r:.100}")
    return f"[{','.join([_fact(name, item) for item in items])}]"


@lru_cache(maxsize=1 << 14)
def _fact(name: str, text: str) -> str:
    """Anything but a plain fact goes as a string, which Prolog reads on its own."""
    if is_plain_fact(text):
        return text
    screen(text, name)
    return encode(str(text))


@dataclass(frozen=True, slots=True)
class Action:
    """One action of a plan. It prints in the problem's own language."""

    name: str
    arguments: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def unpacked(packed: PackedActions) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each action's Prolog text, name and arguments."""
    texts, numbers, words = packed
    places = (int(number.group()) for number in re.finditer(r"\d+", numbers))
    for text in texts.split("\x7f")[:-1]:
        name, *arguments = map(words.__getitem__, islice(places, next(places) + 1))
        yield text, name, tuple(arguments)


class Plan(list[Action]):
    """A list of actions, which prints as a plan file."""

    def __init__(self, actions: Iterable[Action] = (), *, ending: str = ".", cost: float | None = None) -> None:
        super().__init__(actions)
        self._ending = ending
        self.cost = cost
        """The total of the action costs, less any rewards, where the domain has them."""
        self.searched = 0
        """How many of the last actions came from a search, and not from the policy."""

    def __str__(self) -> str:
        return f"{self._ending}\n".join([*map(str, self), ""])

    def save(self, path: FilePath) -> None:
        write_text(path, str(self))
