"""Following a policy under every order of a problem's facts and goals at once.

A run keeps one order from start to end, so a tie that fell one way falls that way again. A position is a state with
what is known of the order there. Nothing is known at a start, and each tie that the known order does not decide is
followed every way. What no later tie can ask about is forgotten, so that runs which differ only in that meet again.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple, TypeAlias

from pylearner.verification.graphs import Graph, Move
from pylearner.verification.tasks import Item, Task, TieTree

Pair: TypeAlias = tuple[int, int]
Batch: TypeAlias = tuple[int, ...]


class Position(NamedTuple):
    state: int
    arrived: tuple[Batch, ...]
    """The facts added and the goals opened since the start, earliest first within each predicate."""
    before: frozenset[Pair]
    """The order of items that arrived together, or are there from the start, as far as ties have shown it."""


class Runs:
    """The graph of the positions that the policy can reach from `starts`, as long as it stays `within` some states.

    With `as_written`, only the order in which the problems are written is followed.
    """

    def __init__(
        self, task: Task, starts: list[int], within: Collection[int], limit: int, *, as_written: bool = False
    ) -> None:
        self._task, self._within, self._as_written = task, within, as_written
        numbers = {item: number for number, item in enumerate(task.items)}
        # An open goal that is open from the start has its place among the problem's goals.
        self._origins = [
            numbers.setdefault(item._replace(kind="goal") if item.kind == "open" else item, len(task.items) + number)
            for number, item in enumerate(task.items)
        ]
        self._items = {number: item for item, number in numbers.items()} | dict(enumerate(task.items))
        self._asked = self._asked_later()
        written = [*(task.given or [*task.statics, *sorted(task.fluents)])]
        self._places = {("fact", text): place for place, text in enumerate(written)}
        self._places |= {("goal", text): place for place, text in enumerate(task.goal)}
        facts = {item.text: number for number, item in enumerate(task.items) if item.kind == "fact"}
        listed = set(task.given or task.statics)
        own: list[Batch] = [(facts[text],) for text in task.own_facts if text in facts and text not in listed]
        self.positions = [self._position(start, (), frozenset(), own) for start in starts]
        self.graph = self._explore(len(starts) + limit)

    def _explore(self, limit: int) -> Graph:
        numbers = {position: number for number, position in enumerate(self.positions)}

        def numbered(position: Position) -> int:
            if position not in numbers:
                numbers[position] = len(self.positions)
                self.positions.append(position)
            return numbers[position]

        labels, rows, whole = [], [], self._task.graph
        for position in self.positions:
            if len(self.positions) > limit:
                break
            moves: list[Move] = []
            for place, nexts in dict.fromkeys((place, nexts) for place, _, nexts in self._steps(position)):
                cost, outcomes = whole.moves[position.state][place]
                moves.append(
                    (cost, [(odds, numbered(after)) for (odds, _), after in zip(outcomes, nexts, strict=True)])
                )
            labels.append(None if position.state in whole.frontier else whole.labels[position.state])
            rows.append(moves)
        return Graph(len(self.positions), labels, rows)

    def needs(self, way: list[int]) -> tuple[list[tuple[Item, Item]], list[int]]:
        """What takes a run along `way`: which items must come before which, and each step's outcome, from 1."""
        order, picks = [], []
        for here, there in pairwise(way):
            after = self.positions[there]
            _, pairs, nexts = next(step for step in self._steps(self.positions[here]) if after in step[2])
            order += [(self._origin(first), self._origin(second)) for first, second in pairs]
            picks.append(nexts.index(after) + 1)
        return order, picks

    def _origin(self, item: int) -> Item:
        return self._items[self._origins[item] if item < len(self._origins) else item]

    def _steps(self, position: Position) -> Iterator[tuple[int, list[Pair], tuple[Position, ...]]]:
        """Each move that can be taken, the pairs that it takes for granted, and where each outcome leads."""
        state = position.state
        if state not in self._within or state not in self._task.ties:
            return
        turns = {item: turn for turn, batch in enumerate(position.arrived, 1) for item in batch}
        for place, pairs, before in self._decide(self._task.ties[state].tree, turns, [], position.before):
            nexts = (self._position(to, position.arrived, before, new) for to, new in self._arrivals(state, place))
            yield place, pairs, tuple(nexts)

    def _decide(
        self, tree: TieTree, turns: dict[int, int], pairs: list[Pair], before: frozenset[Pair]
    ) -> Iterator[tuple[int, list[Pair], frozenset[Pair]]]:
        if isinstance(tree, int):
            yield tree, pairs, before
            return
        # An added fact is found before all others, and a goal that has opened after all others.
        sign = -1 if self._items[tree[0][0]].kind == "fact" else 1
        earliest = min(sign * turns.get(item, 0) for item, _ in tree)
        options = [
            (item if earliest else self._origins[item], rest)
            for item, rest in tree
            if sign * turns.get(item, 0) == earliest
        ]
        if self._as_written:
            options = [min(options, key=lambda option: self._places.get(self._items[option[0]][:2], 0))]
        for item, rest in options:
            rivals = {other for other, _ in options if other != item and self._items[other].kind != "any"}
            if not any((rival, item) in before for rival in rivals):
                new = [(item, rival) for rival in sorted(rivals)]
                yield from self._decide(rest, turns, pairs + new, _with_first(before, item, rivals))

    def _arrivals(self, state: int, place: int) -> Iterator[tuple[int, list[Batch]]]:
        """For each outcome of a move, the next state and the batches of items that arrive."""
        ties = self._task.ties
        for (_, after), facts in zip(self._task.graph.moves[state][place][1], ties[state].arrivals[place], strict=True):
            was_open = set(ties[state].open_goals)
            opened = [goal for goal in ties[after].open_goals if goal not in was_open] if after in ties else []
            yield after, [*map(tuple, facts), tuple(opened)]

    def _position(self, state: int, arrived: Iterable[Batch], before: frozenset[Pair], new: list[Batch]) -> Position:
        asked = self._asked.get(state, 0)
        stayed = asked & ~_mask(item for batch in new for item in batch)
        batches = [tuple(item for item in batch if stayed >> item & 1) for batch in arrived]
        for batch in new:
            wanted = [item for item in batch if asked >> item & 1]
            if self._as_written:
                batches += [(item,) for item in wanted]
            else:
                batches += [tuple(part) for _, part in groupby(sorted(sorted(wanted), key=self._group), self._group)]
        return Position(
            state,
            tuple(sorted(filter(None, batches), key=lambda batch: self._group(batch[0]))),
            frozenset(pair for pair in before if stayed >> pair[0] & stayed >> pair[1] & 1),
        )

    def _group(self, item: int) -> tuple[str, str]:
        """Only items of one group can meet in a tie, once they have arrived."""
        return self._items[item].kind, self._items[item].predicate

    def _asked_later(self) -> dict[int, int]:
        """For each state, the items whose present place a tie may yet ask about, as bits."""
        ties = self._task.ties
        asked = {state: _mask(self._tied(ties[state].tree)) for state in self._within if state in ties}
        users: dict[int, list[tuple[int, int]]] = {state: [] for state in asked}
        for state in asked:
            for place in range(len(ties[state].arrivals)):
                for after, new in self._arrivals(state, place):
                    if after in users:
                        users[after].append((state, _mask(item for batch in new for item in batch)))
        changed = set(asked)
        while changed:
            visiting, changed = sorted(changed, reverse=True), set()
            for after in visiting:
                changed.discard(after)
                for state, moved in users[after]:
                    if asked[after] & ~moved & ~asked[state]:
                        asked[state] |= asked[after] & ~moved
                        changed.add(state)
        return asked

    def _tied(self, tree: TieTree) -> Iterator[int]:
        for item, rest in () if isinstance(tree, int) else tree:
            yield from (item, self._origins[item], *self._tied(rest))


def _mask(items: Iterable[int]) -> int:
    return sum(1 << item for item in set(items))


def _with_first(before: frozenset[Pair], item: int, rivals: set[int]) -> frozenset[Pair]:
    """The order in which `item` also comes before `rivals`, with all that follows from that."""
    earlier = {item, *(first for first, second in before if second == item)}
    later = {*rivals, *(second for first, second in before if first in rivals)}
    return before.union(product(earlier, later)) if rivals else before
