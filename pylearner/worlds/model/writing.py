"""A model as an ordinary domain file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import count

from pylearner.worlds.model.actions import ActionModel, Price
from pylearner.worlds.model.cases import Possibility
from pylearner.worlds.model.clauses import Clause
from pylearner.worlds.model.language import Conditions, looked_up
from pylearner.worlds.model.model import LOST, WON, Model
from pylearner.worlds.states import Predicate, fact_text

_WIDTH = 110
_LEAST_COST = 0.01
"""A step that is free costs this share of the cheapest that is not, so that a policy does not dawdle."""


class Writer:
    def __init__(self, model: Model) -> None:
        self._model, self._language = model, model.viewer.language
        taken = {name for name, _ in model.survey.predicates}
        self._marks = {
            mark: next(name for number in count() if (name := mark.strip() + "_" * number) not in taken)
            for (mark,) in (WON, LOST)
        }
        self.won = self._marks[WON[0]]
        """The goal of an episode whose observation has none."""
        self._lost = self._marks[LOST[0]]
        self._losses = [] if LOST in model.marks else model.loss.rules
        # A loss that one fact shows is ruled out in place, so that a case's conditions say all that it needs.
        tests = [[literal for literal in rule if literal.pattern.links] for rule in self._losses]
        self._in_place = all(len(test) == 1 for test in tests) and LOST not in model.marks
        self._alive = [test[0].negated() for test in tests if self._in_place]

    def text(self) -> str:
        derived = self._model.derived
        sections = {
            "The facts that the simulator shows.": [
                f":- dynamic {name}/{arity}." for name, arity in sorted(self._model.survey.predicates - derived.keys())
            ],
            "What the actions need and do. Where an action would do nothing, it is not legal.": self.actions(),
            "What the actions cost, where that is not 1.": self.costs(),
            "Facts that follow from others.": [clause for one in derived.values() for clause in one.clauses()],
            "What wins.": self.wins(),
            "What loses. No action is legal after that.": [Clause(rule).rule(self._lost) for rule in self._losses],
        }
        parts = [f"% {title}\n" + "\n".join(clauses) + "\n" for title, clauses in sections.items() if clauses]
        return "\n".join(["% A model that was learned from a simulator's steps.\n", *parts])

    def actions(self) -> list[str]:
        return [
            self._action(predicate, outcomes, conditions)
            for predicate, action in sorted(self._model.actions.items())
            for shared, outcomes in _cases(action)
            for conditions in self._preconditions(predicate, action, shared)
            if _is_possible((*conditions, *self._alive))
        ]

    def _preconditions(self, predicate: Predicate, action: ActionModel, shared: Conditions) -> Iterator[Conditions]:
        offer = self._model.offers.get(predicate)
        if offer is None or not offer.rules:
            yield action.bound(shared)
            return
        for rule in offer.rules:
            conditions = offer.beside(rule, shared)
            if len(offer.rules) == 1 or action.supports(conditions):
                yield conditions

    def _action(self, predicate: Predicate, possible: Sequence[Possibility], conditions: Conditions) -> str:
        clause = Clause((*conditions, *self._alive))
        body = [*self._choices(clause, predicate), *clause.body(), *([] if self._in_place else [f"\\+ {self._lost}"])]
        effects = [self._effect(clause, one) for one in possible]
        shares = _thousandths([one.probability for one in possible])
        outcomes = [f"outcome({share / 1000}, {effect})" for share, effect in zip(shares, effects, strict=True)]
        rest = effects[0] if shares == [1000] else "[" + ",\n        ".join(outcomes) + "]"
        text = clause.finished(f"action({self._head(clause, predicate)}, {_listed(body)},\n       {rest}).")
        return text.replace("\n      ", "") if len(text) < _WIDTH and len(effects) == 1 else text

    def _choices(self, clause: Clause, predicate: Predicate) -> Iterator[str]:
        """An argument that no fact gives a value is one of those that were tried."""
        for place in range(predicate[1]):
            if clause.leaves_open(argument := self._language.argument(place + 1)):
                names = sorted({example.arguments[place] for example in self._model.actions[predicate].examples})
                yield f"member({clause.name(argument)}, {_listed(names)})"

    def _effect(self, clause: Clause, one: Possibility) -> str:
        texts = [
            (added, clause.conditional(one.conditions, self._marks.get(name, name), roles))
            for added, name, roles in one.effect.facts
        ]
        return ", ".join(_listed(text for added, text in texts if added == wanted) for wanted in (True, False))

    def _head(self, clause: Clause, predicate: Predicate) -> str:
        return clause.term(predicate[0], map(self._language.argument, range(1, predicate[1] + 1)))

    def costs(self) -> list[str]:
        prices = {name: action.prices() for name, action in sorted(self._model.actions.items()) if action.cases}
        least = min((cost for listed in prices.values() for _, cost in listed if cost > 0), default=0)
        clauses = []
        for predicate, listed in prices.items() if least else ():
            # An action that has only ever won costs what the cheapest other does.
            for conditions, cost in listed or [Price((), least)]:
                number = Decimal(f"{max(cost, _LEAST_COST * least):.4g}")
                if number != 1:
                    clause = Clause(conditions)
                    clauses.append(clause.rule(f"cost({self._head(clause, predicate)}, {number:f})"))
        return clauses

    def wins(self) -> list[str]:
        """Clauses for the goals that the facts do not show."""
        model = self._model
        starts = {hidden: state for state in model.starts if (hidden := model.hidden_goal(state)) is not None}
        clauses = []
        for hidden in sorted(starts):
            for predicate in hidden or [(self.won, 0)]:
                general = fact_text([predicate[0], *"_" * predicate[1]])
                if WON in model.marks:
                    clauses += [f"{general} :- {self.won}."] if hidden else []
                    continue
                rules = [Clause(rule) for rule in model.wins[hidden].rules] if hidden in model.wins else []
                has_arguments = bool(model.goal_arguments(starts[hidden]))
                clauses += [rule.rule(self._head(rule, predicate) if has_arguments else general) for rule in rules]
                clauses += [] if rules else [f"{general} :- fail."]
        return [*clauses, *([f"default_goal([{self.won}])."] if () in starts else [])]


def _cases(action: ActionModel) -> Iterator[tuple[Conditions, Sequence[Possibility]]]:
    """Each case's conditions and outcomes. An outcome that is not always possible has conditions of its own."""
    for mixture in action.mixtures:
        yield tuple(one for one in mixture[0].conditions if all(one in other.conditions for other in mixture)), mixture
    for case in () if action.mixtures else action.cases:
        yield case.conditions, [Possibility((), *outcome) for outcome in case.outcomes]


def _is_possible(conditions: Conditions) -> bool:
    return looked_up(conditions).isdisjoint(pattern for pattern, positive in conditions if not positive)


def _listed(texts: Iterable[str]) -> str:
    return f"[{', '.join(texts)}]"


def _thousandths(probabilities: list[float]) -> list[int]:
    """Rounded so that none is 0, and their sum is the rounded sum."""
    shares = [max(1, round(1000 * probability)) for probability in probabilities]
    shares[shares.index(max(shares))] += max(len(shares), round(1000 * sum(probabilities))) - sum(shares)
    return shares
