"""Once nothing fails: shortcuts that save steps, and fewer clauses and conditions."""

from __future__ import annotations

from collections.abc import Iterator

from pylearner.learning import modularise
from pylearner.learning.library import Library
from pylearner.learning.mutate import Mutator
from pylearner.learning.programs import Program
from pylearner.learning.select import Scored, Selector
from pylearner.learning.teach import Teacher


def polished(library: Library, selector: Selector, mutator: Mutator, teacher: Teacher, best: Scored) -> Program:
    tried: set[object] = set()
    for edits in (_droppings, _shortcuts, _droppings, _loosenings):
        tried.clear()
        while True:
            for key, candidates in edits(library, best):
                if key not in tried:
                    tried.add(key)
                    children = selector.best(candidates, best, None)
                    if children and children[0].score < best.score:
                        best = children[0]
                        break
            else:
                break
    return best.program


def _droppings(library: Library, best: Scored) -> Iterator[tuple[object, list[Program]]]:
    for clause in reversed(best.program.without(library.given.clauses).clauses):
        yield clause, [best.program.without([clause])]


def _loosenings(library: Library, best: Scored) -> Iterator[tuple[object, list[Program]]]:
    for rule in best.program.rules:
        if library.stage_of(rule) == "mutate":
            looser = library.made("mutate", library.call("looser_clauses", rule.handle), rule)
            yield rule, [best.program.replacing(rule, [each]) for each in looser]


def _shortcuts(library: Library, best: Scored) -> Iterator[tuple[object, list[Program]]]:
    if not library.journal.settings.uses("shortcuts") or (best.score.corrections and not best.wrong):
        return
    program = best.program
    chains = sorted(
        {chain for episode in best.episodes for chain in episode.chains}, key=lambda c: (len(c), [r.handle for r in c])
    )
    calling = next((rule for rule in program.rules if not rule.action), None)
    for chain in chains:
        if 1 < len(chain) <= 4:
            for rule in library.made(
                "module", library.call("joined_rules", [[rule.handle for rule in chain]]), chain[0]
            ):
                yield rule, [program.inserting([rule], before) for before in dict.fromkeys([calling, chain[0]])]
    for earlier, later in zip(program.rules, program.rules[1:], strict=False):
        if earlier.module == later.module:
            yield (earlier, later), [program.inserting([later], earlier)]
