"""Asking the teacher for demonstrations."""

from __future__ import annotations

from dataclasses import dataclass

from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.drafts import Draft
from pylearner.terms import Term, atom


@dataclass(frozen=True)
class Answer:
    result: str
    """`plan`, `impossible`, or `unknown` where the search gave up."""
    actions: Actions
    unmet: Actions
    """The goals known to be out of reach or, failing that, those that were asked for."""


class Teacher:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._answers: dict[tuple[Start, Actions, str, tuple[object, ...]], Answer] = {}

    def ask(self, start: Start, kind: str = "all", after: Actions = (), draft: Draft | None = None) -> Answer:
        """A way to `all` the goals, or to `one_of` those that `draft` leaves open, `after` some actions."""
        orders = draft.orders if draft and kind == "one_of" else ()
        key = (start, after, kind, orders)
        if key not in self._answers:
            journal = self._arena.journal
            journal.check_budget()
            policy = self._arena.workshop.printed(Draft((), orders)).policy
            reply = policy.call("episodes", "teach", start.term, after, atom(kind), journal.settings.teacher_states)
            journal.expanded += reply["expanded"]
            journal.work += reply["generated"]
            answer = Answer(reply["result"], tuple(map(Term, reply["actions"])), tuple(map(Term, reply["unmet"])))
            if answer.result == "plan" and kind != "unsafe":
                self.count(start, answer.actions)
            self._answers[key] = answer
        return self._answers[key]

    def count(self, start: Start, actions: Actions) -> Episode:
        """Count a demonstration, the teacher's or the user's."""
        self._arena.journal.count("demonstration", start.goal, start.problem.name, len(actions), "solved")
        self._arena.journal.say(f"demonstration on {start.problem.name}, of length {len(actions)}")
        return Episode(start, actions, "solved")

    def why_unsolvable(self, start: Start) -> str | None:
        """The reason, where the teacher can prove that `start` has no solution."""
        answer = self.ask(start)
        if answer.result != "impossible":
            return None
        goals = ", ".join(answer.unmet[:5])
        constraints = self._arena.workshop.constraints
        if constraints and self.ask(start, "unsafe").result == "plan":
            return f"the constraints ({', '.join(dict.fromkeys(constraints))}) leave no way to the goal {goals}"
        return f"the teacher cannot reach the goal {goals}: no sequence of actions leads there"
