"""Once nothing fails: shortcuts that save steps, and fewer clauses and conditions. The one score decides."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations

from pylearner.learning import settings
from pylearner.learning.library import GATHERING, GIVING_WAY, LAST_RESORT, Library
from pylearner.learning.programs import Clause, Program
from pylearner.learning.select import Scored, Selector
from pylearner.learning.teach import Teacher

Edits = Iterator[tuple[Hashable, Iterable[Program]]]
"""Each edit under a key, so that it is tried once, with the programs that it could give."""


def shortenings(library: Library, selector: Selector, teacher: Teacher, best: Scored) -> Iterator[Program]:
    """Programs that are each one edit better than the last."""
    droppings = partial(_droppings, teacher)
    tidyings = partial(_tidyings, teacher)
    for edits in (_foldings, droppings, _shortcuts, _promotions, _loosenings, droppings, tidyings, _factorings):
        tried: set[Hashable] = set()
        while edit := next(((key, programs) for key, programs in edits(library, best) if key not in tried), None):
            tried.add(edit[0])
            better = min([best, *selector.best(edit[1], best, None)], key=lambda scored: scored.score)
            if better is not best:
                best = better
                yield best.program


def _open_to_change(library: Library, program: Program) -> list[Clause]:
    learned = program.without(library.given.clauses).rules
    return [rule for rule in learned if library.ranks.get(rule) not in (GATHERING, LAST_RESORT)]


def _droppings(teacher: Teacher, library: Library, best: Scored) -> Edits:
    program = best.program
    fired = {rule for episode in best.episodes for chain in episode.chains for rule in chain}
    alike = Counter((rule.module, bool(rule.action)) for rule in program.rules)
    ways = [*library.ways, *library.routes(program)] if library.ways.intersection(program.clauses) else []
    clauses = program.without([*library.given.clauses, *library.reasonable_orders, *ways]).clauses
    # Where a route and a plain rule do the same on small maps, the route is the one to keep.
    for clause in sorted(clauses, key=lambda clause: (library.is_route(clause), -clauses.index(clause))):
        if clause not in fired or alike[clause.module, bool(clause.action)] > 1:
            family = library.siblings.get(clause, (clause,))
            yield family, _without(teacher, program, family)


def _without(teacher: Teacher, program: Program, family: Sequence[Clause]) -> Iterator[Program]:
    """The training problems may do without a rule that others need. So it stays if it was all that an example had."""
    known = dict.fromkeys(example for clause in family for example in teacher.examples_of[clause])
    examples = list(known)[: settings.MOST_EXAMPLES // 3]
    shorter = program.without(family)
    if len(teacher.wrong(shorter, examples)) <= len(teacher.wrong(program, examples)):
        yield shorter


def _foldings(library: Library, best: Scored) -> Edits:
    """A module that calls itself along a chain, as one rule over the chain's closure."""
    rules = best.program.without(library.given.clauses).rules
    for rule in rules:
        if rule.action and (recursive := [r for r in rules if r.module == rule.module and r.module in r.calls]):
            folded = library.made("select", library.propose("folded_rules", rule.handle), rule)
            yield rule, [best.program.replacing(rule, [each]).without(recursive) for each in folded]


def _loosenings(library: Library, best: Scored) -> Edits:
    for rule in best.program.rules:
        if library.stage_of(rule) == "mutate" and not best.score.corrections:
            looser = library.made("select", library.propose("looser_clauses", rule.handle), rule)
            yield rule, [best.program.replacing(rule, [each]) for each in looser]


def _joined(library: Library, best: Scored) -> dict[Clause, Clause]:
    """Each short chain of calls that was used, as one rule, with the rule that the chain starts from."""
    if not library.journal.settings.uses("shortcuts") or best.score.corrections:
        return {}
    firsts = set(_open_to_change(library, best.program)) | set(library.given.rules)
    chains = {
        chain for episode in best.episodes for chain in episode.chains if 1 < len(chain) <= settings.LONGEST_SHORTCUT
    }
    # A step of a route that goes before other goals makes them take turns, and asks for a path for each.
    routes = set(filter(library.is_route, best.program.rules))
    moving = {rule.module for rule in routes}
    chains = {chain for chain in chains if routes.isdisjoint(chain) or chain[-1].module not in moving}
    ordered = sorted(chains, key=lambda chain: (len(chain), list(map(best.program.clauses.index, chain[::-1]))))
    return {rule: chain[0] for chain in ordered if chain[0] in firsts for rule in library.joined(chain)}


def _first_calling(library: Library, program: Program) -> Clause | None:
    return next((r for r in program.rules if not r.action and library.ranks.get(r) != GATHERING), None)


