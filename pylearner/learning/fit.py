"""Which mutants best account for the demonstrations. They are tried first where a module fails outright."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from pylearner.learning.arena import Episode
from pylearner.learning.drafts import Clause
from pylearner.learning.mutants import SUPPORTED, Mutant, MutantPool, Row, Table

_MISS_PENALTY = 3.0


def likeliest(pool: MutantPool, examples: Iterable[Episode], highest: int) -> list[Mutant]:
    """The general rules, then the mutants up to a tier, each from the best fit down."""
    table = _table(pool, examples)
    mutants = {mutant: table.fires(mutant) for mutant in pool.spelled_out(table, SUPPORTED)}
    mutants |= pool.mutants(table, highest)
    fit = {mutant: _fit(fires, table.rows) - len(mutant.features) * 0.1 for mutant, fires in mutants.items()}
    return sorted(mutants, key=lambda mutant: (bool(mutant.features), mutant.tier - fit[mutant]))


def likeliest_refinements(pool: MutantPool, examples: Iterable[Episode], rules: Sequence[Clause]) -> list[Mutant]:
    """The mutants among `rules` mutated again, from the best fit down."""
    table = _table(pool, examples)
    refined = pool.refinements(table, rules)
    return sorted(refined, key=lambda mutant: -_fit(refined[mutant], table.rows))


def decision_list(pool: MutantPool, examples: Iterable[Episode], highest: int) -> list[Mutant]:
    """Mutants that between them account for every demonstrated step, each for those that the earlier leave."""
    table = _table(pool, examples)
    mutants = pool.mutants(table, highest)
    rows, chosen = table.rows, []
    while useful := [mutant for mutant, fires in mutants.items() if any(fires & row.taken_bit for row in rows)]:
        fits = {mutant: _fit(mutants[mutant], rows) - mutant.tier for mutant in useful}
        chosen.append(max(fits, key=fits.__getitem__))
        rows = [row for row in rows if not mutants[chosen[-1]] & row.everything]
    return chosen


def _table(pool: MutantPool, examples: Iterable[Episode]) -> Table:
    table = Table()
    for example in examples:
        pool.add_rows(table, example)
    return table


def _fit(fires: int, rows: list[Row]) -> float:
    """How much likelier the actions taken are under a rule that allows `fires` than under chance."""
    return sum(
        math.log((1 + row.everything.bit_count()) / allowed.bit_count()) if allowed & row.taken_bit else -_MISS_PENALTY
        for row in rows
        if (allowed := fires & row.everything)
    )
