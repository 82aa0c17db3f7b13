"""The result of verification, and its wording."""

from __future__ import annotations

from dataclasses import dataclass

from pylearner.verification.counterexample import Counterexample
from pylearner.verification.tally import Tally


@dataclass(frozen=True)
class Impossible:
    """A given problem that no policy is sure to solve, or a generator that has only such problems."""

    name: str
    best_probability: float | None
    """None where it is only known to be below 1."""
    goals: tuple[str, ...] = ()
    """Goals that are known to be out of reach, each on its own."""

    def __str__(self) -> str:
        if self.best_probability is None:
            return f"No sure policy exists for {self.name}: every policy runs a risk of a dead end."
        if self.best_probability:
            odds = _probability(self.best_probability)
            return f"No sure policy exists for {self.name}: the best reaches the goal with probability {odds}."
        goal = f"the goal {self.goals[0]}" if self.goals else "the goal"
        return f"Not solvable: {goal} of {self.name} cannot be reached."


@dataclass(frozen=True)
class Verdict(Tally):
    """The counts over all starts. `str` gives what `pylearner verify` prints."""

    covered: tuple[Tally, ...]
    """The same counts for each size and each given problem."""
    impossible: tuple[Impossible, ...]
    counterexample: Counterexample | None

    @property
    def correct(self) -> bool:
        return not self.failing and not self.impossible

    def __str__(self) -> str:
        lines = [
            *self._headlines(),
            f"Covered: {self.name}; {_count(self.starts, 'start')} and {_count(self.states, 'state')},"
            f" in every order of facts and goals{', and with every outcome' if self.has_chance else ''}.",
            "",
            *self._table(),
            "",
        ]
        if self.failing or not self.impossible:
            lines += [
                f"Never gets stuck:      {_answer(self.stuck)}",
                f"Never loops:           {_answer(self.looping)}",
                f"Keeps the constraints: {_answer(self.breaking)}",
            ]
        lines += self._remarks()
        if self.counterexample:
            lines += ["", f"Smallest counterexample ({self.counterexample.problem.name}):", str(self.counterexample)]
        return "\n".join(lines)

    def _headlines(self) -> list[str]:
        lines = list(map(str, self.impossible))
        if self.failing:
            least = "at least " if self.unfinished and self.failing < self.starts else ""
            return [
                f"Wrong: the policy can fail from {least}{self.failing:,} of {_count(self.starts, 'start')}.",
                *lines,
            ]
        if lines:
            return lines
        if self.unproven:
            return ["Correct in every order that was run, but not proven for all."]
        if self.wasteful:
            best = "the best policy" if self.has_chance else "a cheapest plan" if self.has_costs else "a shortest plan"
            return [f"Correct, but wasteful: up to {self._amount(self.worst_excess)} more than {best}."]
        return ["Correct and optimal." if self.optimal else "Correct."]

    def _amount(self, cost: float) -> str:
        return f"{_number(cost)} in cost" if self.has_costs else _count(cost, "move")

    def _table(self) -> list[str]:
        if self.has_chance:
            headings = ["probability", "best", "expected cost", "best"]
        else:
            headings = ["cost" if self.has_costs else "moves", "optimal", "worst excess"]
        rows = [["", "starts", "failing", *headings]]
        rows += ([part.name, f"{part.starts:,}", f"{part.failing:,}", *_figures(part)] for part in self.covered)
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]

    def _remarks(self) -> list[str]:
        remarks = []
        if self.has_chance:
            remarks.append(
                "The figures are for the order in which each problem is written. Cost is counted until the goal is"
                " reached or is out of reach."
            )
        elif self.compared:
            remarks.append(
                f"Excess: {self._amount(self.total_excess)} in all and {_number(self.worst_excess)} at worst. From the"
                f" {_count(self.compared, 'start')} compared, the policy's worst choices take"
                f" {self._amount(self.policy_moves)} and {'cheapest' if self.has_costs else 'shortest'} plans"
                f" {_number(self.optimal_moves)}."
            )
        if self.unsolvable and self.has_chance:
            remarks.append(
                f"No sure policy exists from {_count(self.unsolvable, 'start')};"
                " there only a probability below the best counts against the policy."
            )
        elif self.unsolvable:
            remarks.append(
                f"No safe plan exists from {_count(self.unsolvable, 'start')};"
                " there only a broken constraint counts against the policy."
            )
        if self.unmeasured:
            remarks.append(
                f"Optimality was not measured for {_count(self.unmeasured, 'start')}: the whole state space is past"
                f" the limit{', or a reward can be earned without end' if self.has_costs else ''}."
                + (" Nor is it known whether a safe plan exists there." if self.failing else "")
            )
        if self.unproven:
            remarks.append(
                f"From {_count(self.unproven, 'start')} some choices lead to a fault, but no order was found that"
                " makes them. Orders are not followed through a cut, a list or a conditional effect."
            )
        if self.unfinished:
            remarks.append(
                f"The check stopped early for {_count(self.unfinished, 'start')}, so there may be more faults."
            )
        return remarks


def _figures(part: Tally) -> list[str]:
    if not part.has_chance:
        costs = (part.policy_moves, part.optimal_moves, part.worst_excess)
        return [_number(cost if part.compared else None) for cost in costs]
    values = [(part.probability, part.expected_cost), (part.best_probability, part.best_expected_cost)]
    return [*(_probability(odds) for odds, _ in values), *(_number(cost if odds else None) for odds, cost in values)]


def _number(number: float | None) -> str:
    return "-" if number is None else f"{round(number, 4) + 0:,.4f}".rstrip("0").removesuffix(".")


def _probability(probability: float | None) -> str:
    """Only a sure thing is written 1."""
    if probability is None:
        return "-"
    return "0.9999" if 0.9999 < probability < 1 else f"{probability:.4g}"


def _count(number: float, noun: str) -> str:
    return f"{_number(number)} {noun}{'' if number == 1 else 's'}"


def _answer(failing: int) -> str:
    return f"no, from {_count(failing, 'start')}" if failing else "yes"
