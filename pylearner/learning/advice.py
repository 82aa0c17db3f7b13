"""A few lines on what defeats a policy."""

from __future__ import annotations

from collections.abc import Sequence

from pylearner.engine import OutOfTimeError, time_limit
from pylearner.learning.library import Library
from pylearner.learning.play import Player
from pylearner.learning.programs import Program
from pylearner.learning.starts import Start
from pylearner.problem import CheckedProblem

_MOST_SECONDS = 3
_ENDINGS = {
    "stuck": "no rule fires",
    "loop": "it goes round in a loop",
    "broken": "it breaks a constraint",
    "cut_off": "it wanders without end",
}


def advice(
    library: Library, player: Player, program: Program, starts: Sequence[Start]
) -> tuple[CheckedProblem, list[str]] | None:
    """The smallest of `starts` that the finished program fails, and why. This evaluates it, and is not counted."""
    ordered = sorted(starts, key=lambda start: start.size)
    runs = player.runs(ordered)
    try:
        with time_limit(_MOST_SECONDS):
            found = library.printed(program).policy.call("learning", "first_defeat", runs)
    except OutOfTimeError:
        return None
    if found is None:
        return None
    problem, goals = ordered[found["place"]].problem, found["unmet"]
    more = f" and {len(goals) - 1} more" if len(goals) > 1 else ""
    ending = _ENDINGS[found["outcome"]]
    lines = [
        f"The smallest problem that it fails is {problem.name}: after {found['steps']} steps {ending}.",
        f"The goal that defeats it is {goals[0]}{more}." if goals else "",
    ]
    taken = {rule.action.rpartition("/")[0] for rule in program.rules}
    if not found["way"]:
        lines.append(
            "The teacher finds no way on from there, so an earlier choice was wrong, or the search is too hard."
        )
    elif missing := [name for name, _ in found["way"] if name not in taken]:
        lines.append(f"No rule takes {missing[0]}, which the teacher needs from there.")
    else:
        lines.append(f"The teacher would take {found['way'][0][1]} there, and no short rule was found that says when.")
    return problem, [line for line in lines if line]
