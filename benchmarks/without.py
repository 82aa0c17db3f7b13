"""`pylearner learn` with parts of the learner switched off:  python -m benchmarks.without PART,PART... ARGUMENT..."""

from __future__ import annotations

import argparse
import sys

from pylearner import Settings, learn
from pylearner.cli import DONE, FAILED, say
from pylearner.cli.learn import add_arguments


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.without", description=__doc__)
    parser.add_argument("parts")
    add_arguments(parser)
    given = parser.parse_intermixed_args()
    settings = Settings(max_seconds=given.max_seconds, without=tuple(given.parts.split(",")))
    run = learn(given.domain, given.problems, goal=given.goal, seed=given.seed, settings=settings, progress=say)
    run.save(given.out)
    return DONE if run.succeeded else FAILED


if __name__ == "__main__":
    sys.exit(main())