def _may_go_before(library: Library, best: Scored, rule: Clause, other: Clause | None) -> bool:
    """A shortcut that only moves must not pass a rule for what to do on arrival, or goals would take turns."""
    rules, moving = best.program.rules, {route.module for route in library.routes(best.program)}
    moves = {each.action for each in rules if each.module in moving and each not in library.shortcuts}
    if rule.module in moving or not rule.action or rule.action not in moves or other is None:
        return True
    working = {chain[0] for episode in best.episodes for chain in episode.chains if chain[-1].action not in moves}
    passed = rules[rules.index(other) : rules.index(rule) if rule in rules else None]
    return not any(each in working and each.module == rule.module and not each.action for each in passed)


def _shortcuts(library: Library, best: Scored) -> Edits:
    """With a shortcut, any goal that is ready for a step goes before one that is not."""
    program = best.program
    for rule, first in _joined(library, best).items():
        earliest = _first_calling(library, program)
        places = [earliest, first] if _may_go_before(library, best, rule, earliest) else [first]
        yield rule, [program.inserting([rule], before) for before in dict.fromkeys(places)]


def nearest_firsts(library: Library, best: Scored) -> Iterator[tuple[Clause, list[Clause]]]:
    """Each goal's rule that travels, spelt out step by step so as to make for the nearest place that any goal needs."""
    program = best.program
    routes = {rule.module: rule for rule in library.routes(program)}
    stems: defaultdict[Clause, dict[tuple[Clause, ...], Clause | None]] = defaultdict(dict)
    for chain in (chain for episode in best.episodes for chain in episode.chains):
        end = next((place for place, rule in enumerate(chain) if place and rule.module in routes), len(chain))
        stems[chain[0]][chain[:end]] = routes[chain[end].module] if chain[end:] else None
    for first in program.rules if library.journal.settings.uses("shortcuts") and not best.score.corrections else ():
        if any(stems[first].values()):
            ordered = sorted(stems[first].items(), key=lambda item: list(map(program.clauses.index, item[0])))
            spelt = [library.nearest(stem, route) if route else library.joined(stem) for stem, route in ordered]
            yield first, [clause for clauses in spelt for clause in clauses]


def batchings(library: Library, best: Scored) -> Iterator[Program]:
    """Programs with all shortcuts but those of one action. Some pay only together: make all, then carry all."""
    earliest = _first_calling(library, best.program)
    joined = [rule for rule in _joined(library, best) if _may_go_before(library, best, rule, earliest)]
    for left in dict.fromkeys(rule.action for rule in joined if len(joined) <= settings.MOST_PROMOTED * 2):
        yield best.program.inserting((rule for rule in joined if rule.action != left), earliest)


def _promotions(library: Library, best: Scored) -> Edits:
    """A rule for one of the problem's goals goes earlier: two places, or any number if it takes an action itself."""
    if not best.score.corrections:
        firsts = {chain[0] for episode in best.episodes for chain in episode.chains}
        rules = [rule for rule in _open_to_change(library, best.program) if rule in firsts]
        for place, rule in enumerate(rules[: settings.MOST_PROMOTED]):
            passed = rules[0 if rule.action else max(0, place - 2) : place]
            passed = [other for other in passed if not other.action or other == passed[-1]][:4]
            # The rules by which it gives way to other goals stay ahead of it.
            ahead = [other for other in best.program.rules if rule.action and _gives_way(library, other, rule)]
            passed = [each for each in passed if each not in ahead and _may_go_before(library, best, rule, each)]
            yield rule, map(partial(best.program.inserting, [*ahead, rule]), passed)


def _gives_way(library: Library, rule: Clause, finishing: Clause) -> bool:
    return library.ranks.get(rule) == GIVING_WAY and rule.module == finishing.module


def _tidyings(teacher: Teacher, library: Library, best: Scored) -> Edits:
    """The program without the conditions that say nothing."""
    yield "all", _tidied(teacher, library, best)


def _tidied(teacher: Teacher, library: Library, best: Scored) -> Iterator[Program]:
    program = best.program
    episodes = [each for each in best.episodes if len(each.start.problem.goal) <= settings.LARGEST_LABELLED]
    teacher.note_successes(program, sorted(episodes, key=lambda episode: episode.start.size)[-4:])
    policy, examples = library.printed(program).policy, teacher.some_examples(program)
    for rule in _open_to_change(library, program):
        handle = policy.call("proposing", "tidied_clause", rule.handle, program.calls(rule.module), examples)
        program = program.replacing(rule, library.made("select", [handle], rule))
    yield program


def _factorings(library: Library, best: Scored) -> Edits:
    """Two rules that do the same for different terms of their goal, as calls of one module."""
    for one, other in combinations(best.program.without(library.given.clauses).rules, 2):
        is_alike = one.action and (one.module, one.action, one.size) == (other.module, other.action, other.size)
        if is_alike and (handles := library.propose("factored_rules", one.handle, other.handle)):
            first, second, module = (
                library.made("module", [each], parent) for each, parent in zip(handles, (one, other, one), strict=True)
            )
            yield (one, other), [best.program.replacing(one, first).replacing(other, second).inserting(module)]
