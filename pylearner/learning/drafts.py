"""Whole programs drafted afresh from what the teacher has shown, for when no small change helps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from pylearner.learning.lessons import Lesson
from pylearner.learning.library import SUPPLYING, Library
from pylearner.learning.modularise import with_clauses
from pylearner.learning.programs import Clause, Program
from pylearner.terms import compound


def drafts(library: Library, program: Program, lesson: Lesson) -> list[Program]:
    """Goal stacks, with the program's patches and without, and with each guard that might be needed."""
    plain = _stacked(library, _unpatched(library, program))
    found = [_stacked(library, program), plain, *(plain.inserting(guard) for guard in library.burial_guards)]
    found += (_stacked(library, _sparing(library, each, lesson)) for each in (plain, program))
    if lesson.error == "dead end":
        found += (supplied for each in (plain, program) for supplied in _supplied(library, each, lesson))
    return found


def goal_stacks(library: Library, program: Program) -> tuple[list[list[Clause]], list[Clause]]:
    """For each action, a rule for each of its subgoals in one fixed order. Also the rules that these stand for."""
    rules = program.without([*library.given.clauses, *library.shortcuts]).rules
    taught = [rule.handle for rule in library.taught if not rule.action and not library.is_route(rule)]
    answer = library.propose("stacked_rules", [rule.handle for rule in rules], taught)
    stacks = defaultdict(list)
    # A rule that two stacks share takes the later place.
    for finishing, left, handle in sorted(answer["stacks"], key=lambda entry: entry[1]):
        (rule,) = library.derived("cover", [handle], *library.clauses([finishing]))
        library.ranks[rule] = (left, left + 1, 0)
        stacks[finishing].append(rule)
    return list(stacks.values()), library.clauses(answer["replaced"])


def _stacked(library: Library, program: Program) -> Program:
    stacks, replaced = goal_stacks(library, program)
    return with_clauses(library, program.without(replaced), (rule for stack in stacks for rule in stack))


def _unpatched(library: Library, program: Program) -> Program:
    """With nothing that was fitted to examples, and with every action and route that the teacher has used."""
    shown = {clause for clause in library.regressed if not clause.action and clause.kind != "guard"}
    plain = Program(tuple(clause for clause in program.clauses if clause in shown or clause in library.given))
    return with_clauses(library, plain, (rule for rule in library.taught if rule.action or library.is_route(rule)))


def _sparing(library: Library, program: Program, lesson: Lesson) -> Program:
    """With no action that uses up another goal."""
    rules = [rule for rule in program.without(library.given.clauses).rules if rule.action]
    form = compound("sparing", [str(lesson.example)])
    handles = library.printed(program).policy.call("proposing", "varied_rules", form, [rule.handle for rule in rules])
    for rule, handle in zip(rules, handles, strict=True):
        if handle != rule.handle:
            program = program.replacing(rule, library.derived("cover", [handle], rule))
    return program


def _supplied(library: Library, program: Program, lesson: Lesson) -> Iterator[Program]:
    """With each way of filling up in good time, in place of any that it has."""
    routes = [rule.handle for rule in library.routes(program)]
    base = program.without(clause for clause in program.clauses if library.ranks.get(clause) == SUPPLYING)
    policy = library.printed(Program()).policy
    for handles in policy.call("proposing", "supply_families", routes, lesson.example):
        family = library.derived("cover", handles)
        library.ranks |= dict.fromkeys(family, SUPPLYING)
        library.ways.update(family)
        yield Program((*family, *base.clauses))
