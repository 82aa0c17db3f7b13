"""Which actions are on offer, where a simulator offers only the legal ones. Learning this takes no steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from pylearner.worlds.model.concepts import Concept
from pylearner.worlds.model.covering import Table
from pylearner.worlds.model.language import PLAIN, Conditions, Literal, Pattern, Role, in_full, looked_up
from pylearner.worlds.model.views import Viewer
from pylearner.worlds.states import Fact, State

_MOST_NEW = 12
"""How many wrong guesses of each kind become examples before the rules are fitted again."""
_MOST_ROUNDS = 12


class Offer(Concept):
    """The arguments with which one action is offered."""

    def __init__(self, viewer: Viewer, arity: int) -> None:
        super().__init__(viewer, viewer.language.widths)
        self._arguments = [viewer.language.argument(place) for place in range(1, arity + 1)]
        self._seen: defaultdict[Role, set[str]] = defaultdict(set)

    def see(self, state: State, offered: Collection[Fact]) -> bool:
        """Mend the rules until they give just what is offered here, and say whether they needed it."""
        for arguments in offered:
            for role, name in zip(self._arguments, arguments, strict=True):
                self._seen[role].add(name)
        for attempt in range(_MOST_ROUNDS if self.consistent else 0):
            missed = list(islice((one for one in offered if not self.holds(state, one)), _MOST_NEW))
            extra = list(islice((one for one in self.instances(state) if one not in offered), _MOST_NEW))
            if not (missed or extra) or not self.consistent:
                return attempt > 0
            for arguments in (*islice(offered, _MOST_NEW), *missed, *extra):
                self.add(state, arguments, arguments in offered)
            self.fit()
        return self.consistent

    def instances(self, state: State) -> Iterator[Fact]:
        """The arguments that the rules offer in a state."""
        found = set()
        for rule in self.rules:
            for arguments in self._joined(state, looked_up(rule), ()):
                if arguments not in found and self.holds(state, arguments):
                    found.add(arguments)
                    yield arguments

    def _joined(self, state: State, patterns: frozenset[Pattern], chosen: Fact) -> Iterator[Fact]:
        """Arguments that start with `chosen`, and agree with what the patterns say of arguments alone."""
        if len(chosen) == len(self._arguments):
            yield chosen
            return
        role, known = self._arguments[len(chosen)], dict(zip(self._arguments, chosen, strict=False))
        choices = [
            {fact[pattern.roles.index(role) + 1] for fact in state.matching(_wanted(pattern, known))}
            for pattern in patterns
            if pattern.binds(role)
        ]
        for name in sorted(set.intersection(*choices) if choices else self._seen[role]):
            yield from self._joined(state, patterns, (*chosen, name))

    def beside(self, rule: Conditions, others: Conditions) -> Conditions:
        """The rule with other conditions, and less its tests of one object that these have always implied."""
        table = self._tables[PLAIN]
        facts = table.matching(literal for literal in others if literal.positive and not literal.pattern.extras)
        implied = [one for one in rule if len(one.pattern.roles) == 1 and not one.positive and not one.pattern.extras]
        implied = [one for one in implied if not facts & table.matching([one.negated()])]
        return in_full((*(one for one in rule if one not in implied), *others))

    def _completed(self, table: Table, rule: Conditions, rows: int) -> Conditions:
        return with_arguments_bound(table, rule, rows, self._arguments)


def _wanted(pattern: Pattern, known: dict[Role, str]) -> Fact:
    return (pattern.name, *(role.constant or known.get(role, "_") if role else "_" for role in pattern.roles))


def with_arguments_bound(table: Table, rule: Conditions, rows: int, arguments: list[Role]) -> Conditions:
    """The rule, with a fact that its rows share for each argument that no fact of its own gives a value."""
    for argument in arguments:
        known = looked_up(rule)
        if not any(pattern.binds(argument) for pattern in known):
            shared = [pattern for pattern in table.shared(rows) if pattern.binds(argument)]
            if shared:
                best = min(shared, key=lambda pattern: (pattern.cost(known), len(pattern.roles)))
                rule = in_full((*rule, Literal(best, True)))
    return rule
