"""Once nothing fails: shorten the program and fill its gaps, as far as it still solves all that it did."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile

from pylearner.learning import settings
from pylearner.learning.mend import Mender
from pylearner.learning.programs import Program
from pylearner.learning.progress import Progress
from pylearner.learning.propose import Proposer
from pylearner.learning.shorten import batchings, nearest_firsts, shortenings
from pylearner.learning.starts import Start


def finish(progress: Progress, proposer: Proposer, mender: Mender) -> None:
    starts = progress.starts
    if progress.teacher.steering:
        # The exact examples judge the small generated starts, at no cost in episodes.
        trials = list(dict.fromkeys([*starts.largest()[-2:], *(s for s in starts.met if s.kind == "given")]))
        if progress.library.patchwork(progress.current.clauses) > settings.PLAIN_ENOUGH:
            # Fitted conditions can be right in every example, and still lose a start.
            trials = list(starts.met)
            scored = progress.scored()
            lists = progress.selector.best(proposer.decision_lists(), scored, None)
            _take_first(progress, (each.program for each in lists if each.score < scored.score), trials)
        _shorten(progress, [], trials)
    else:
        probed = progress.player.play(progress.current, starts.probes(), "check")
        larger = sorted((episode.start for episode in probed if episode.solved), key=lambda start: start.size)
        trials, more = [*starts.met, *larger], [*starts.largest(), *larger[-settings.PROBES_IN_SUITE :]]
        _go_nearest(progress, more, trials)
        _batch(progress, mender, more, trials)
        _shorten(progress, more, trials)
        # A generator has shown what its problems need. Given problems may all have missed something.
        for fuller in proposer.reserves(
            progress.current, partial(_solves, progress, trials), strict=starts.are_generated
        ):
            progress.settle_on(fuller)


def _solves(progress: Progress, starts: Sequence[Start], program: Program) -> bool:
    return not progress.failures(program, starts)


def _take_first(progress: Progress, programs: Iterable[Program], trials: Sequence[Start]) -> None:
    progress.settle_on(next((each for each in programs if _solves(progress, trials, each)), progress.current))


def _batch(progress: Progress, mender: Mender, more: Sequence[Start], trials: Sequence[Start]) -> None:
    """Take the shortcuts that save most together, even if the program then needs mending."""
    before = progress.scored(more)
    costs = {episode.start: episode.cost for episode in before.episodes if episode.solved}

    def saving(program: Program) -> float:
        solved = [each for each in progress.player.play(program, costs, "race", len(costs) // 2) if each.solved]
        return sum(costs[episode.start] - episode.cost for episode in solved)

    savings = {program: saving(program) for program in batchings(progress.library, before)}
    best = max(savings, key=savings.__getitem__, default=None)
    if best and savings[best] > settings.WORTHWHILE_SAVING * abs(sum(costs.values())):
        progress.adopt(best)
        if (scored := progress.scored(more)).failed:
            mender.mend_failures(scored, settings.PATIENT_LESSONS // 3)
        added = progress.library.patchwork(progress.current.without(best.clauses).clauses)
        is_better = added <= settings.PLAIN_ENOUGH and progress.scored(more).score < before.score
        progress.settle_on(
            progress.current if is_better and _solves(progress, trials, progress.current) else before.program
        )


def _go_nearest(progress: Progress, more: Sequence[Start], trials: Sequence[Start]) -> None:
    """What this saves grows with the problem, so on small ones it need not pay for its length."""
    before = progress.scored(more)
    few = [episode.start for episode in before.episodes if episode.solved]
    many = sorted(trials, key=lambda start: start.size)[-2 * settings.SUITE_SIZE :]
    for rule, clauses in list(nearest_firsts(progress.library, before)):
        nearer = progress.current.inserting(clauses, rule)
        saving = _share_saved(progress, nearer, few)
        # A few starts may hide a saving by luck.
        if 0 < saving <= settings.WORTHWHILE_SAVING:
            saving = _share_saved(progress, nearer, many)
        if saving > settings.WORTHWHILE_SAVING:
            _take_first(progress, [nearer], trials)


def _share_saved(progress: Progress, program: Program, starts: Sequence[Start]) -> float:
    """Of the current program's cost. None is saved by a program that fails, or is much slower."""
    old, new = (progress.player.play(each, starts, "race", 0) for each in (progress.current, program))
    cost, new_cost = (sum(episode.cost for episode in episodes) for episodes in (old, new))
    time, new_time = (sum(episode.inferences for episode in episodes) for episodes in (old, new))
    is_sound = all(episode.solved for episode in (*old, *new)) and new_time < settings.MOST_SLOWING * time
    return (cost - new_cost) / abs(cost) if is_sound and cost else 0


def _shorten(progress: Progress, more: list[Start], trials: Sequence[Start]) -> None:
    """Edits are judged on the suite and `more`. Where their result fails a trial, that trial judges them too."""
    for _ in range(settings.MOST_SHORTENINGS):
        steps = list(shortenings(progress.library, progress.selector, progress.teacher, progress.scored(more)))
        failed = progress.failures(steps[-1], trials, 2) if steps else []
        more += failed
        sound = list(takewhile(partial(_solves, progress, failed), steps)) if failed else steps
        _take_first(progress, sound[-1:], trials)
        if not failed:
            break
