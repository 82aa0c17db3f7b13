"""The `pylearner` command. This package is the only place that prints or exits.

Each subcommand is a module with `add_arguments(parser)` and `run(arguments) -> status`. It is imported only
when chosen, which keeps start-up short.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

from pylearner.errors import InternalError, PylearnerError, UnsolvedError

DONE, FAILED, BAD_INPUT, FAULT, INTERRUPTED = 0, 1, 2, 70, 130

COMMANDS = {
    "learn": "learn a policy from problem files or a named goal",
    "solve": "follow a policy on problems, and give the plans",
    "verify": "check a policy from every state up to a size, or from given problems",
    "console": "open a Prolog console on a domain, a policy and a problem",
    "report": "write a run's report as one HTML page",
    "sweep": "learn many seeds, goals and settings in parallel",
}


def say(message: object = "") -> None:
    """Progress and messages go to standard error, so that standard output holds only results."""
    with suppress(OSError):  # A log on a full disk must not cost the result.
        print(message, file=sys.stderr, flush=True)


def aligned(rows: Sequence[Sequence[str]], pad: Callable[[str, int], str] = str.ljust) -> list[str]:
    """The lines of a table."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, widths)).rstrip() for row in rows]


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Plans and policies are UTF-8, as in files, whatever the locale. A file's name keeps its own bytes.
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    parser = argparse.ArgumentParser(
        prog="pylearner",
        description="Learn short Prolog policies that solve relational tasks at any size.",
        epilog="Status: 0 done; 1 not solved, or the policy is wrong; 2 bad input; 70 a fault in pylearner.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    parsers = {name: commands.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()}
    if not words or words[0] not in COMMANDS:
        parser.parse_args(words)
    try:
        command = import_module(f"{__name__}.{words[0]}")
        command.add_arguments(parsers[words[0]])
        status: int = command.run(parsers[words[0]].parse_intermixed_args(words[1:]))
        sys.stdout.flush()
        return status
    except InternalError as error:
        say(error)
        return FAULT
    except PylearnerError as error:
        say(error)
        return FAILED if isinstance(error, UnsolvedError) else BAD_INPUT
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    except OSError as error:
        # The reader has gone, as with `| head`, or the disk is full. Keep Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return FAILED
        say(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        return BAD_INPUT
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # as Ctrl-C in an import can give
            say("interrupted")
            return INTERRUPTED
        # Python's own status would be 1, which says that a problem was not solved.
        sys.excepthook(type(error), error, error.__traceback__)
        return FAULT
