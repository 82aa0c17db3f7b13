"""Reads conditions and effects as flat conjunctions, and refuses every other construct by its name."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from pylearner.errors import InputError, did_you_mean
from pylearner.pddl.library import Block, LiteralParser, MalformedError
from pylearner.pddl.model import EQUALS, Cost, Declarations, Literal
from pylearner.pddl.source import Source, quoted

_UNSUPPORTED = {
    "or": "disjunctions",
    "imply": "disjunctions (implications)",
    "forall": "universal quantifiers",
    "exists": "existential quantifiers",
    "when": "conditional effects",
    "preference": "preferences",
    "oneof": "nondeterministic effects",
    "probabilistic": "probabilistic effects",
    **dict.fromkeys(["<", "<=", ">", ">=", "assign", "increase", "decrease"], "numeric fluents"),
    **dict.fromkeys(["scale-up", "scale-down"], "numeric fluents"),
}


@dataclass(frozen=True)
class FormulaReader:
    """Reads the formulas of one `place`, such as an action, in which the given `terms` are in scope."""

    source: Source
    declarations: Declarations
    terms: Collection[str]
    place: str

    def conjuncts(self, formula: str | Block, parent: Block) -> Iterator[Block]:
        """The parts of `formula`, however its `and`s are nested."""
        if isinstance(formula, str):
            raise self.error(parent, f"expected parentheses around {quoted(formula)}", formula)
        if formula[:1] == ["and"]:
            for part in formula[1:]:
                yield from self.conjuncts(part, formula)
        elif formula:
            yield formula

    def literal(self, block: Block, negated: bool = False) -> Literal:
        if block[0] == "not" and len(block) == 2 and isinstance(block[1], list):
            parts = list(self.conjuncts(block[1], block))
            if len(parts) != 1:
                raise self.source.unsupported(block, "disjunctions (negated conjunctions)", self.place)
            return self.literal(parts[0], not negated)
        try:
            return self._parser.parse(block, negated)
        except MalformedError as error:
            raise self._explained(block, error) from None

    def effects(self, formula: str | Block, parent: Block) -> tuple[tuple[Literal, ...], tuple[Cost, ...]]:
        """The facts that `formula` adds or deletes, and the amounts by which it increases the total cost."""
        literals: list[Literal] = []
        costs: list[Cost] = []
        for block in self.conjuncts(formula, parent):
            match block:
                case ["increase", ["total-cost"] | "total-cost", str(amount)] if not amount[0].isalpha():
                    costs.append(self.cost_value(amount, block))
                case ["increase", ["total-cost"] | "total-cost", amount]:
                    costs.append(self.function_term(amount, block))
                    if costs[-1] == ("total-cost",):
                        raise self.source.unsupported(block, "numeric fluents", self.place)
                case _:
                    literals.append(self.literal(block))
                    if literals[-1].predicate == EQUALS:
                        raise self.error(block, f"an effect cannot change equality: {quoted(block)}")
        return tuple(dict.fromkeys(literals)), tuple(costs)

    def function_term(self, term: str | Block, parent: Block) -> tuple[str, ...]:
        """A declared function's name, followed by its arguments."""
        words = [term] if isinstance(term, str) else term
        if not words or words[0] in ("+", "-", "*", "/") or not all(isinstance(word, str) for word in words):
            raise self.source.unsupported(parent, "numeric expressions", self.place)
        name, *arguments = words
        arities = self.declarations.function_arities
        if name not in arities:
            raise self._undefined(parent, "function", name, arities)
        if len(arguments) != arities[name]:
            raise self.error(parent, f"the function {name} has arity {arities[name]}: {quoted(term)}")
        for argument in arguments:
            if argument not in self.terms:
                raise self._undefined(parent, "variable" if argument[0] == "?" else "object", argument, self.terms)
        return tuple(words)

    def cost_value(self, word: str, parent: Block) -> int:
        if whole := re.fullmatch(r"(\d{1,100})(\.0*)?", word):
            return int(whole[1])
        if re.fullmatch(r"-[\d.]+|\d*\.\d+", word):
            raise self.source.unsupported(parent, "negative or fractional action costs", self.place)
        raise self.error(parent, f"expected a whole number, not {quoted(word)}")

    def error(self, block: Block, cause: str, word: object = None) -> InputError:
        return self.source.error(block, f"{self.place}: {cause}", word)

    @cached_property
    def _parser(self) -> LiteralParser:
        return LiteralParser(self.declarations.predicates, self.terms)

    def _explained(self, block: Block, error: MalformedError) -> InputError:
        if feature := self._feature(block):
            return self.source.unsupported(block, feature, self.place)
        if error.cause.startswith("undefined ") and isinstance(error.item, str):
            kind = error.cause.removeprefix("undefined ")
            known = self.declarations.predicates if kind == "predicate" else self.terms
            return self._undefined(block, kind, error.item, known)
        return self.error(block, f"{error.cause}: {quoted(block)}")

    def _feature(self, block: Block) -> str | None:
        """The construct that `block`, which is no plain fact, makes use of."""
        match block:
            case ["forall", _, ["when", *_]]:
                return "conditional effects and universal quantifiers"
            case ["at", str(time), list()] if time[0].isdigit():
                return "timed initial literals"
            case ["=", list(), _] | ["=", _, list()]:
                return "numeric fluents"
            case [str(keyword), *_] if keyword not in self.declarations.predicates:
                return _UNSUPPORTED.get(keyword)
        return None

    def _undefined(self, block: Block, kind: str, name: str, known: Collection[str]) -> InputError:
        return self.error(block, f"undefined {kind} {quoted(name)} in {quoted(block)}{did_you_mean(name, known)}")
