"""The model of one action: what it does and costs, and where that is still uncertain."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pylearner.worlds.model.cases import Case, Fit, Possibility, chance_fit, sure_fit
from pylearner.worlds.model.covering import rows_in
from pylearner.worlds.model.effects import StepTable
from pylearner.worlds.model.language import SAME, Conditions, Extras, Literal, extras_of, holds
from pylearner.worlds.model.novelty import Novelty
from pylearner.worlds.model.offers import with_arguments_bound
from pylearner.worlds.model.splitting import mean, mean_misfit, split
from pylearner.worlds.model.views import View, Viewer
from pylearner.worlds.states import Change, Fact, State

_SHORT = 15
"""In nats for each case. Cases this short are kept without trying a wider language, or chance."""
_REPEATS = 8
"""How often a case is tried, to see whether it always goes the same way."""
_SAMPLES = 25
"""How often an action with chance is tried in each situation."""
_MOST_GROUPS = 8
_MOST_COSTS = 12


class Example(NamedTuple):
    state: State
    arguments: Fact
    change: Change
    cost: float | None
    """Minus the reward. None for a step that won, whose reward is for the whole episode."""


class Price(NamedTuple):
    conditions: Conditions
    cost: float


class ActionModel:
    def __init__(self, viewer: Viewer) -> None:
        self.examples: list[Example] = []
        self.cases: list[Case] = []
        self.mixtures: tuple[tuple[Possibility, ...], ...] = ()
        self.chance = False
        self.novelty = Novelty(viewer.language, [])
        self._viewer = viewer
        self._extras = viewer.language.counting
        self._tables: dict[Extras, StepTable] = {}
        self._results: dict[tuple[int, Fact], Change] = {}
        self._varies = False
        self._fitted = 0

    def view(self, state: State, arguments: Fact) -> View:
        return self._viewer.view(state, arguments, self._extras)

    def outcomes(self, state: State, arguments: Fact) -> dict[Change, float]:
        """Each change that the action may make, with its probability."""
        view = self.view(state, arguments)
        found: defaultdict[Change, float] = defaultdict(float)
        for case in self.cases:
            if holds(case.conditions, view.mask):
                for probability, effect in case.outcomes:
                    found[effect.change(state, view) or Change()] += probability
                break
        if (left_over := 1 - sum(found.values())) > 1e-9:
            found[Change()] += left_over
        return found

    def add(self, example: Example) -> None:
        self.examples.append(example)
        self._varies |= (
            self._results.setdefault((example.state.code, example.arguments), example.change) != example.change
        )

    def was_tried(self, state: State, arguments: Fact) -> bool:
        return (state.code, arguments) in self._results

    def expects(self, example: Example) -> bool:
        return example.change in self.outcomes(example.state, example.arguments)

    def confirm(self, example: Example) -> None:
        """Take in a step that was expected. Probabilities are estimated anew as steps mount up."""
        self.add(example)
        self.novelty.see(self.view(example.state, example.arguments).mask)
        if self.chance and len(self.examples) > 1.3 * self._fitted:
            self.fit()

    def fit(self) -> None:
        best: Fit | None = None
        for fit in self._fits():
            if fit and (best is None or fit.length < best.length):
                best = fit
            if best and self._is_short(best):
                break
        _, self.cases, self.chance, self.mixtures = best or Fit(0, [], chance=True)
        used = extras_of(literal for case in self.cases for literal in case.conditions)
        self._extras = used if self.cases else self._viewer.language.counting
        self._fitted = len(self.examples)
        hits, misses = (_SAMPLES, _SAMPLES) if self.chance else (_REPEATS, 1)
        self.novelty = Novelty(self._viewer.language, self.cases, hits=hits, misses=misses)
        for example in self.examples:
            self.novelty.see(self.view(example.state, example.arguments).mask)

    def _is_short(self, fit: Fit) -> bool:
        """An effect that names a particular object is not, as a wider language may find that object by a look-up."""
        roles = [role for case in fit.cases for _, effect in case.outcomes for role in effect.roles if role.constant]
        general = all(self._viewer.language.role_cost(role) < 1 for role in roles)
        return general and not fit.chance and fit.length <= _SHORT * min(4, len(fit.cases))

    def _fits(self) -> Iterator[Fit | None]:
        language = self._viewer.language
        if not self._varies:
            yield from (sure_fit(self._table(extras)) for extras in language.widths)
        yield from (chance_fit(self._table(extras), [()]) for extras in language.widths[:-1])
        wide = self._table(language.widths[-1])
        # A slip to one side is a different effect for each direction, so each may need cases of its own.
        instances = sorted({example.arguments for example in self.examples})
        groups = [self._instance(arguments) for arguments in instances] if len(instances) <= _MOST_GROUPS else []
        divided = sum(wide.matching(group) for group in groups) == wide.everything
        yield chance_fit(wide, groups if divided else [()])

    def _instance(self, arguments: Fact) -> Conditions:
        language = self._viewer.language
        roles = [(language.argument(place), language.constant(name)) for place, name in enumerate(arguments, 1)]
        return tuple(Literal(pattern, True) for pair in roles if (pattern := language.pattern(SAME, pair)))

    def _table(self, extras: Extras) -> StepTable:
        if extras not in self._tables:
            self._tables[extras] = StepTable(self._viewer.language, extras)
        table = self._tables[extras]
        for state, arguments, change, _ in self.examples[len(table.views) :]:
            table.add_step(self._viewer.view(state, arguments, extras), state, change)
        return table

    def supports(self, conditions: Conditions) -> bool:
        """Whether some step has met the conditions."""
        return bool(self._table(self._extras | extras_of(conditions)).matching(conditions))

    def bound(self, conditions: Conditions) -> Conditions:
        """The conditions, with a fact to give each argument a value where the steps that met them share one."""
        table = self._table(self._extras)
        arguments = [table.language.argument(place) for place, _ in enumerate(self.examples[0].arguments, 1)]
        fixed = [pattern.roles[0] for pattern, positive in conditions if positive and pattern.name == SAME]
        unfixed = [argument for argument in arguments if argument not in fixed]
        return with_arguments_bound(table, conditions, table.matching(conditions), unfixed)

    def prices(self) -> list[Price]:
        """The mean cost of the action where it is legal, by conditions that exclude one another."""
        table = self._table(self._extras)
        legal = 0
        for case in self.cases:
            legal |= table.matching(case.conditions)
        costs = {row: cost for row in rows_in(legal) if (cost := self.examples[row].cost) is not None}
        if not costs:
            return []
        # Costs that are all different are rounded to a few levels, which is enough to find what they depend on.
        grain = (max(costs.values()) - min(costs.values())) / 100 if len(set(costs.values())) > _MOST_COSTS else 0
        values: defaultdict[float, int] = defaultdict(int)
        for row, cost in costs.items():
            values[round(cost / grain) * grain if grain else cost] |= 1 << row
        rows = sum(values.values())
        return [Price(leaf, mean(values, part)) for leaf, part in split(table, rows, (), mean_misfit(values, rows))]
