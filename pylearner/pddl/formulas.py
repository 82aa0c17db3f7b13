"""Reads conditions and numeric expressions, and refuses what is not supported by its name."""

from __future__ import annotations

import operator
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import count

from pylearner.errors import InputError, did_you_mean
from pylearner.pddl.declarations import read_variables
from pylearner.pddl.library import Block, LiteralParser, MalformedError
from pylearner.pddl.logic import Substitution, all_of, any_of, complement, for_none, for_some
from pylearner.pddl.model import (
    EQUALS,
    Comparison,
    Conjunction,
    Declarations,
    Expression,
    Fluent,
    Literal,
    Number,
    Operation,
    Variables,
)
from pylearner.pddl.source import Source, quoted

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
MAX_NUMBER = 1e37

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_COMPARISONS = {"<": ("<", ">="), "<=": ("=<", ">"), ">": (">", "=<"), ">=": (">=", "<"), "=": ("=:=", "=\\=")}
_MIRRORED = {"<": ">", "=<": ">=", ">": "<", ">=": "=<"}
_FORMS = {
    "not": "CONDITION",
    "imply": "CONDITION CONDITION",
    **dict.fromkeys(["forall", "exists"], "(?VARIABLE ...) BODY"),
    **dict.fromkeys(["<", "<=", ">", ">="], "EXPRESSION EXPRESSION"),
}


def operation(symbol: str, left: Expression, right: Expression) -> Expression:
    """Arithmetic on two numbers is worked out, unless it divides by zero."""
    if isinstance(left, Fluent | Operation) or isinstance(right, Fluent | Operation) or (symbol, right) == ("/", 0):
        return Operation(symbol, left, right)
    return _plain(ARITHMETIC[symbol](left, right))


def comparison(symbol: str, left: Expression, right: Expression) -> Comparison:
    """A number goes on the right, where a bound is expected."""
    if isinstance(left, Fluent | Operation):
        return Comparison(symbol, left, right)
    return Comparison(_MIRRORED.get(symbol, symbol), right, left)


def _plain(number: Number) -> Number:
    return int(number) if abs(number) < MAX_NUMBER and number == int(number) else number


