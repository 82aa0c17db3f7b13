"""Choosing which action to try next, so that one episode speaks for or against many mutants.

A probe takes a given action in a recorded state and then follows the policy so far.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable

from pylearner.learning.mutants import Row, Table
from pylearner.terms import Term


def next_probe(table: Table, rivals: Iterable[int], ties: int, rng: random.Random) -> tuple[Row, Term] | None:
    """The untried action whose outcome would settle most open questions, if any is open.

    Each rival is the set of actions that a mutant allows. The questions are whether it does better where it
    departs from the recorded episode, and whether the policy's choices that it forbids are worse. A question is
    closed by one action that proves worse, or by so many `ties`.
    """
    worse, tried = table.worse, table.worse | table.good
    probed = tried & ~sum(row.taken_bit for row in table.rows)
    votes: Counter[int] = Counter()
    for fires in rivals:
        if fires & worse:
            continue
        departs = forbids = 0
        for row in table.rows:
            own = fires & row.everything
            if own & row.taken_bit:
                forbids |= row.allowed & ~own
            if row.has_room:
                departs |= own & ~row.allowed if own & row.taken_bit else own
        for question, enough in ((departs, ties), (forbids, ties + 1)):
            if (question & probed).bit_count() < enough:
                votes[question & ~tried] += 1
    options = [(row, action) for row in table.rows for action in row.bits]
    rng.shuffle(options)

    def score(option: tuple[Row, Term]) -> int:
        bit = option[0].bits[option[1]]
        return sum(count for question, count in votes.items() if question & bit)

    best = max(options, key=score, default=None)
    return best if best and score(best) else None
