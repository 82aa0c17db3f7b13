"""The program that learning has reached, and the best that it has had."""

from __future__ import annotations

from collections.abc import Sequence

from pylearner.learning.library import Library
from pylearner.learning.play import Player
from pylearner.learning.programs import Program
from pylearner.learning.select import Scored, Selector
from pylearner.learning.starts import Start, Starts
from pylearner.learning.teach import Teacher


class Progress:
    def __init__(self, library: Library, starts: Starts, player: Player, teacher: Teacher) -> None:
        self.library, self.starts, self.player, self.teacher = library, starts, player, teacher
        self.selector = Selector(library, player, teacher)
        self.current = self.best = library.given
        """If learning is cut short, the best is its result."""
        self.is_settled = False
        """Whether the best has solved every start that it met."""
        self._most_solved = 0

    def adopt(self, program: Program) -> None:
        for clause in self.current.without(program.clauses).clauses:
            self.library.record(clause, "dropped")
        for clause in program.without(self.current.clauses).clauses:
            self.library.record(clause, "adopted")
        self.current = program
        if program.rules:
            self.library.journal.report(f"clauses: {len(program.clauses)}, starts met: {len(self.starts.met)}")
            if not self._most_solved:
                self.best = program

    def settle_on(self, program: Program) -> None:
        self.adopt(program)
        self.best, self.is_settled = program, True

    def count_solved(self) -> None:
        """Until one has settled, the best program is the one that has solved most of the required starts."""
        starts = (*self.starts.met, *self.starts.waiting)
        solved = sum(start.required and self.player.has_solved(self.current, start) for start in starts)
        if solved > self._most_solved and not self.is_settled:
            self.best, self._most_solved = self.current, solved

    def try_waiting(self) -> None:
        """A program that one start defeats may still solve most of those that it has yet to meet."""
        starts = [start for start in (*self.starts.met, *self.starts.waiting) if start.required]
        self.player.play(self.current, starts, "check", len(starts) - self._most_solved)
        self.count_solved()

    def scored(self, more: Sequence[Start] = ()) -> Scored:
        """The current program on the suite. Where labels are exact, examples stand in for all but counterexamples."""
        self.player.forget_all_but([self.current])
        suite = self.starts.counterexamples[::-1] if self.teacher.steering else self.starts.suite()
        scored = self.selector.scored(self.current, list(dict.fromkeys([*suite, *more])))
        assert scored
        return scored

    def failures(self, program: Program, starts: Sequence[Start], most: int = 0) -> list[Start]:
        """The first of `starts` that the program fails, up to one more than `most`."""
        return [episode.start for episode in self.player.play(program, starts, "check", most) if not episode.solved]
