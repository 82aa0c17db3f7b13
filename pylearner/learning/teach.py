"""Teach: turn a failed episode into lessons, and keep the good and bad examples that they give."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pylearner.learning import settings
from pylearner.learning.lessons import Lesson, read_lesson
from pylearner.learning.library import Library
from pylearner.learning.play import Episode, Player
from pylearner.learning.programs import Clause, Program
from pylearner.learning.starts import Start
from pylearner.terms import Term, compound


class Teacher:
    def __init__(self, library: Library, player: Player, rng: random.Random, *, exact: bool) -> None:
        self._library, self._player, self._rng = library, player, rng
        self._too_large = 10**9
        self._careful = self._after_dead_end = False
        self.steering = exact
        """Whether learning still aims at a policy that exact labels find optimal."""
        self._counted = library.call("work_done")
        self._reviews: dict[tuple[str, Start], tuple[str, list[Lesson]]] = {}
        self._noted: set[tuple[Program, Start]] = set()
        self.exact: list[int] = []
        """The examples in which every action has its label."""
        self.corrected: list[int] = []
        """The examples in which a policy was stuck or chose badly."""
        if not exact:
            self.stop_steering()
        self.examples_of: defaultdict[Clause, list[int]] = defaultdict(list)
        """The examples in which each rule was taught, or fired in a solved episode."""

    def _budget(self, start: Start | None = None) -> Term:
        states = self._library.journal.settings.teacher_states // (8 if start and start.is_spare else 1)
        exact = settings.EXACT_STATES if not start or start.size < self._too_large else 0
        care = "careful" if self._careful else "quick"
        return compound("budget", [str(states), str(exact), care, str(states * settings.INFERENCES_A_STATE)])

    def stop_steering(self) -> None:
        """Waste is no longer a fault. With chance, exact values still tell a risk from bad luck."""
        self.steering = False
        self.exact, self.corrected = [], []
        self._reviews.clear()
        self._library.call("waste_forgiven")
        if not self._library.domain.has_chance:
            self._too_large = 0

    def count_work(self) -> None:
        journal, now = self._library.journal, self._library.call("work_done")
        journal.expanded = now["expanded"] - self._counted["expanded"]
        journal.successors = now["successors"] - self._counted["successors"]

    def review(self, program: Program, episode: Episode) -> tuple[str, list[Lesson]]:
        """The verdict of `corrections/5` on a failed episode, and its lessons."""
        start = episode.start
        key = self._library.printed(program).policy.text, start
        if key not in self._reviews:
            self._library.journal.check_budget()
            answer = self._player.about(program, "reviewed", start.handle, start.seed, self._budget(start))
            lessons = [self._lesson(program, lesson) for lesson in answer["lessons"]]
            for lesson in lessons:
                self._player.count_demonstration(start, len(lesson.steps))
            self._after_dead_end = any(lesson.error == "dead end" for lesson in lessons)
            self._careful |= self._after_dead_end
            self._reviews[key] = answer["verdict"], lessons
            self.count_work()
        return self._reviews[key]

    def is_doomed(self, program: Program, episode: Episode) -> bool:
        start = episode.start
        return self._after_dead_end and bool(self._player.about(program, "is_doomed", start.handle, start.seed))

    def follow(self, program: Program, start: Start, actions: Sequence[Term]) -> Lesson:
        """The lesson of a user's demonstration."""
        self._player.count_demonstration(start, len(actions))
        policy = self._library.printed(program).policy
        return self._lesson(program, policy.call("learning", "demonstrated", start.handle, actions))

    def correct(self, program: Program, example: int) -> Lesson | None:
        """The lesson of an exact example that the program gets wrong."""
        answer = self._library.printed(program).policy.call("learning", "corrected", example, self._budget())
        self.count_work()
        return answer and self._lesson(program, answer)

    def agenda(self, example: int) -> tuple[Clause, ...]:
        """Orders between the kinds of goal, as the teacher reaches them from the start of this example's problem."""
        handles = self._library.printed(Program()).policy.call("learning", "goal_agenda", example, self._budget())
        self.count_work()
        return self._library.derived("order", handles)

    def survey(self, program: Program, episode: Episode) -> list[int]:
        """Label some states around a start exactly. In a problem too large for that, label those next to the goal."""
        start, examples = episode.start, None
        if not self.steering or start.kind not in ("given", "generated"):
            return []
        seeds = [self._rng.getrandbits(30) for _ in range(settings.SURVEYED_STATES)]
        if start.size < self._too_large:
            examples = self._library.call("surveyed", start.handle, seeds, self._budget(start))
        if examples is None:
            self._too_large = min(start.size, self._too_large)
            is_near = episode.solved and start.size < settings.LARGEST_LABELLED
            examples = (
                self._player.about(program, "near_examples", start.handle, start.seed, seeds[:4]) if is_near else []
            )
        self.count_work()
        known = set(self.exact)
        new = [example for example in examples if example not in known]
        self.exact += new
        if len(self.exact) > settings.MOST_EXACT_EXAMPLES:
            kept = {*self.corrected, *new, *self._rng.sample(self.exact, settings.MOST_EXACT_EXAMPLES * 3 // 4)}
            self.exact = [example for example in self.exact if example in kept]
        return new

    def some_examples(self, program: Program) -> list[int]:
        """A spread of the examples, few enough to try each of the program's clauses in."""
        most = min(settings.MOST_EXACT_EXAMPLES, 1 + settings.MOST_TRIALS // (1 + len(program.clauses)))
        known = list(
            dict.fromkeys([*self.exact, *self.corrected, *(e for own in self.examples_of.values() for e in own)])
        )
        return known[:: 1 + len(known) // most]

    def note_successes(self, program: Program, episodes: Sequence[Episode]) -> None:
        """Each step of a solved episode is a good example of the rules that chose it."""
        solved = [
            episode.start
            for episode in episodes
            if self._player.has_solved(program, episode.start) and (program, episode.start) not in self._noted
        ]
        self._noted |= {(program, start) for start in solved}
        runs = self._player.runs(sorted(solved, key=lambda start: start.size)[: settings.SUITE_SIZE // 2])
        owners = self._library.printed(program).owners
        for example, rules in self._player.about(program, "good_examples", runs):
            for rule in rules:
                self.examples_of[owners[rule - 1]].append(example)

    def wrong(self, program: Program, examples: Sequence[int], most: int = 10**6) -> list[int]:
        """Those of `examples`, up to one more than `most`, in which the program needs correcting."""
        policy = self._library.printed(program).policy
        return list(policy.call("learning", "wrong_examples", examples, most)) if examples else []

    def why_unsolvable(self, start: Start) -> str:
        answer = self._library.call("why_unsolvable", start.handle)
        goals, constraints = ", ".join(answer["goals"][:5]), self._library.constraints
        if constraints and not answer["relaxed"]:
            return f"the constraints ({', '.join(dict.fromkeys(constraints))}) leave no way to the goal {goals}"
        return f"the teacher cannot reach the goal {goals}: no sequence of actions leads there"

    def _lesson(self, program: Program, answer: dict[str, Any]) -> Lesson:
        lesson = read_lesson(self._library, program, answer)
        for step in lesson.steps:
            for rule in {rule for chain in step.chains for rule in chain.rules}:
                self.examples_of[rule].append(step.example)
        if lesson.example not in self.corrected:
            self.corrected.append(lesson.example)
        return lesson
