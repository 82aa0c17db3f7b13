"""Reads a problem's `:init`: its facts, and the values of its functions."""

from __future__ import annotations

from collections.abc import Mapping

from pylearner.pddl.formulas import FormulaReader
from pylearner.pddl.library import Block
from pylearner.pddl.model import EQUALS, Fluent, Literal, Number, Type
from pylearner.pddl.source import quoted
from pylearner.pddl.vocabulary import Vocabulary

_UNCERTAIN = ("probabilistic", "oneof", "unknown", "or")


def check_types(reader: FormulaReader, objects: Mapping[str, frozenset[str]], literal: Literal, block: Block) -> None:
    """Actions leave out the type conditions that facts imply, so a fact must fit its signature."""
    signature = reader.declarations.predicates.get(literal.predicate, ())
    for argument, kind in zip(literal.arguments, signature, strict=False):
        if objects[argument].isdisjoint(kind):
            raise reader.error(block, f"{argument} is not of type {' or '.join(kind)} in {quoted(block)}")


class Start:
    """`facts` holds each true fact once, as its predicate followed by its arguments."""

    def __init__(
        self, vocabulary: Vocabulary, reader: FormulaReader, objects: Mapping[str, frozenset[str]], section: Block
    ) -> None:
        self._reader = reader
        self._objects = objects
        self._prices = vocabulary.roles.prices
        self._members: dict[Type, set[str]] = {}
        self._truths: dict[tuple[str, ...], bool] = {}
        self.values: dict[Fluent, Number] = {}
        declarations = vocabulary.declarations
        allowed = {
            name: [self._of_type(kind) for kind in signature]
            for name, signature in declarations.predicates.items()
            if name not in declarations.derived
        }
        for entry in section[1:]:
            if not self._add_plain_fact(allowed, entry):
                for block in reader.conjuncts(entry, section):
                    self._add(block)
        self.facts = [fact for fact, true in self._truths.items() if true]

    def _of_type(self, kind: Type) -> set[str]:
        if kind not in self._members:
            self._members[kind] = {name for name, types in self._objects.items() if not types.isdisjoint(kind)}
        return self._members[kind]

    def _add_plain_fact(self, allowed: Mapping[str, list[set[str]]], entry: Block) -> bool:
        """Nearly all of a large problem is facts with nothing wrong, which need no parser."""
        try:
            members = allowed[entry[0]]
            fits = len(members) == len(entry) - 1 and all(map(set.__contains__, members, entry[1:]))
        except (LookupError, TypeError):
            return False
        return fits and isinstance(entry, list) and self._truths.setdefault(tuple(entry), True)

    def _add(self, block: Block) -> None:
        reader = self._reader
        if block[0] == EQUALS:
            self._add_value(block)
            return
        if block[0] in _UNCERTAIN and not reader.is_fact(block):
            raise reader.unsupported(block, "uncertain start states")
        literal = reader.literal(block)
        check_types(reader, self._objects, literal, block)
        if literal.predicate in reader.declarations.derived:
            raise reader.error(
                block, f"{literal.predicate} is a derived predicate, so only its rules can say where it holds"
            )
        fact = (literal.predicate, *literal.arguments)
        if self._truths.setdefault(fact, not literal.negated) == literal.negated:
            raise reader.error(block, f"{quoted(list(fact))} is both true and false")

    def _add_value(self, block: Block) -> None:
        reader = self._reader
        if len(block) != 3:
            raise reader.error(block, f"expected (= (FUNCTION ...) NUMBER), not {quoted(block)}")
        fluent, value = reader.fluent(block[1], block), reader.expression(block[2], block)
        if not isinstance(value, int | float):
            raise reader.error(block, f"expected a number, not {quoted(block[2])}")
        if value < 0 and fluent.function in self._prices:
            raise reader.error(block, f"the cost is negative, and must be 0 or more: {quoted(block)}")
        if self.values.setdefault(fluent, value) != value:
            raise reader.error(block, f"{quoted(block[1])} is given two values, {self.values[fluent]} and {value}")
