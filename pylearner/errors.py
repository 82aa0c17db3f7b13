"""The exceptions that pylearner raises on purpose."""

from __future__ import annotations

from collections.abc import Iterable


class PylearnerError(Exception):
    """The base of every pylearner error."""


class InputError(PylearnerError):
    """A file or value is wrong. The message names the place and the cause."""


class SetupError(PylearnerError):
    """Something that pylearner needs is missing. The message says how to get it."""


class InternalError(PylearnerError):
    """A fault in pylearner itself, rather than in its input."""


class UnsolvedError(PylearnerError):
    """A goal was not reached: the policy failed, or the teacher found no way."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing where no known name is close."""
    from difflib import get_close_matches

    close = get_close_matches(name, list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""
