"""Clauses and programs, as frozen values."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Clause:
    """A clause that Prolog holds. `clause_answer/2` describes the fields."""

    handle: int
    text: str = field(compare=False)
    kind: str = field(compare=False)
    module: str = field(compare=False)
    action: str = field(compare=False)
    calls: tuple[str, ...] = field(compare=False)
    facts: tuple[str, ...] = field(compare=False)
    uses: tuple[str, ...] = field(compare=False)
    size: int = field(compare=False)

    def __hash__(self) -> int:
        return self.handle


@dataclass(frozen=True)
class Program:
    """A policy while it is being learned: its rules in order, its orders between goals, and the hops of its routes."""

    clauses: tuple[Clause, ...] = ()

    @cached_property
    def rules(self) -> tuple[Clause, ...]:
        return self.of_kind("rule")

    @cached_property
    def _handles(self) -> frozenset[int]:
        return frozenset(clause.handle for clause in self.clauses)

    @cached_property
    def size(self) -> int:
        return sum(1 + clause.size for clause in self.clauses)

    def of_kind(self, kind: str) -> tuple[Clause, ...]:
        return tuple(clause for clause in self.clauses if clause.kind == kind)

    def calls(self, module: str) -> bool:
        """Whether another module calls this one."""
        return any(module in rule.calls for rule in self.rules if rule.module != module)

    def __contains__(self, clause: Clause) -> bool:
        return clause.handle in self._handles

    def without(self, clauses: Iterable[Clause]) -> Program:
        gone = set(clauses)
        return Program(tuple(clause for clause in self.clauses if clause not in gone))

    def inserting(self, clauses: Iterable[Clause], before: Clause | None = None) -> Program:
        """With `clauses` just before `before`, or last. Any that it has already are moved there."""
        new = tuple(dict.fromkeys(clauses))
        place = len(self.clauses) if before is None else self.clauses.index(before)
        earlier, later = Program(self.clauses[:place]), Program(self.clauses[place:])
        return Program((*earlier.without(new).clauses, *new, *later.without(new).clauses))

    def replacing(self, old: Clause, new: Iterable[Clause]) -> Program:
        kept = tuple(new)
        return self.inserting(kept, old).without({old} - set(kept))
