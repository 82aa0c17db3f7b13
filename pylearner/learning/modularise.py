"""Modularise: programs that take on the rules which explain a lesson's good steps."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from pylearner.learning.lessons import Chain, Lesson
from pylearner.learning.library import GATHERING, LAST_RESORT, Library
from pylearner.learning.programs import Clause, Program
from pylearner.terms import atom


def with_clauses(library: Library, program: Program, clauses: Iterable[Clause]) -> Program:
    """Each new rule goes before the first that works further from its goal. A link that it has is left as it is."""
    links = {hop.module for hop in program.of_kind("hop")}
    for clause in clauses:
        if clause.kind == "rule" and clause not in program:
            rank = library.ranks.get(clause, ())
            further = (rule for rule in program.rules if library.ranks.get(rule, ()) > rank)
            program = program.inserting([clause], next(further, None))
        elif clause.kind != "rule" and clause.module not in links:
            program = program.inserting([clause])
    return program


def with_chains(library: Library, program: Program, chains: Iterable[Chain]) -> Program:
    for chain in chains:
        program = with_clauses(library, program, (*chain.rules, *chain.beside))
    return program


def completions(library: Library, program: Program, lesson: Lesson, *, deep: bool = False) -> Iterator[Program]:
    """The program with rules for the first step of the lesson, and for every later one where it is stuck."""
    steps = [
        step
        for step in lesson.steps
        if step.chains and (step is lesson.steps[0] or (step.policy == "stuck" and step.is_explained))
    ]
    options = [[chain for chain in step.chains if deep or not chain.is_bold] or step.chains for step in steps]
    for variant in range(max(map(len, options), default=0)):
        completed = with_chains(library, program, (chains[min(variant, len(chains) - 1)] for chains in options))
        yield completed
        if library.journal.settings.uses("pregoal") and not variant:
            yield _anti_unified(library, completed, completed.without(program.clauses).rules)


def _anti_unified(library: Library, program: Program, new: Iterable[Clause]) -> Program:
    """Each new rule merged with another for the same link, into one with the conditions that both have."""
    for rule in new:
        others = [
            other
            for other in program.rules
            if other != rule
            and (other.module, other.action, other.calls[-1:]) == (rule.module, rule.action, rule.calls[-1:])
        ]
        if rule in program and others:
            for handle, merged in library.propose("general_rules", rule.handle, [other.handle for other in others])[:1]:
                (other,) = library.clauses([handle])
                last = max(rule, other, key=program.clauses.index)
                general = library.derived("pregoal", [merged], last)
                program = program.replacing(last, general).without({rule, other} - set(general))
    return program


def _varied(library: Library, program: Program, form: str, modules: Collection[str]) -> Program:
    """With each rule by which these modules call another in its `bare` or `careful` form."""
    calling = [r for r in program.rules if r.module in modules and r in library.regressed and not r.action]
    handles = library.propose("varied_rules", atom(form), [rule.handle for rule in calling])
    for rule, handle in zip(calling, handles, strict=True):
        program = program.replacing(rule, library.derived("cover", [handle], rule))
    return program


def gatherings(program: Program, lesson: Lesson) -> Iterator[Program]:
    """Programs that first gather what lasts, if they have a module for it."""
    gains = {module for rule in lesson.gathering for module in rule.calls}
    if gains & {rule.module for rule in program.rules}:
        yield program.inserting(lesson.gathering, program.rules[0])


def preparations(library: Library, program: Program, module: str) -> Iterator[Program]:
    """Programs in which a module pursues its subgoals whatever else holds, and then in which it does so first.

    Getting one goal ready may undo another, so it can pay to get them all ready before finishing any.
    """
    program = _varied(library, program, "bare", {module})
    yield program
    yield program.inserting(rule for rule in program.rules if rule.module == module and rule.action)
    # The subgoal that came first in the examples had the last rule.
    yield program.inserting(rule for rule in program.rules[::-1] if rule.module == module and not rule.action)


def postponements(program: Program, lesson: Lesson) -> Iterator[Program]:
    """Programs that take the blamed action, and its hop, only when nothing else is left to do."""
    if lesson.postponing:
        blamed = lesson.blamed[-1]
        hops = [
            hop
            for hop in program.of_kind("hop")
            if set(hop.facts) & set(blamed.facts) and len(hop.facts) >= len(blamed.facts)
        ]
        yield program.without(hops).inserting(lesson.postponing)


def in_turn(library: Library, program: Program) -> Program:
    """Where some rules gather what lasts, no others do, and none takes a postponed step sooner."""
    first, last = ([r for r in program.rules if library.ranks.get(r) == rank] for rank in (GATHERING, LAST_RESORT))
    if not first and not last:
        return program
    actions = {rule.action for rule in last if rule.action}
    # The last resort of all calls the module that moves.
    gains = {module for rule in (*first, *last) for module in rule.calls} - {m for r in last[-1:] for m in r.calls}
    others = program.without([*first, *last, *library.given.clauses]).rules
    hasty = [r for r in others if r.action in actions or (r.module not in gains and gains & set(r.calls))]
    rest = _varied(library, program.without([*hasty, *first]), "careful", gains if first else ())
    return Program((*first, *rest.inserting(last).clauses))


def partings(lesson: Lesson, chain: Chain) -> list[tuple[Clause, Clause]]:
    """Pairs of a good rule and a blamed one that it would have to go before."""
    pairs = [
        (good, bad)
        for good in chain.rules
        for bad in lesson.blamed
        if good != bad and (good.module == bad.module or (good, bad) == (chain.rules[0], lesson.blamed[0]))
    ]
    return list(dict.fromkeys(pairs))


def shortcuts(library: Library, chain: Sequence[Clause]) -> list[tuple[Clause, Clause]]:
    """Each stretch of a chain joined into one rule, with the rule that the stretch starts from."""
    stretches = [chain[first:last] for first, last in combinations(range(len(chain) + 1), 2) if last - first > 1]
    stretches = [stretch for stretch in stretches if len(stretch) <= 4 or stretch[0] == chain[0]]
    return [(rule, stretch[0]) for stretch in stretches for rule in library.joined(tuple(stretch))]


def overtakings(library: Library, program: Program, lesson: Lesson) -> Iterator[Program]:
    """Programs in which the good chain, or a shortcut along it, goes before the blamed one."""
    for chain in (chain for chain in lesson.steps[0].chains if not chain.is_bold):
        for base in dict.fromkeys(
            [with_chains(library, program, [chain]), next(completions(library, program, lesson))]
        ):
            base = with_chains(library, base, [chain])
            for good, bad in partings(lesson, chain):
                yield base.inserting([good], bad)
    if library.journal.settings.uses("shortcuts"):
        for chain in lesson.steps[0].chains[:1]:
            for rule, first in shortcuts(library, chain.rules):
                rest = Chain(tuple(later for later in chain.rules if later != first), chain.beside)
                rival = next((bad for bad in lesson.blamed if bad.module == rule.module), None)
                rival = rival or (lesson.blamed[0] if lesson.blamed and first == chain.rules[0] else None)
                if rival or not lesson.blamed:
                    yield with_chains(library, program, [rest]).inserting([rule], rival)