class FormulaReader:
    """Reads the formulas of one `place`, such as an action, in which the given `terms` are in scope.

    Where `strangers` is given, an unknown object is no error yet: its error is kept there, under its name.
    """

    def __init__(
        self,
        source: Source,
        declarations: Declarations,
        terms: Collection[str],
        place: str,
        strangers: dict[str, str] | None = None,
    ) -> None:
        self.source = source
        self.declarations = declarations
        self.place = place
        self._terms = set(terms)
        self._strangers = strangers
        self._parser = LiteralParser(declarations.predicates, self._terms)
        self._quantified: dict[str, str] = {}
        self._numbers = count(1)

    def conjuncts(self, formula: str | Block, parent: Block) -> Iterator[Block]:
        """The parts of `formula`, however its `and`s are nested."""
        if isinstance(formula, str):
            raise self.error(parent, f"expected parentheses around {quoted(formula)}", formula)
        if formula[:1] == ["and"]:
            for part in formula[1:]:
                yield from self.conjuncts(part, formula)
        elif formula:
            yield formula

    def condition(self, formula: str | Block, parent: Block, negated: bool = False) -> Conjunction:
        parts = [self._condition(block, negated) for block in self.conjuncts(formula, parent)]
        return any_of(parts) if negated else all_of(parts)

    def _condition(self, block: Block, negated: bool) -> Conjunction:
        either = all_of if negated else any_of
        match block:
            case _ if self.is_fact(block):
                pass
            case ["not", inner]:
                return self.condition(inner, block, not negated)
            case ["or", *parts]:
                return either([self.condition(part, block, negated) for part in parts])
            case ["imply", premise, conclusion]:
                return either([self.condition(premise, block, not negated), self.condition(conclusion, block, negated)])
            case ["forall" | "exists" as quantifier, list(listed), inner]:
                with self.quantifying(listed) as variables:
                    body = self.condition(inner, block, negated)
                if (quantifier == "exists") != negated:
                    return for_some(variables, body)
                return for_none(variables, complement(body))
            case [str(symbol), left, right] if symbol in _COMPARISONS and self._compares_numbers(block):
                sides = self.expression(left, block), self.expression(right, block)
                return (comparison(_COMPARISONS[symbol][negated], *sides),)
        return (self.literal(block, negated),)

    def is_fact(self, block: Block) -> bool:
        """A domain may give a predicate a name such as `or` or `assign`."""
        return all(isinstance(word, str) for word in block) and block[0] in self.declarations.predicates

    def _compares_numbers(self, block: Block) -> bool:
        return block[0] != EQUALS or any(
            isinstance(side, list) or (side not in self._terms and side in self.declarations.function_arities)
            for side in block[1:]
        )

    @contextmanager
    def quantifying(self, listed: Block) -> Iterator[Variables]:
        """Brings variables into scope, under names that no other quantifier has."""
        variables = read_variables(self.source, listed, listed, self.declarations.ancestors, self.place)
        outer, new = self._quantified, {name for name, _ in variables} - self._terms
        self._quantified = outer | {name: f"{name} {next(self._numbers)}" for name, _ in variables}
        self._terms |= new
        yield self._renaming().variables(variables)
        self._terms -= new
        self._quantified = outer

    def _renaming(self) -> Substitution:
        return Substitution(lambda term: self._quantified.get(term, term))

    def literal(self, block: Block, negated: bool = False) -> Literal:
        if block[0] == "not" and len(block) == 2 and len(parts := list(self.conjuncts(block[1], block))) == 1:
            return self.literal(parts[0], not negated)
        if self._strangers is not None and (block[0] == EQUALS or self.is_fact(block)):
            self._check_terms([word for word in block[1:] if isinstance(word, str)], block)
        try:
            literal = self._parser.parse(block, negated)
        except MalformedError as error:
            raise self._explained(block, error) from None
        return literal._replace(arguments=tuple(self._quantified.get(term, term) for term in literal.arguments))

    def expression(self, item: str | Block, parent: Block) -> Expression:
        match item:
            case str() if _NUMBER.fullmatch(item):
                return self.number(item, parent)
            case ["-", operand]:
                return operation("-", 0, self.expression(operand, item))
            case ["+" | "*" as symbol, _, _, *_] | ["-" | "/" as symbol, _, _]:
                operands = [self.expression(operand, parent) for operand in item[1:]]
                if symbol == "/" and operands[1] == 0:
                    raise self.error(parent, f"division by zero in {quoted(item)}")
                return reduce(lambda left, right: operation(symbol, left, right), operands)
        return self.fluent(item, parent)

    def fluent(self, term: str | Block, parent: Block) -> Fluent:
        words = [term] if isinstance(term, str) else term
        if words[:1] == ["is-violated"]:
            raise self.unsupported(parent, "preferences")
        if not words or not all(isinstance(word, str) for word in words) or words[0][0] == "?":
            raise self.error(parent, f"expected a number or (FUNCTION ARGUMENT ...), not {quoted(term)}")
        name, *arguments = words
        arities = self.declarations.function_arities
        if name not in arities:
            raise self._undefined(parent, "function", name, arities)
        if len(arguments) != arities[name]:
            raise self.error(parent, f"the function {name} has arity {arities[name]}: {quoted(term)}")
        self._check_terms(arguments, parent)
        fluent = Fluent(name, tuple(arguments))
        return self._renaming().fluent(fluent) if self._quantified else fluent

    def number(self, word: str | Block, parent: Block) -> Number:
        if not isinstance(word, str) or not _NUMBER.fullmatch(word):
            raise self.error(parent, f"expected a number, not {quoted(word)}")
        if not abs(float(word)) < MAX_NUMBER:
            raise self.error(parent, f"the number {quoted(word)} is too large")
        return int(word[-40:]) if word.isdigit() else _plain(float(word))

    def error(self, block: Block, cause: str, word: object = None) -> InputError:
        return self.source.error(block, f"{self.place}: {cause}", word)

    def unsupported(self, block: Block, feature: str) -> InputError:
        return self.source.unsupported(block, feature, self.place)

    def _check_terms(self, terms: list[str], block: Block) -> None:
        for term in terms:
            if term in self._terms:
                continue
            error = self._undefined(block, "variable" if term[0] == "?" else "object", term, self._terms)
            if self._strangers is None or term[0] in "?:":
                raise error
            self._strangers.setdefault(term, str(error))
            self._terms.add(term)

    def _explained(self, block: Block, error: MalformedError) -> InputError:
        match block:
            case ["at", str(time), list()] if time[0].isdigit():
                return self.unsupported(block, "timed initial literals")
            case [str(keyword), *_] if keyword not in self.declarations.predicates:
                if keyword == "preference":
                    return self.unsupported(block, "preferences")
                if keyword in _FORMS:
                    return self.error(block, f"expected a fact or ({keyword} {_FORMS[keyword]}), not {quoted(block)}")
                if keyword in self.declarations.function_arities:
                    return self.error(block, f"{keyword} is a function, not a predicate: {quoted(block)}")
                if any(isinstance(item, list) for item in block):
                    return self.error(block, f"{quoted(keyword)} has no meaning here: {quoted(block)}")
        if error.cause.startswith("undefined ") and isinstance(error.item, str):
            kind = error.cause.removeprefix("undefined ")
            known = self.declarations.predicates if kind == "predicate" else self._terms
            return self._undefined(block, kind, error.item, known)
        return self.error(block, f"{error.cause}: {quoted(block)}")

    def _undefined(self, block: Block, kind: str, name: str, known: Collection[str]) -> InputError:
        hint = did_you_mean(name, sorted(known))
        return self.error(block, f"undefined {kind} {quoted(name)} in {quoted(block)}{hint}")
