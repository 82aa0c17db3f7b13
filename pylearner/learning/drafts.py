"""Clauses, and drafts of a policy, as values that the stages pass around."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pylearner.terms import Term


@dataclass(frozen=True)
class Clause:
    """One clause, as prolog/learn/answers.pl describes it. Equal text means the same clause."""

    text: str
    kind: str = field(compare=False)
    module: str = field(compare=False)
    action: str = field(compare=False)
    calls: tuple[str, ...] = field(compare=False)
    facts: tuple[str, ...] = field(compare=False)
    uses: tuple[str, ...] = field(compare=False)
    size: int = field(compare=False)
    recipe: Term | None = field(default=None, compare=False)
    """How prolog/learn/achievers.pl made it, if it did."""
    slot: str = field(default="", compare=False)
    """Shared by rules that pursue the same condition of the same action."""
    distance: int = field(default=0, compare=False)
    """How many conditions may still be false where it fires. Nearer rules go first."""
    spare: bool = field(default=False, compare=False)
    """Worth keeping even if training never needed it."""
    consumes: bool = field(default=False, compare=False)
    """Its action uses something up, as moving about does not."""
    given: bool = field(default=False, compare=False)
    """Supplied by the user."""

    @classmethod
    def from_answer(cls, answer: dict[str, Any], **more: Any) -> Clause:
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in answer.items()
        }
        values.pop("definitions", None)
        if "recipe" in values:
            values["recipe"] = Term(values["recipe"])
        return cls(**values, **more)


@dataclass(frozen=True)
class Draft:
    """Rules in the order that they are tried, and orders between goals. Guards and definitions come at printing."""

    rules: tuple[Clause, ...] = ()
    orders: tuple[Clause, ...] = ()

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return self.rules + self.orders

    @property
    def size(self) -> int:
        """How many literals it has, heads included."""
        return sum(clause.size + 1 for clause in self.clauses)

    @property
    def modules(self) -> set[str]:
        return {rule.module for rule in self.rules}

    def module(self, name: str) -> list[Clause]:
        return [rule for rule in self.rules if rule.module == name]

    def adding(self, clauses: Iterable[Clause]) -> Draft:
        """Add each new order, and each new rule after those at least as near to finishing."""
        draft = self
        for clause in clauses:
            if clause in draft.clauses:
                continue
            if clause.kind == "order":
                draft = Draft(draft.rules, (*draft.orders, clause))
            else:
                nearer = [place + 1 for place, rule in enumerate(draft.rules) if rule.distance <= clause.distance]
                draft = draft.placing(clause, max(nearer, default=0))
        return draft

    def placing(self, rule: Clause, position: int) -> Draft:
        """Put `rule`, new or not, in front of the rule now at `position`."""
        before, after = (tuple(r for r in part if r != rule) for part in (self.rules[:position], self.rules[position:]))
        return Draft((*before, rule, *after), self.orders)

    def replacing(self, old: Clause, new: Clause) -> Draft:
        return Draft(tuple(dict.fromkeys(new if rule == old else rule for rule in self.rules)), self.orders)

    def without(self, *clauses: Clause) -> Draft:
        return Draft(*(tuple(c for c in part if c not in clauses) for part in (self.rules, self.orders)))
