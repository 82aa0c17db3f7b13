"""One PDDL definition as nested blocks, and errors that point into its file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice, pairwise

from pylearner.errors import InputError
from pylearner.pddl.brackets import misplaced_bracket
from pylearner.pddl.library import Block, parse_blocks

MAX_DEPTH = 200
_QUOTE_LENGTH = 80
_DEPTH_CHANGE = {"(": 1, ")": -1}
_ONLY_PARENTHESES = {code: None for code in range(128) if chr(code) not in _DEPTH_CHANGE}


def without_comments(text: str) -> str:
    """`text` with the same lines, each ended by a line feed and stripped of its comment."""
    return re.sub(r";.*", "", text.replace("\r\n", "\n").replace("\r", "\n"))


def quoted(item: str | Block) -> str:
    """A word or block as PDDL, short enough for a message."""
    text = item if isinstance(item, str) else f"({' '.join(map(quoted, item[:_QUOTE_LENGTH]))})"
    return text if len(text) <= _QUOTE_LENGTH else f"{text[:_QUOTE_LENGTH]}..."


class Source:
    """The domain or the problem in a file, as `kind` says. `root` is its block, and `title` its name.

    Blocks carry no positions, so that large files load fast; lines are worked out only when one is asked for.
    """

    def __init__(self, text: str, name: str, kind: str) -> None:
        self.name = name
        self._code = without_comments(text)
        if not self._code.isascii():
            self._code = re.sub(r"[^\S\n]", " ", self._code)
        self._check_characters()
        self._check_parentheses()
        self._whole = parse_blocks(f"({self._code})")
        self.root = self._definition(kind)
        self.title: str = self.root[1][1]

    def line(self, block: Block) -> int:
        return self._positions[id(block)][1]

    def error(self, block: Block, cause: str, word: object = None) -> InputError:
        """An error on the line where `block` opens or, given a `word` in it, on that word's line."""
        offset = self._positions[id(block)][0]
        if isinstance(word, str):
            whole_word = re.compile(rf"(?<![^\s()]){re.escape(word)}(?![^\s()])", re.IGNORECASE)
            if found := whole_word.search(self._code, offset):
                offset = found.start()
        return self._error_at(offset, cause)

    def error_on(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}:{line}: {cause}")

    def unsupported(self, block: Block, feature: str, place: str = "") -> InputError:
        return self.error(block, f"{place}{': ' if place else ''}{feature} are not supported: {quoted(block)}")

    def _error_at(self, offset: int, cause: str) -> InputError:
        return self.error_on(self._code.count("\n", 0, offset) + 1, cause)

    @cached_property
    def _positions(self) -> dict[int, tuple[int, int]]:
        """The offset and the line at which each block opens."""
        offsets = [0, *(found.start() for found in re.finditer(r"\(", self._code))]
        lines = accumulate((self._code.count("\n", *span) for span in pairwise(offsets)), initial=1)
        return dict(zip(map(id, _blocks(self._whole)), zip(offsets, lines, strict=True), strict=True))

    def _definition(self, kind: str) -> Block:
        """A file may hold a domain and a problem, and older ones start by naming a Lisp package."""
        found: dict[str, list[Block]] = {"domain": [], "problem": []}
        for item in self._whole:
            match item:
                case ["define", ["domain" | "problem" as defined, str()], *_]:
                    found[defined].append(item)
                case ["in-package", *_]:
                    pass
                case _ if any(found.values()):
                    raise self._error_at(*misplaced_bracket(self._code))
                case _:
                    block = item if isinstance(item, list) else self._whole
                    raise self.error(block, f"expected (define ({kind} NAME) ...), not {quoted(item[:2])}")
        if len(found[kind]) > 1:
            raise self.error(found[kind][1], f"a second {kind} follows the first; give each a file of its own")
        if not found[kind]:
            for other in found["domain"] + found["problem"]:
                raise self.error(other[1], f"this file is a PDDL {other[1][0]}, but a {kind} is expected here")
            raise InputError(f"{self.name}: the file holds no PDDL: expected (define ...)")
        return found[kind][0]

    def _check_characters(self) -> None:
        if found := re.search(r"[^\t-\r -~]", self._code):
            raise self._error_at(found.start(), f"the character {found.group()!r} is allowed only in a comment")
        first = re.search(r"\S+", self._code)
        if first and not first.group().startswith("("):
            raise self._error_at(first.start(), f"expected (define ...), not {quoted(first.group())}")

    def _check_parentheses(self) -> None:
        depths = list(accumulate(map(_DEPTH_CHANGE.__getitem__, self._code.translate(_ONLY_PARENTHESES)), initial=0))
        if MAX_DEPTH + 1 in depths:
            deepest = next(islice(re.finditer(r"[()]", self._code), depths.index(MAX_DEPTH + 1) - 1, None))
            raise self._error_at(deepest.start(), f"parentheses are nested more than {MAX_DEPTH} deep")
        if depths[-1] or -1 in depths:
            raise self._error_at(*misplaced_bracket(self._code))


def _blocks(block: Block) -> Iterator[Block]:
    """`block` and all those within it, in the order in which they open."""
    yield block
    for item in block:
        if isinstance(item, list):
            yield from _blocks(item)
