"""Checks a plan against a PDDL domain and problem.

It shares no code with pylearner or with the parser that pylearner uses, so that a mistake in either cannot hide
itself. It covers ADL, derived predicates, numbers and metrics. With chance, a plan is the actions of one run, and is
valid where some choice of outcomes makes every step legal and ends in the goal.

    python benchmarks/validator.py DOMAIN PROBLEM PLAN
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from typing import NamedTuple

if not __package__:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.semantics.state import Change, Fact
from benchmarks.semantics.task import IllegalStep, Task
from benchmarks.semantics.text import UnreadablePddl, code, shown

MAX_GUESSES = 200_000


class InvalidPlan(Exception):
    """The plan does not solve the problem. The message gives the step and the cause."""


class Verdict(NamedTuple):
    length: int
    cost: float | None
    """By the problem's metric, or else the domain's own costs. None with neither."""


def validate(domain: Path, problem: Path, plan: Path) -> int:
    """The length of the plan. Raises InvalidPlan unless every step is legal and the goal holds at the end."""
    return judge(domain, problem, plan).length


def judge(domain: Path, problem: Path, plan: Path) -> Verdict:
    """As `validate`, with the plan's cost."""
    task = Task(_text(domain), _text(problem))
    steps = _steps(_text(plan))
    try:
        _follow(task, steps, jumping=True)
    except InvalidPlan:
        task = Task(_text(domain), _text(problem))
        _follow(task, steps, jumping=False)
    return Verdict(len(steps), task.cost())


def _follow(task: Task, steps: list[Fact], *, jumping: bool) -> None:
    """Searches depth first for outcomes that fit the steps, and leaves the task at the end of that run.

    With `jumping`, an illegal step blames the last guess about one of its objects. That is quick, but may miss a run.
    """
    wanted = {tuple(goal) for goal in task.goals if all(isinstance(word, str) for word in goal)}
    named = set(re.findall(r"[^\s()]+", shown(task.goals)))

    def promise(change: Change) -> tuple[int, ...]:
        """A wrong guess of success shows when the action is tried again, but one of failure only at the end."""
        return len(change.adds & wanted), sum(fact[0] in named for fact in change.adds), len(change.adds)

    undoing: list[Change] = []
    untried: list[tuple[int, Change]] = []
    seen: set[tuple[int, int]] = set()
    furthest = (-1, "")
    while True:
        done = len(undoing)
        if done == len(steps):
            if (goal := task.unmet_goal()) is None:
                return
            furthest = max(furthest, (done, f"after step {done}: the goal {shown(goal)} does not hold"))
        elif (done, task.state.fingerprint) not in seen:
            seen.add((done, task.state.fingerprint))
            try:
                changes = [change for _, change in task.outcomes(steps[done])]
            except IllegalStep as cause:
                furthest = max(furthest, (done, f"step {done + 1}, {shown(steps[done])}: {cause}"))
                while jumping and untried and set(steps[untried[-1][0]][1:]).isdisjoint(steps[done][1:]):
                    untried.pop()
            else:
                untried += [(done, change) for change in sorted(changes, key=promise)]
        if not untried:
            raise InvalidPlan(furthest[1])
        if len(seen) > len(steps) + MAX_GUESSES:
            raise InvalidPlan(f"{furthest[1]} (in the best of {MAX_GUESSES:,} guesses at the outcomes)")
        done, change = untried.pop()
        while len(undoing) > done:
            task.state.apply(undoing.pop())
        undoing.append(task.state.apply(change))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _steps(text: str) -> list[Fact]:
    steps: list[Fact] = []
    for line in filter(None, map(str.strip, code(text).split("\n"))):
        found = re.fullmatch(r"(?:[\d.]+\s*:)?\s*\(\s*([^()\s][^()]*)\)\s*(?:\[[\d.]+\])?", line)
        if not found:
            raise InvalidPlan(f"step {len(steps) + 1}: not an action: {line}")
        steps.append(tuple(found[1].split()))
    return steps


def main() -> int:
    parser = argparse.ArgumentParser(description="Check a plan. Status: 0 valid, 1 invalid, 2 unreadable input.")
    for name in ("domain", "problem", "plan"):
        parser.add_argument(name, type=Path)
    files = parser.parse_args()
    try:
        length, cost = judge(files.domain, files.problem, files.plan)
    except InvalidPlan as error:
        print(f"{files.plan}: {error}", file=sys.stderr)
        return 1
    except (UnreadablePddl, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"valid, of length {length}" + ("" if cost is None else f" and cost {cost:.12g}"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
