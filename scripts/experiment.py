"""`make experiment` and `make console`: from the Makefile's variables to a pylearner command."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

from pylearner import Domain, PylearnerError, cli

DOMAIN = os.environ.get("DOMAIN") or "blocks"
GOAL = os.environ.get("GOAL") or (None if os.environ.get("DOMAIN") else "stack")
SEED = os.environ.get("SEED") or "0"
SEEDS = os.environ.get("SEEDS")


def experiment() -> int:
    options = [f"--seed={SEED}", *([f"--goal={GOAL}"] if GOAL else [])]
    if SEEDS:
        return cli.main(["sweep", DOMAIN, *options, f"--seeds={SEEDS}"])
    return cli.main(["learn", DOMAIN, *options, "--report"])


def console() -> int:
    try:
        domain = Domain.load(DOMAIN)
        goal = domain.goal_named(GOAL)
    except PylearnerError as error:
        cli.say(error)
        return cli.BAD_INPUT
    if not latest_run(domain, goal):
        cli.say(f"There is no policy for {goal} under runs/ yet, so one is learned first.")
        if (status := cli.main(["learn", DOMAIN, f"--goal={goal}", f"--seed={SEED}"])) > cli.FAILED:
            return status
    folder = latest_run(domain, goal)
    if folder is None:
        return cli.FAILED
    cli.say(f"Opening {folder}")
    # A process of its own, so that the console starts the same way whether or not learning came first.
    files = [str(folder / "policy.pl"), str(folder / "run-example.pl")]
    return os.execv(sys.executable, [sys.executable, "-m", "pylearner", "console", DOMAIN, *files])


def latest_run(domain: Domain, goal: str) -> Path | None:
    summaries = [path for path in Path("runs").glob("*/summary.json") if learned_in(path) == (domain.name, goal)]
    return max(summaries, key=lambda path: (path.stat().st_mtime, path)).parent if summaries else None


def learned_in(summary: Path) -> tuple[str, str] | None:
    try:
        run = json.loads(summary.read_bytes())
        return run["domain"], run["goal"]
    except (OSError, ValueError, LookupError, TypeError):
        return None


if __name__ == "__main__":
    sys.exit({"experiment": experiment, "console": console}[sys.argv[1]]())
