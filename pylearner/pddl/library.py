"""The only importer of fast-downward.translate, which is optional and so is imported late.

Its parser is called a piece at a time: the whole-file entry points print warnings, read global options,
need the domain again for each problem, and do not say where in the file an error is.
"""

from __future__ import annotations

from collections.abc import Container, Mapping, Sized
from contextlib import nullcontext
from typing import Any, NoReturn, TypeAlias

from pylearner.errors import SetupError
from pylearner.pddl.model import EQUALS, Literal

Block: TypeAlias = list[Any]
"""What stands between two parentheses: words and further blocks."""


class MalformedError(Exception):
    """The parser's complaint, and the word or block that it is about."""

    def __init__(self, cause: str, item: str | Block | None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.item = item


class _Context:
    """Replaces the parser's own context, whose running trace costs more than the parsing does."""

    _untraced = nullcontext()

    def layer(self, _description: str) -> nullcontext[None]:
        return self._untraced

    def error(self, message: str, item: str | Block | None = None, syntax: str | None = None) -> NoReturn:
        raise MalformedError(message[0].lower() + message[1:].rstrip("."), item)


_CONTEXT = _Context()


def _parser() -> Any:
    try:
        from fast_downward.translate import pddl_parser
    except ImportError as error:
        raise SetupError("reading PDDL needs the extra `pddl`: pip install 'pylearner[pddl]'") from error
    return pddl_parser


def parse_blocks(code: str) -> Block:
    """The one block of `code`, which is ASCII, balanced and free of comments."""
    block: Block = _parser().lisp_parser.parse_nested_list([code])
    return block


def parse_typed_list(items: Block) -> list[tuple[str, str | Block]]:
    """Each name in `a b - t c` with its type: a word, or an `either` block."""
    entries = _parser().parsing_functions.parse_typed_list(_CONTEXT, _tidied(items), either_allowed=True)
    return [(entry.name, entry.type_name) for entry in entries]


def _tidied(items: Block) -> Block:
    """Splits `-type`, which would pass for a name, and drops a type without names, which would print a warning."""
    spaced: Block = []
    for item in items:
        spaced += ["-", item[1:]] if item != "-" and item[:1] == "-" else [item]
    tidy: Block = []
    for item in spaced:
        tidy.append(item)
        if tidy[-2:-1] == ["-"] and (len(tidy) == 2 or tidy[-4:-3] == ["-"]):
            del tidy[-2:]
    return tidy


class LiteralParser:
    """Parses facts over the given predicates and terms, checking names and arities."""

    def __init__(self, signatures: Mapping[str, Sized], terms: Container[str]) -> None:
        functions = _parser().parsing_functions
        with_equality = {**signatures, EQUALS: ("?x", "?y")}
        self._parse = functions.parse_literal
        self._predicates = {name: functions.pddl.Predicate(name, types) for name, types in with_equality.items()}
        self._terms = terms

    def parse(self, block: Block, negated: bool) -> Literal:
        try:
            fact = self._parse(_CONTEXT, block, {}, self._predicates, self._terms)
        except TypeError:  # The parser looks each argument up in a set.
            raise MalformedError("a fact's arguments must be names", block) from None
        return Literal(fact.predicate, fact.args, negated != fact.negated)
