"""The starts that the learner meets: the training problems from small to large, and hard new ones."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from statistics import median

from pylearner.learning import settings
from pylearner.learning.library import Library
from pylearner.problem import CheckedProblem
from pylearner.terms import atom

HARD_KINDS = ("shuffled", "crowded", "regoaled", "grown", "walked", "partial")


@dataclass(frozen=True)
class Start:
    handle: int
    seed: int
    """Draws the outcomes, where actions have chance."""
    problem: CheckedProblem = field(compare=False)
    kind: str = field(compare=False)
    """`given`, `generated`, `generated in part`, or one of `HARD_KINDS`."""
    is_large: bool = field(default=False, compare=False)
    """It was generated at one of the larger sizes."""

    @property
    def required(self) -> bool:
        """The policy is wrong if it fails here. Other starts may be unlike any problem that the user has."""
        return self.kind in ("given", "generated", "shuffled")

    @property
    def matters(self) -> bool:
        """It is worth the full effort. Users leave out goals that a generator always gives."""
        return self.required or self.kind == "generated in part"

    @property
    def is_spare(self) -> bool:
        """It is not worth a long search, as other starts can show the same fault."""
        return not self.required or self.is_large

    @property
    def size(self) -> int:
        return size_of(self.problem)


def size_of(problem: CheckedProblem) -> int:
    return len(problem.init) + len(problem.goal)


class Starts:
    def __init__(self, library: Library, given: Sequence[CheckedProblem], goal: str | None, rng: random.Random) -> None:
        self._library = library
        self._goal = goal
        self._rng = rng
        self._discards: Counter[str] = Counter()
        self._required: list[Start] = []
        self._discarded: set[Start] = set()
        self._seen: set[CheckedProblem] = set()
        self._draws = settings.DRAWS if library.domain.has_chance else 1
        starts = self._added(given, "given")
        kept = int(len(given) * settings.KEPT_BACK) * self._draws
        self.waiting = starts[: len(starts) - kept]
        """The given starts that have not been met."""
        self.kept_back = starts[len(starts) - kept :]
        self.met: list[Start] = []
        self.counterexamples: list[Start] = []
        self._work_before = 0
        self._new = self._new_starts()
        self._most_met = len(starts) + settings.MOST_NEW_STARTS

    def _added(self, problems: Sequence[CheckedProblem], kind: str, *, is_large: bool = False) -> list[Start]:
        handles = self._library.call("added_starts", [problem.term for problem in problems])
        starts = [
            Start(handle, self._rng.getrandbits(30), problem, kind, is_large)
            for handle, problem in zip(handles, problems, strict=True)
            for _ in range(self._draws)
        ]
        self._required += starts
        return starts

    @property
    def are_generated(self) -> bool:
        return bool(self._goal)

    def new_start(self) -> Start | None:
        """None once there have been enough, or where nothing new can be made."""
        attempts = islice(self._new, len(HARD_KINDS) * 8)
        return next(filter(None, attempts), None) if len(self.met) < self._most_met else None

    def restart(self) -> None:
        """Meet the given and generated starts afresh, in another order, still roughly from small to large."""
        met = [start for start in self.met if start.kind in ("given", "generated") and not start.is_large]
        self.waiting = sorted(met + self.waiting, key=lambda start: start.size * self._rng.uniform(1, 2))
        self.met, self.counterexamples = [], []
        self._work_before = self._library.journal.work

    def note_failures(self, failed: Sequence[Start]) -> None:
        """Small, required counterexamples teach best. The others are met again once those are mended."""
        failed = [start for start in failed if start.required] or failed
        smallest = min((start.size for start in failed), default=0)
        new = [start for start in failed if start.size <= 1.5 * smallest]
        self.counterexamples = list(dict.fromkeys([*self.counterexamples, *new]))

    def is_small(self, start: Start) -> bool:
        return start.kind == "given" or start.size <= 1.2 * median(each.size for each in self.met)

    def is_doubtful(self, start: Start) -> bool:
        """Starts of this kind have too often had no solution."""
        return not start.matters and self._discards[start.kind] >= settings.MOST_DISCARDS

    def all_required(self) -> list[Start]:
        """Met or not, and before a restart too."""
        return [start for start in self._required if start not in self._discarded]

    def met_earlier(self) -> list[Start]:
        """The generated starts that were met only before a restart."""
        met = set(self.met)
        return [start for start in self.all_required() if start.kind == "generated" and start not in met]

    def largest(self) -> list[Start]:
        required = sorted((start for start in self.met if start.required), key=lambda start: start.size)
        return required[-settings.SUITE_SIZE // 3 :]

    def discard(self, start: Start) -> None:
        """Stop training on a start that cannot be learned from."""
        self._discards["partial" if start.kind == "generated in part" else start.kind] += start not in self._discarded
        self._discarded.add(start)
        for starts in (self.met, self.counterexamples):
            if start in starts:
                starts.remove(start)

    def suite(self) -> list[Start]:
        """The starts that candidates are compared on: the counterexamples, latest first, and a spread of the rest."""
        others = [start for start in self.met if start not in self.counterexamples and start.required]
        # The largest take long to play, and become counterexamples if they matter.
        others = sorted(others, key=lambda start: start.size)[: 1 + len(others) * 3 // 4]
        room = max(settings.SUITE_SIZE - len(self.counterexamples), settings.SUITE_SIZE // 3)
        return self.counterexamples[::-1] + others[:: max(1, -(-len(others) // room))]

    def _new_starts(self) -> Iterator[Start | None]:
        """Generated and hard starts take turns. None stands for an attempt that gave nothing new."""
        sizes = cycle(settings.GENERATED_SIZES)
        for turn, kind in enumerate(cycle(("partial",) if self._goal else HARD_KINDS)):
            if self._goal:
                size = next(sizes)
                for problem in self._library.domain.sample(self._goal, [size], self._rng):
                    if problem not in self._seen:
                        self._seen.add(problem)
                        yield self._added([problem], "generated", is_large=size > settings.SMALL_SIZE)[0]
            is_due = not self._goal or turn >= len(settings.GENERATED_SIZES)
            work = self._library.journal.work - self._work_before
            is_due &= kind == "shuffled" or work < settings.WORK_FOR_HARD_STARTS
            yield self._hard_start(kind) if is_due and self._discards[kind] < settings.MOST_DISCARDS else None

    def probes(self, count: int = settings.PROBES) -> list[Start]:
        """Starts larger than those that were given, which may well have no solution."""
        kinds = islice(cycle(("grown", "grown", "crowded")), count)
        return [start for kind in kinds if (start := self._hard_start(kind))]

    def _hard_start(self, kind: str) -> Start | None:
        origins = [start for start in self.met if start.kind in ("given", "generated")]
        # A generator already varies the state and the goals.
        wanted = (kind == "partial" or not self._goal) and self._library.journal.settings.uses("hard-starts")
        if not origins or not wanted:
            return None
        origin, seed = self._rng.choice(origins), self._rng.getrandbits(30)
        answer = self._library.call("made_start", atom(kind), origin.handle, seed)
        if answer is None:
            return None
        problem = CheckedProblem(tuple(answer["init"]), tuple(answer["goal"]), f"{origin.problem.name} ({kind})")
        return Start(answer["start"], seed, problem, "generated in part" if origin.kind == "generated" else kind)
