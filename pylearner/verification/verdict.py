"""The result of verification, and its wording."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields

from pylearner.verification.counterexample import Counterexample
from pylearner.verification.graphs import Findings, Task


@dataclass(frozen=True)
class Tally:
    """Counts over some starts. A start is a state with a goal."""

    name: str
    """What was covered: a size of a named goal, or a problem."""
    starts: int
    states: int
    """The states that the policy can reach from the starts, these included, counted once for each goal."""
    failing: int
    """The starts from which the policy can go wrong. The next three count them by fault, and may overlap."""
    stuck: int
    looping: int
    breaking: int
    unsolvable: int
    """The starts from which no plan keeps the constraints."""
    unmeasured: int
    """The starts whose state space was past the limit, so that their shortest plans are unknown."""
    unfinished: int
    """The starts from which the policy's own states were past the limit, and only some were checked."""
    compared: int
    """The starts that the policy always solves and whose shortest plan is known. The rest is about these."""
    wasteful: int
    policy_moves: int
    """The total of the policy's moves, where it makes its worst choices."""
    optimal_moves: int
    worst_excess: int

    @property
    def correct(self) -> bool:
        return not self.failing

    @property
    def total_excess(self) -> int:
        return self.policy_moves - self.optimal_moves

    @property
    def optimal(self) -> bool | None:
        """Whether every choice gives a shortest plan; None where that is not known."""
        if self.failing or self.wasteful:
            return False
        return None if self.unmeasured or not self.compared else True


def tally(name: str, task: Task, findings: Findings) -> Tally:
    shortest = task.shortest or {}
    lengths = [(moves, shortest[start]) for start, moves in findings.longest.items() if start in shortest]
    starts = len(task.starts)
    return Tally(
        name,
        starts=starts,
        states=len(task.graph.labels),
        failing=len(set().union(*findings.failing.values())),
        stuck=len(findings.failing["stuck"]),
        looping=len(findings.failing["loop"]),
        breaking=len(findings.failing["broken"]),
        unsolvable=sum(map(task.is_hopeless, task.starts)),
        unmeasured=starts if task.shortest is None else 0,
        unfinished=0 if task.graph.complete else starts,
        compared=len(lengths),
        wasteful=sum(moves > fewest for moves, fewest in lengths),
        policy_moves=sum(moves for moves, _ in lengths),
        optimal_moves=sum(fewest for _, fewest in lengths),
        worst_excess=max((moves - fewest for moves, fewest in lengths), default=0),
    )


def combined(tallies: Sequence[Tally]) -> dict[str, int]:
    """Each count of a Tally, over all of `tallies`."""
    counts = {each.name: [getattr(part, each.name) for part in tallies] for each in fields(Tally)[1:]}
    return {name: max(values) if name == "worst_excess" else sum(values) for name, values in counts.items()}


@dataclass(frozen=True)
class Verdict(Tally):
    """The counts over all starts. `str` gives what `pylearner verify` prints."""

    covered: tuple[Tally, ...]
    """The same counts for each size and each given problem."""
    counterexample: Counterexample | None

    def __str__(self) -> str:
        lines = [
            self._headline(),
            f"Covered: {self.name}; {_count(self.starts, 'start')} and {_count(self.states, 'state')},"
            " whichever open goal and binding a rule takes.",
            "",
            *self._table(),
            "",
            f"Never gets stuck:      {_answer(self.stuck)}",
            f"Never loops:           {_answer(self.looping)}",
            f"Keeps the constraints: {_answer(self.breaking)}",
            *self._remarks(),
        ]
        if self.counterexample:
            lines += ["", f"Smallest counterexample ({self.counterexample.problem.name}):", str(self.counterexample)]
        return "\n".join(lines)

    def _headline(self) -> str:
        if self.failing:
            return f"Wrong: the policy can fail from {self.failing:,} of {_count(self.starts, 'start')}."
        if self.unsolvable == self.starts:
            return "Correct, but only in that it breaks no constraint: no start has a safe plan."
        if self.wasteful:
            return f"Correct, but wasteful: up to {_count(self.worst_excess, 'move')} more than a shortest plan."
        return "Correct and optimal." if self.optimal else "Correct."

    def _table(self) -> list[str]:
        rows = [["", "starts", "failing", "moves", "optimal", "worst excess"]]
        for part in self.covered:
            lengths = (part.policy_moves, part.optimal_moves, part.worst_excess)
            cells = [f"{length:,}" if part.compared else "-" for length in lengths]
            rows.append([part.name, f"{part.starts:,}", f"{part.failing:,}", *cells])
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]

    def _remarks(self) -> list[str]:
        remarks = []
        if self.compared:
            remarks.append(
                f"Excess: {_count(self.total_excess, 'move')} in all and {self.worst_excess:,} at worst. From the"
                f" {_count(self.compared, 'start')} compared, the policy's worst choices take"
                f" {_count(self.policy_moves, 'move')} and shortest plans {self.optimal_moves:,}."
            )
        if self.unsolvable:
            remarks.append(
                f"No safe plan exists from {_count(self.unsolvable, 'start')};"
                " there only a broken constraint counts against the policy."
            )
        if self.unmeasured:
            remarks.append(
                f"Optimality was not measured for {_count(self.unmeasured, 'start')}: the whole state space is past"
                " the limit." + (" Nor is it known whether a safe plan exists there." if self.failing else "")
            )
        if self.unfinished:
            remarks.append(
                f"The check stopped at the limit for {_count(self.unfinished, 'start')}, so there may be more faults."
            )
        return remarks


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _answer(failing: int) -> str:
    return f"no, from {_count(failing, 'start')}" if failing else "yes"
