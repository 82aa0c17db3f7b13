"""Prolog text as coloured HTML."""

from __future__ import annotations

from markupsafe import Markup
from pygments.lexers.prolog import PrologLexer
from pygments.token import Comment, Name, Number, String, is_token_subtype

# Inline, because a notebook's output has no style sheet of ours. The shades suit light and dark pages.
_COLOURS = {
    Comment: "#737d8a",
    Name.Variable: "#b85c0a",
    Name.Function: "#2a6fc9",
    Number: "#1c8552",
    String: "#1c8552",
}
_LEXER = PrologLexer(stripnl=False, ensurenl=False)


def coloured(text: str) -> Markup:
    pieces = []
    for token, piece in _LEXER.get_tokens(text):
        colour = next((colour for kind, colour in _COLOURS.items() if is_token_subtype(token, kind)), None)
        pieces.append(Markup('<span style="color:{}">{}</span>').format(colour, piece) if colour else piece)
    return Markup().join(pieces)
