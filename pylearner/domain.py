"""A domain, and the problems and plans that are read or generated in it."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from pylearner import engine
from pylearner.engine import Source
from pylearner.errors import InputError, did_you_mean
from pylearner.files import FilePath, read_text
from pylearner.problem import Action, CheckedProblem, PackedActions, Plan, Problem, unpacked
from pylearner.screening import screen
from pylearner.terms import Term, Value, atom

if TYPE_CHECKING:
    from pylearner.pddl import PddlDomain

DomainLike: TypeAlias = "Domain | FilePath"
ProblemLike: TypeAlias = "Problem | FilePath"
PlanLike: TypeAlias = "FilePath | Sequence[Action | str]"

BUNDLED_FOLDER = engine.PROLOG_FOLDER / "domains"
MAX_GENERATED_SIZE = 50_000
_PDDL_OPENING = re.compile(r"\s*(;|\(\s*(define|in-package)\b)", re.IGNORECASE)


def _is_pddl(text: str, file_name: str | None) -> bool:
    """Many PDDL files have no suffix, and no Prolog file starts as they do."""
    return bool(_PDDL_OPENING.match(text)) or Path(file_name or "").suffix.lower() == ".pddl"


@dataclass(frozen=True)
class Domain:
    """A checked domain. It holds its own text, so it can be pickled and outlives its file."""

    name: str
    text: str
    """The file as its author wrote it."""
    source: Source
    """The same domain in Prolog."""
    pddl: PddlDomain | None = None

    def __repr__(self) -> str:
        return f"Domain({self.name!r})"

    @classmethod
    def load(cls, domain: DomainLike) -> Domain:
        """The domain with this bundled name, or in this file. A Prolog `domain.pl` is named after its folder."""
        if isinstance(domain, Domain):
            return domain
        bundled = {path.stem: path for path in sorted(BUNDLED_FOLDER.glob("*.pl"))}
        if isinstance(domain, str) and domain in bundled:
            return cls.from_text(read_text(bundled[domain]), bundled[domain].name)
        if not Path(domain).suffix and not Path(domain).is_file():
            raise InputError(
                f"{domain}: unknown domain{did_you_mean(str(domain), bundled)}; "
                f"give a .pl or .pddl file, or one of {', '.join(bundled)}"
            )
        loaded = cls.from_text(read_text(domain), str(domain))
        if loaded.name == "domain" and loaded.pddl is None:
            return replace(loaded, name=Path(domain).resolve().parent.name or loaded.name)
        return loaded

    @classmethod
    def from_text(cls, text: str, file_name: str | None = None) -> Domain:
        """The domain in `text`, which is Prolog or PDDL. `file_name` is for messages."""
        if _is_pddl(text, file_name):
            from pylearner.pddl import read_domain

            file_name = file_name or "domain.pddl"
            pddl = read_domain(text, file_name)
            domain = cls(pddl.name, text, Source(pddl.prolog, file_name), pddl)
        else:
            file_name = file_name or "domain.pl"
            screen(text, file_name)
            domain = cls(Path(file_name).stem, text, Source(text, file_name))
        domain.call("world", "goal_names")
        return domain

    def call(self, service: str, name: str, *arguments: Value, policy: Source | None = None) -> Any:
        """Call Prolog with this domain installed. For pylearner's own use."""
        return engine.call(service, name, *arguments, domain=self.source, policy=policy)

    @property
    def goals(self) -> list[str]:
        """The names of the goals that the domain can generate problems for."""
        return list(self.call("world", "goal_names"))

    @cached_property
    def has_chance(self) -> bool:
        """Some action can turn out in more than one way."""
        return bool(self.call("world", "has_chance"))

    def goal_named(self, name: str | None) -> str:
        """The domain's own spelling of a goal's name. With no name, its only goal."""
        goals = self.goals
        if not goals:
            slip = self.call("world", "misspelt_generator")
            hint = f" (is {slip} meant to be generate_problem/4?)" if slip else ""
            raise InputError(f"{self.source.name}: the domain generates no problems{hint}; give problem files")
        if name is None:
            if len(goals) == 1:
                return goals[0]
            raise InputError(f"{self.source.name}: give problem files, or one of the goals {', '.join(goals)}")
        for goal in (name, *goals):
            if goal in goals and goal.casefold() == name.casefold():
                return goal
        raise InputError(
            f"{self.source.name}: unknown goal {name}{did_you_mean(name, goals)}; the goals are {', '.join(goals)}"
        )

    def generate(self, goal: str | None, size: int, seed: int = 0) -> CheckedProblem:
        """A random problem of a named goal."""
        for problem in self.sample(goal, [size], random.Random(seed)):
            return problem
        raise InputError(f"{self.source.name}: the domain generates no {self.goal_named(goal)} problem of size {size}")

    def sample(self, goal: str | None, sizes: Iterable[int], rng: random.Random) -> list[CheckedProblem]:
        """A random problem for each of `sizes` that the generator supports."""
        name = self.goal_named(goal)
        requests = [(size, rng.getrandbits(31)) for size in sizes]
        if any(not 0 < size <= MAX_GENERATED_SIZE for size, _ in requests):
            raise InputError(f"a generated problem's size must be from 1 to {MAX_GENERATED_SIZE:,}")
        answers = self.call("world", "sample_problems", atom(name), requests)
        return [
            self._checked(answer["init"], answer["goal"], f"{name}-{size}-{seed}")
            for (size, seed), answer in zip(requests, answers, strict=True)
            if answer
        ]

    def problem(self, problem: ProblemLike) -> CheckedProblem:
        """Read and check a problem, given as a value or a file."""
        if isinstance(problem, CheckedProblem) and problem.is_checked_for(self.text):
            return problem
        if isinstance(problem, Problem):
            return self._prolog_problem(str(problem), problem.name)
        return self.problem_from_text(read_text(problem), str(problem))

    def problem_from_text(self, text: str, file_name: str | None = None) -> CheckedProblem:
        """Read and check the problem in `text`, which is Prolog or PDDL. `file_name` is for messages."""
        if not _is_pddl(text, file_name):
            return self._prolog_problem(text, file_name or "problem.pl")
        file_name = file_name or "problem.pddl"
        if self.pddl is None:
            raise InputError(f"{file_name}: a PDDL problem needs a PDDL domain, and {self.source.name} is Prolog")
        from pylearner.pddl import read_problem

        read = read_problem(self.pddl, text, file_name)
        return self._checked(read.init, read.goal, file_name)

    def _prolog_problem(self, text: str, name: str) -> CheckedProblem:
        screen(text, name)
        answer = self.call("world", "parse_problem", text, name)
        return self._checked(answer["init"], answer["goal"], name)

    def _checked(self, init: Iterable[str], goal: Iterable[str], name: str) -> CheckedProblem:
        start, wanted = tuple(init), tuple(goal)
        return CheckedProblem(start, wanted, name, checked_as=(self.text, start, wanted))

    def trace(self, problem: CheckedProblem, plan: PlanLike) -> list[Term]:
        """The actions of a user's plan, checked to be legal and to solve `problem`."""
        if isinstance(plan, str) or not isinstance(plan, Sequence):
            name, text = str(plan), read_text(plan)
        else:
            ending = "" if self.pddl else "."
            name, text = "trace", "".join(f"{str(action).removesuffix('.')}{ending}\n" for action in plan)
        if self.pddl:
            from pylearner.pddl import read_plan

            steps = read_plan(text, name)
        else:
            screen(text, name)
            steps = [(line, Term(action)) for line, action in self.call("world", "parse_plan", text, name)]
        self.call("world", "check_trace", name, problem.term, steps)
        return [action for _, action in steps]

    def plan(self, packed: PackedActions, cost: float | None = None) -> Plan:
        """A plan in this domain's language, from the form in which Prolog sends actions."""
        if self.pddl is None:
            return Plan((Action(name, arguments, text) for text, name, arguments in unpacked(packed)), cost=cost)
        from pylearner.pddl import format_action

        steps = (Action(name, arguments, format_action(name, arguments)) for _, name, arguments in unpacked(packed))
        return Plan(steps, ending="", cost=cost)
