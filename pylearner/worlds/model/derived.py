"""Predicates that a simulator shows but works out from others, so that no action's effects need list them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pylearner.terms import atom
from pylearner.worlds.states import Fact, Predicate, State, fact_text


@dataclass(frozen=True, order=True)
class Definition:
    """One way in which `head` might follow from `base`.

    `closure` links each object to all that follow it in a chain of `base`. `longest` holds of the objects of the type
    `among` that start the longest chains. `none` and `few` hold where `base` has no facts, or at most one.
    """

    head: Predicate
    kind: Literal["closure", "longest", "none", "few"]
    base: Predicate
    among: str = ""

    def facts(self, state: State) -> set[Fact] | None:
        """The facts of `head` by this definition, or None where `base` does not form chains."""
        name, links = self.head[0], state.of_predicate(self.base)
        if self.kind in ("none", "few"):
            return {(name,)} if len(links) <= (self.kind == "few") else set()
        following = {first: second for _, first, second in links}
        chains: dict[str, list[str]] = {first: [] for first in following}
        for first, chain in chains.items():
            while (last := chain[-1] if chain else first) in following and len(chain) <= len(links):
                chain.append(following[last])
        if len(following) < len(links) or any(len(chain) > len(links) for chain in chains.values()):
            return None
        if self.kind == "closure":
            return {(name, first, later) for first, chain in chains.items() for later in chain}
        lengths = {member: len(chains.get(member, ())) for _, member in state.of_predicate((self.among, 1))}
        longest = max(lengths.values(), default=0)
        return {(name, member) for member, length in lengths.items() if length == longest}

    def clauses(self) -> list[str]:
        head, base = self.head[0], self.base[0]
        if self.kind == "none":
            return [f"{head} :- \\+ {fact_text([base, *'_' * self.base[1]])}."]
        if self.kind == "few":
            return [f"{head} :- {at_most_one(self.base)}."]
        if self.kind == "closure":
            return [f"{head}(X, Y) :- {base}(X, Y).", f"{head}(X, Y) :- {base}(X, Z), {head}(Z, Y)."]
        length = atom(head.strip("'") + "_chain_length")
        return [
            f"{head}(X) :-\n    findall(N-Y, ({self.among}(Y), {length}(Y, N)), Lengths),\n"
            "    msort(Lengths, Sorted), last(Sorted, Longest-_), member(Longest-X, Lengths).",
            f"{length}(X, N) :- ( {base}(X, Y) -> {length}(Y, M), N is M + 1 ; N = 0 ).",
            f"hidden_predicate({length}/2).",
        ]


def at_most_one(predicate: Predicate) -> str:
    """A condition that holds where the predicate has no two facts."""
    name, arity = predicate
    first, second = ([f"{letter}{place if arity > 1 else ''}" for place in range(1, arity + 1)] for letter in "AB")
    return f"\\+ ({fact_text([name, *first])}, {fact_text([name, *second])}, {'-'.join(first)} \\== {'-'.join(second)})"


def definitions(head: Predicate, base: Predicate, types: list[str]) -> Iterator[Definition]:
    """The definitions of `head` from `base` that are worth testing."""
    if head[1] == 0 and base[1] > 0:
        yield Definition(head, "none", base)
        yield Definition(head, "few", base)
    if base[1] == 2 and head[1] == 2 and head != base:
        yield Definition(head, "closure", base)
    if base[1] == 2 and head[1] == 1:
        yield from (Definition(head, "longest", base, among) for among in types)
