"""`make experiment` and `make console`: from the Makefile's variables to a pylearner command."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

from pylearner import Domain, PylearnerError, cli
from pylearner.worlds import is_simulator

DOMAIN = os.environ.get("DOMAIN") or "blocks"
GOAL = os.environ.get("GOAL") or (None if os.environ.get("DOMAIN") else "stack")
SEED = os.environ.get("SEED") or "0"
SEEDS = os.environ.get("SEEDS")
OPTIONS = [f"--seed={SEED}", *([f"--goal={GOAL}"] if GOAL else [])]


def experiment() -> int:
    if SEEDS:
        return cli.main(["sweep", DOMAIN, *OPTIONS, f"--seeds={SEEDS}"])
    return cli.main(["learn", DOMAIN, *OPTIONS, "--report"])


def console() -> int:
    simulated = is_simulator(DOMAIN)
    try:
        subject = {"simulator": DOMAIN} if simulated else named_goal(Domain.load(DOMAIN))
    except PylearnerError as error:
        cli.say(error)
        return cli.BAD_INPUT
    if not latest_run(subject):
        cli.say(f"There is no policy for {subject.get('goal', DOMAIN)} under runs/ yet, so one is learned first.")
        if (status := cli.main(["learn", DOMAIN, *OPTIONS])) > cli.FAILED:
            return status
    folder = latest_run(subject)
    if folder is None:
        return cli.FAILED
    cli.say(f"Opening {folder}")
    # A process of its own, so that the console starts the same way whether or not learning came first.
    files = [folder / "run-domain.pl" if simulated else DOMAIN, folder / "policy.pl", folder / "run-example.pl"]
    return os.execv(sys.executable, [sys.executable, "-m", "pylearner", "console", *map(str, files)])


def named_goal(domain: Domain) -> dict[str, str]:
    return {"domain": domain.name, "goal": domain.goal_named(GOAL)}


def latest_run(subject: dict[str, str]) -> Path | None:
    """The newest run whose summary has these entries."""
    summaries = [path for path in Path("runs").glob("*/summary.json") if is_about(path, subject)]
    return max(summaries, key=lambda path: (path.stat().st_mtime, path)).parent if summaries else None


def is_about(summary: Path, subject: dict[str, str]) -> bool:
    try:
        return subject.items() <= dict(json.loads(summary.read_bytes())).items()
    except (OSError, ValueError, TypeError):
        return False


if __name__ == "__main__":
    sys.exit({"experiment": experiment, "console": console}[sys.argv[1]]())
