"""Prolog text as coloured HTML."""

from __future__ import annotations

from markupsafe import Markup
from pygments.lexers.prolog import PrologLexer
from pygments.token import Comment, Name, Number, String, is_token_subtype

# Inline, because a notebook's output has no style sheet of ours. There the second shade counts, which suits any theme.
_COLOURS = {
    Comment: "var(--soft,#737d8a)",
    Name.Variable: "var(--amber,#b85c0a)",
    Name.Function: "var(--blue,#2a6fc9)",
    Number: "var(--green,#1c8552)",
    String: "var(--green,#1c8552)",
}
_LEXER = PrologLexer(stripnl=False, ensurenl=False)


def coloured(text: str) -> Markup:
    return Markup("\n").join(coloured_lines(text))


def coloured_lines(text: str) -> list[Markup]:
    """Each line by itself, even where a comment or a quoted name spans several."""
    lines: list[list[str]] = [[]]
    for token, written in _LEXER.get_tokens(text):
        colour = next((colour for kind, colour in _COLOURS.items() if is_token_subtype(token, kind)), None)
        for place, piece in enumerate(written.split("\n")):
            if place:
                lines.append([])
            lines[-1].append(Markup('<span style="color:{}">{}</span>').format(colour, piece) if colour else piece)
    return list(map(Markup().join, lines))
