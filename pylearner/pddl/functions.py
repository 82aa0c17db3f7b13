"""What a domain does with each of its numeric functions."""

from __future__ import annotations

from collections.abc import Sequence

from pylearner.pddl.logic import all_of, expressions_in, fluents_in
from pylearner.pddl.model import REWARD, TOTAL_COST, Action, Effect, Fluent, Rule, Update


class FunctionRoles:
    """Sorts the functions that a domain uses. Lists are in the order of first use."""

    def __init__(self, actions: Sequence[Action], rules: Sequence[Rule]) -> None:
        effects = [effect for action in actions for effect in action.effects]
        updates = [effect.change for effect in effects if isinstance(effect.change, Update)]
        conditions = [*(a.precondition for a in actions), *(e.condition for e in effects), *(r.body for r in rules)]
        expressions = [*expressions_in(all_of(conditions)), *(update.amount for update in updates)]
        operators: dict[str, set[str]] = {}
        for update in updates:
            operators.setdefault(update.fluent.function, set()).add(update.operator)
        plain = {update.fluent.function for update in updates if not update.fluent.arguments}

        self.read = {fluent.function for fluent in fluents_in(expressions)}
        self.assigned = {name for name, used in operators.items() if "=" in used}
        self.totals = [
            name
            for name, used in operators.items()
            if name in plain and (used == {"+"} or (name == REWARD and "=" not in used))
        ]
        """Those with no arguments that only grow, and the reward. A metric can be about them."""
        self.unstored = {TOTAL_COST, REWARD}.intersection(self.totals) - self.read
        """Totals that are never part of the state."""
        self.tallies = set(self.totals) - self.read - self.unstored
        """Totals that only a goal can test. Left in every state, they would keep any state from coming round again."""
        self.changed = [name for name in operators if name not in self.unstored]
        self.prices = {price.function for price in map(self.price, effects) if price}
        """Those whose value is some action's cost."""

    def price(self, effect: Effect) -> Fluent | None:
        """The fluent that never changes and that `effect` always adds to the total cost, if it is such an effect."""
        match effect:
            case Effect(Update(total, _, Fluent() as price), (), ()) if total.function == TOTAL_COST:
                return price if TOTAL_COST in self.unstored and price.function not in self.changed else None
        return None
