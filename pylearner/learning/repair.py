"""Repair: guard the rules against a broken constraint, and record how each error was mended."""

from __future__ import annotations

from collections.abc import Sequence

from pylearner.learning.lessons import Lesson
from pylearner.learning.library import Library
from pylearner.learning.play import Episode, Player
from pylearner.learning.programs import Program


def guard(library: Library, player: Player, program: Program, episode: Episode) -> None:
    """Regress the constraint that the episode broke into every rule with its last action."""
    if not episode.constraint or not library.journal.settings.repair:
        return
    step = player.about(program, "last_step", episode.start.handle, episode.start.seed)
    rule = library.printed(program).owners[step["rules"][-1] - 1]
    if not library.guard(rule, episode.constraint):
        return
    children = library.guarded(rule)
    for child in children:
        library.record(child, f"avoids {episode.constraint}")
    library.journal.note_repair(
        step["state"], step["action"], episode.constraint, rule.text, [c.text for c in children]
    )
    library.journal.say(f"repaired a rule that broke {episode.constraint}")


def record(library: Library, lessons: Sequence[Lesson], before: Program, after: Program) -> None:
    """Note the change that was adopted after a loop, a dead end or an undone goal."""
    lesson = next((lesson for lesson in lessons if lesson.blamed), None)
    if lesson:
        rule = next((rule for rule in lesson.blamed if rule not in after), lesson.blamed[0])
        clauses = [clause for clause in after.clauses if clause == rule or clause not in before]
        library.journal.note_repair(lesson.state, lesson.action, lesson.error, rule.text, [c.text for c in clauses])
