"""Once nothing fails: shorten the program and fill its gaps, as far as it still solves all that it did."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile

from pylearner.learning import settings
from pylearner.learning.programs import Program
from pylearner.learning.progress import Progress
from pylearner.learning.propose import Proposer
from pylearner.learning.shorten import shortenings
from pylearner.learning.starts import Start


def finish(progress: Progress, proposer: Proposer) -> None:
    starts = progress.starts
    if progress.teacher.steering:
        # The exact examples judge the small starts, at no cost in episodes.
        trials = starts.largest()[-2:]
        if progress.library.patchwork(progress.current.clauses) > settings.PLAIN_ENOUGH:
            scored = progress.scored()
            lists = progress.selector.best(proposer.decision_lists(), scored, None)
            _take_first(progress, (each.program for each in lists if each.score < scored.score), trials)
        _shorten(progress, [], trials)
    else:
        probed = progress.player.play(progress.current, starts.probes(), "check")
        trials = [*starts.met, *(episode.start for episode in probed if episode.solved)]
        _shorten(progress, starts.largest(), trials)
        _take_first(progress, list(proposer.reserves(progress.current))[::-1], trials)


def _solves(progress: Progress, starts: Sequence[Start], program: Program) -> bool:
    return not progress.failures(program, starts)


def _take_first(progress: Progress, programs: Iterable[Program], trials: Sequence[Start]) -> None:
    progress.settle_on(next((each for each in programs if _solves(progress, trials, each)), progress.current))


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
