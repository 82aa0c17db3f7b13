"""Play: run programs from starts. Every episode is counted here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from pylearner.learning import settings
from pylearner.learning.library import Library
from pylearner.learning.programs import Clause, Program
from pylearner.learning.starts import Start
from pylearner.terms import Value


@dataclass(frozen=True)
class Episode:
    start: Start
    outcome: str
    constraint: str | None
    cost: float
    unmet: int
    undone: int
    """How many of the unmet goals have held."""
    inferences: int
    chains: tuple[tuple[Clause, ...], ...]
    """Each chain of rules that gave an action, from the rule for the problem's goal down."""

    @property
    def solved(self) -> bool:
        return self.outcome == "solved"

    @property
    def shortfall(self) -> float:
        """How far it is from its goals. To reach one and undo it is to get further than not to reach it."""
        return self.unmet - settings.UNDONE_CREDIT * self.undone


class Player:
    def __init__(self, library: Library, on_violation: Callable[[Player, Program, Episode], None]) -> None:
        """`on_violation` may change how programs are printed, and then they are played afresh."""
        self._library, self._on_violation = library, on_violation
        self._goal = " ".join(library.goals)
        self._longest_lesson = 0
        self._numbers: dict[str, int] = {}
        self._episodes: dict[int, dict[Start, Episode]] = {}

    def _number(self, program: Program) -> int:
        return self._numbers.setdefault(self._library.printed(program).policy.text, len(self._numbers))

    def runs(self, starts: Iterable[Start]) -> list[tuple[int, int, int]]:
        """Each start as Prolog takes it, with the number of steps after which an episode is cut off."""
        least, a_fact, a_goal = settings.LEAST_STEPS, settings.STEPS_A_FACT, 2 * self._longest_lesson
        return [(s.handle, s.seed, least + a_fact * s.size + a_goal * len(s.problem.goal)) for s in starts]

    def play(
        self, program: Program, starts: Iterable[Start], purpose: str, most_failures: int = 10**6
    ) -> list[Episode]:
        """The program's episodes from `starts`, in order, until more than `most_failures` have failed."""
        listed, number = list(starts), self._number(program)
        known = self._episodes.setdefault(number, {})
        left = most_failures - sum(not known[start].solved for start in listed if start in known)
        new = [start for start in listed if start not in known]
        if new and left >= 0:
            journal, printed = self._library.journal, self._library.printed(program)
            journal.check_budget()
            allowed = new[: journal.episodes_left]
            answers = printed.policy.call("learning", "played", number, self.runs(allowed), left)
            for start, answer in zip(allowed, answers, strict=False):
                journal.count(purpose, self._goal, start.problem.name, answer["steps"], answer["outcome"])
                chains = tuple(tuple(printed.owners[rule - 1] for rule in chain) for chain in answer["rules"])
                parts = (answer[name] for name in ("outcome", "constraint", "cost", "unmet", "undone", "inferences"))
                known[start] = Episode(start, *parts, chains)  # type: ignore[call-arg]
            if allowed != new:
                journal.check_budget()
            last = known[allowed[len(answers) - 1]]
            if last.constraint:
                self._on_violation(self, program, last)
                return self.play(program, listed, purpose, most_failures)
        return [known[start] for start in listed if start in known]

    def episode(self, program: Program, start: Start, purpose: str = "check") -> Episode:
        return self.play(program, [start], purpose)[0]

    def has_solved(self, program: Program, start: Start) -> bool:
        episode = self._episodes.get(self._number(program), {}).get(start)
        return bool(episode and episode.solved)

    def about(self, program: Program, name: str, *arguments: Value) -> Any:
        """Ask Prolog about episodes that the program has played."""
        return self._library.printed(program).policy.call("learning", name, self._number(program), *arguments)

    def count_demonstration(self, start: Start, steps: int) -> None:
        self._longest_lesson = max(self._longest_lesson, steps)
        self._library.journal.count("demonstration", self._goal, start.problem.name, steps, "solved")

    def forget_all_but(self, programs: Iterable[Program]) -> None:
        kept = {self._number(program) for program in programs}
        self._episodes = {number: episodes for number, episodes in self._episodes.items() if number in kept}
        self._library.call("episodes_kept", sorted(kept))
