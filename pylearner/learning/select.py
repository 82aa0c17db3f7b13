"""Select: one score for every program."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import log2
from typing import NamedTuple

from pylearner.learning import settings
from pylearner.learning.library import Library
from pylearner.learning.play import Episode, Player
from pylearner.learning.programs import Program
from pylearner.learning.starts import Start
from pylearner.learning.teach import Teacher
from pylearner.problem import CheckedProblem


class Score(NamedTuple):
    """Lower is better, field by field."""

    failures: float
    unmet: float
    corrections: float
    """The exact examples that it gets wrong, with its size, since a literal must save a correction."""
    cost: float
    """Of its plans, with a share for its size."""


@dataclass(frozen=True)
class Scored:
    program: Program
    score: Score
    episodes: tuple[Episode, ...]
    wrong: tuple[int, ...]
    promise: int = 0
    """Its place among the candidates that still fail where their parent did."""

    @property
    def problems(self) -> list[CheckedProblem]:
        return [episode.start.problem for episode in self.episodes]

    @property
    def failed(self) -> list[Episode]:
        return sorted(
            (e for e in self.episodes if not e.solved),
            key=lambda e: (not e.start.required, not e.start.matters, e.start.size),
        )


class Selector:
    def __init__(self, library: Library, player: Player, teacher: Teacher) -> None:
        self._library, self._player, self._teacher = library, player, teacher

    def _corrections(self, program: Program, wrong: Sequence[int]) -> float:
        return len(wrong) + program.size + settings.IMPERFECTION * bool(wrong) if self._teacher.steering else 0

    def scored(
        self, program: Program, suite: Sequence[Start], most_failures: int = 10**6, wrong: Sequence[int] | None = None
    ) -> Scored | None:
        """None where the program fails more than `most_failures` of the suite."""
        episodes = self._player.play(program, suite, "race", most_failures)
        failed = [episode for episode in episodes if not episode.solved]
        if len(failed) > most_failures:
            return None
        if wrong is None:
            wrong = self._teacher.wrong(program, self._teacher.exact) if self._teacher.steering else ()
        cost = sum(episode.cost for episode in episodes if episode.solved)
        inferences = 1 + sum(episode.inferences for episode in episodes if episode.solved)
        score = Score(
            sum(1 if episode.start.required else 0.5 for episode in failed),
            sum(episode.shortfall for episode in failed),
            self._corrections(program, wrong),
            cost + (abs(cost) + 0.01) * (settings.LITERAL_COST * program.size + settings.TIME_COST * log2(inferences)),
        )
        return Scored(program, score, tuple(episodes), tuple(wrong))

    def by_examples(self, candidates: Iterable[Program], parent: Scored, most: int) -> list[tuple[Program, list[int]]]:
        """The `most` candidates that need fewest corrections, best first. This costs no episode."""
        exact = list(dict.fromkeys([*parent.wrong, *self._teacher.exact]))
        ranked: list[tuple[float, Program, list[int]]] = []
        for program in candidates:
            self._library.journal.check_budget()
            bound = int(ranked[-1][0] - program.size) if len(ranked) == most else len(exact)
            if bound >= 0 and len(wrong := self._teacher.wrong(program, exact, bound)) <= bound:
                ranked = sorted([*ranked, (self._corrections(program, wrong), program, wrong)], key=lambda r: r[0])[
                    :most
                ]
        return [(program, wrong) for _, program, wrong in ranked]

    def most_right(self, candidates: Iterable[Program], most_wrong: int) -> Program | None:
        """The candidate that needs fewest corrections, whatever its size, if they are at most `most_wrong`."""
        counts = {each: len(self._teacher.wrong(each, self._teacher.exact)) for each in dict.fromkeys(candidates)}
        better = [program for program, count in counts.items() if count <= most_wrong]
        return min(better, key=lambda program: (counts[program], program.size), default=None)

    def best(self, candidates: Iterable[Program], parent: Scored, focus: Start | None) -> list[Scored]:
        """The candidates worth going on from, best first. Each first tries `focus`, where the parent failed."""
        ordered = list(dict.fromkeys(episode.start for episode in (*parent.failed, *parent.episodes)))
        programs = [program for program in dict.fromkeys(candidates) if program != parent.program]
        listed: Sequence[tuple[Program, Sequence[int]]] = [(program, ()) for program in programs]
        if self._teacher.steering:
            listed = self.by_examples(programs, parent, 6 if focus else 3)
        found: list[Scored] = []
        partial: dict[frozenset[str], tuple[tuple[float, ...], Program, Sequence[int]]] = {}
        bound = len(parent.failed) + bool(focus)
        for program, wrong in listed:
            fewest = min(each.score.corrections for each in (found or [parent]))
            if self._teacher.steering and not bound and self._corrections(program, wrong) >= fewest:
                break
            if focus and not (episode := self._player.episode(program, focus, "race")).solved:
                # Several changes may be needed, so the most promising of each kind goes on too.
                kind = frozenset(map(self._library.stage_of, program.without(parent.program.clauses).clauses))
                key = self._promise(program, episode)
                if bound >= len(parent.failed) and (kind not in partial or key < partial[kind][0]):
                    partial[kind] = key, program, wrong
            elif scored := self.scored(program, ordered, bound, wrong):
                found.append(scored)
                bound = min(bound, len(scored.failed))
        if bound >= len(parent.failed):
            for place, (_, program, wrong) in enumerate(sorted(partial.values(), key=lambda entry: entry[0])[:3]):
                if scored := self.scored(program, ordered, len(parent.failed) + 2, wrong):
                    found.append(replace(scored, promise=place + 1))
        if focus and listed and not found:
            found += filter(None, [self.scored(listed[0][0], ordered)])

        def rank(scored: Scored) -> tuple[float, int, Score]:
            new = scored.program.without(parent.program.clauses) if focus and not self._teacher.steering else Program()
            return self._merit(scored, new), scored.promise, scored.score

        return sorted(found, key=rank)

    def plainest(self, programs: Sequence[Program], suite: Sequence[Start]) -> Program:
        rivals = filter(None, (self.scored(program, suite) for program in programs))
        return min(rivals, key=lambda each: (self._merit(each, each.program), each.score)).program

    def _merit(self, scored: Scored, new: Program) -> float:
        """Its failures, and a share of one for each condition of the `new` clauses that was fitted to examples."""
        return scored.score.failures + settings.PATCH_COST * self._library.patchwork(new.clauses)

    def _promise(self, program: Program, episode: Episode) -> tuple[float, ...]:
        """Whether the blamed choices are mended, and then how near to the goal the episode still fails."""
        wrong = len(self._teacher.wrong(program, self._teacher.corrected[-2:]))
        return wrong, self._teacher.is_doomed(program, episode), episode.outcome != "stuck", episode.shortfall
