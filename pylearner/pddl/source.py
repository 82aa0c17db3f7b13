"""One PDDL file as nested blocks, and errors that point into it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, islice

from pylearner.errors import InputError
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
    """Blocks carry no positions, so that large files load fast; a line is worked out only for an error."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._code = without_comments(text)
        if not self._code.isascii():
            self._code = re.sub(r"[^\S\n]", " ", self._code)
        self._check_characters()
        self._check_parentheses()
        self.root = parse_blocks(self._code)

    def error(self, block: Block, cause: str, word: object = None) -> InputError:
        """An error on the line where `block` opens or, given a `word` in it, on that word's line."""
        index = next(index for index, other in enumerate(_blocks(self.root)) if other is block)
        offset = next(islice(re.finditer(r"\(", self._code), index, None)).start()
        if isinstance(word, str):
            whole_word = re.compile(rf"(?<![^\s()]){re.escape(word)}(?![^\s()])", re.IGNORECASE)
            if found := whole_word.search(self._code, offset):
                offset = found.start()
        return self._error_at(offset, cause)

    def unsupported(self, block: Block, feature: str, place: str = "") -> InputError:
        return self.error(block, f"{place}{': ' if place else ''}{feature} are not supported: {quoted(block)}")

    def _error_at(self, offset: int, cause: str) -> InputError:
        line = self._code.count("\n", 0, offset) + 1
        return InputError(f"{self.name}:{line}: {cause}")

    def _check_characters(self) -> None:
        if found := re.search(r"[^\t-\r -~]", self._code):
            raise self._error_at(found.start(), f"the character {found.group()!r} is allowed only in a comment")
        first = re.search(r"\S+", self._code)
        if not first:
            raise InputError(f"{self.name}: the file holds no PDDL: expected (define ...)")
        if not first.group().startswith("("):
            raise self._error_at(first.start(), f"expected (define ...), not {quoted(first.group())}")

    def _check_parentheses(self) -> None:
        depths = list(accumulate(map(_DEPTH_CHANGE.__getitem__, self._code.translate(_ONLY_PARENTHESES))))
        if MAX_DEPTH + 1 in depths:
            offset = self._parenthesis_offset(depths.index(MAX_DEPTH + 1))
            raise self._error_at(offset, f"parentheses are nested more than {MAX_DEPTH} deep")
        if 0 not in depths:
            raise self._error_at(self._unclosed_offset(), "this '(' is never closed")
        last = depths.index(0)
        if last < len(depths) - 1 or not self._code.rstrip().endswith(")"):
            end = self._parenthesis_offset(last)
            rest = self._code[end + 1 :].split(maxsplit=1)[0]
            raise self._error_at(end, f"the definition ends here, but {quoted(rest)!r} follows: is a ')' too many?")

    def _parenthesis_offset(self, index: int) -> int:
        return next(islice(re.finditer(r"[()]", self._code), index, None)).start()

    def _unclosed_offset(self) -> int:
        opened: list[int] = []
        for found in re.finditer(r"\(\s*:?|\)", self._code):
            if found.group() == ")":
                opened.pop()
            elif found.group().endswith(":") and len(opened) > 1:
                break  # Sections do not nest, so the one before this was left open.
            else:
                opened.append(found.start())
        return opened[-1]


def _blocks(block: Block) -> Iterator[Block]:
    """`block` and all those within it, in the order in which they open."""
    yield block
    for item in block:
        if isinstance(item, list):
            yield from _blocks(item)
