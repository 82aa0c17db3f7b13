"""Opening the Prolog console.

The console is a `swipl` process of its own, on the caller's terminal. It opens no user's file itself: it asks
over a pair of pipes (see prolog/console/launcher.pl), so problems are read, PDDL included, and files are
written exactly as by every other command.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from operator import index
from pathlib import Path

from pylearner.domain import Domain, DomainLike, ProblemLike
from pylearner.engine import INSTALL_HINT, PROLOG_FOLDER
from pylearner.errors import InputError, PylearnerError, SetupError
from pylearner.files import read_text, write_text
from pylearner.policy import Policy, PolicyLike
from pylearner.problem import CheckedProblem
from pylearner.terms import Value, encode

DEFAULT_SIZE = 5
_SIZES_TO_TRY = (DEFAULT_SIZE, 4, 6, 3, 8, 2, 10, 1)


def console(
    domain: DomainLike,
    policy: PolicyLike | None = None,
    problem: ProblemLike | None = None,
    *,
    goal: str | None = None,
    size: int | None = None,
    seed: int = 0,
) -> int:
    """Run the console on this process's standard streams until the user leaves it, and return its status.

    Without `problem` it starts on a generated one of `goal` and `size`. Without those either, it starts on the
    example saved with the policy's run, or on a small problem that the domain generates. `seed` chooses a
    generated problem, and the outcomes that are drawn in a domain with chance.
    """
    if problem is not None and (goal or size is not None):
        raise InputError("give a problem, or a goal and size to generate one, not both")
    world = Domain.load(domain)
    rules = Policy(world, "") if policy is None else Policy.load(world, policy)
    file = None if policy is None or isinstance(policy, Policy) else str(policy)
    example = Path(file).with_name("run-example.pl") if file else None
    if problem is None and not goal and size is None and example and example.is_file():
        with suppress(InputError):  # The run may have been learned in another domain.
            problem = world.problem(example)
    start = _generated_start(rules, goal, size, seed) if problem is None else world.problem(problem)
    if start:
        rules.call("solving", "fits", [start.term])
    return _run_toplevel(_Requests(rules, file, start, index(seed)))


def _generated_start(policy: Policy, goal: str | None, size: int | None, seed: int) -> CheckedProblem | None:
    """A problem that is not solved yet and, where no goal is named, one that the policy acts on."""
    domain = policy.domain
    if goal and size is not None:
        return domain.generate(goal, size, seed)
    if not (goal or size is not None or domain.goals):
        return None
    names = [domain.goal_named(goal)] if goal or not domain.goals else domain.goals
    candidates = []
    for name in names:
        for tried in _SIZES_TO_TRY if size is None else [size]:
            with suppress(InputError):
                candidates.append(domain.generate(name, tried, seed))
    if not candidates:
        return domain.generate(names[0], DEFAULT_SIZE if size is None else size, seed)

    def promise(problem: CheckedProblem) -> tuple[bool, bool]:
        try:
            return policy.act(problem) is not None, not Policy(domain, "").trials([problem])[0].solved
        except InputError:  # A rule raises an error here, which is worth opening the console on.
            return True, True

    return max(candidates, key=promise)


@dataclass(frozen=True)
class _Requests:
    """What the console may ask for: each method is a request, and returns its answer."""

    policy: Policy
    policy_file: str | None
    problem: CheckedProblem | None
    seed: int

    def start(self) -> Value:
        domain, policy = self.policy.domain.source, self.policy
        problem = _problem_answer(self.problem) if self.problem else None
        return [[domain.text, domain.name], [policy.text, policy.name], self.policy_file, problem, self.seed]

    def load(self, path: str) -> Value:
        return _problem_answer(self.policy.domain.problem(path))

    def generate(self, goal: str, size: int, seed: int) -> Value:
        return _problem_answer(self.policy.domain.generate(goal, size, seed))

    def read(self, path: str) -> str:
        return read_text(path)

    def write(self, path: str, text: str, replaceable: str | None) -> bool:
        """Write a file, unless that would lose what it holds. The console has seen the `replaceable` text."""
        if Path(path).exists() and read_text(path) not in (text, replaceable):
            cause = "exists already" if replaceable is None else "was changed since it was loaded"
            raise InputError(f"{path}: the file {cause}; save under another name")
        write_text(path, text)
        return True


def _problem_answer(problem: CheckedProblem) -> Value:
    return [problem.name, problem.term]


def _run_toplevel(requests: _Requests) -> int:
    swipl = shutil.which("swipl")
    if swipl is None:
        raise SetupError(INSTALL_HINT)
    (asked, asking), (hearing, answering) = os.pipe(), os.pipe()
    threading.Thread(target=_serve, args=(requests, asked, answering), daemon=True).start()
    # With its signals on, the toplevel would take Ctrl-C back from the console.
    options = ["--quiet", "--no-signals", "-f", "none", "--no-packs", "--on-error=print"]
    options += ["-g", f"open_console({asking}, {hearing})"]
    try:
        toplevel = subprocess.Popen([swipl, *options, PROLOG_FOLDER / "console.pl"], pass_fds=(asking, hearing))
    finally:
        os.close(asking)
        os.close(hearing)
    # Ctrl-C reaches both processes, and is meant for the console. In this thread it could lose the status.
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(toplevel.wait)
        while True:
            with suppress(KeyboardInterrupt):
                status = ended.result()
                return status if status >= 0 else 128 - status


def _serve(requests: _Requests, asked: int, answering: int) -> None:
    with suppress(BrokenPipeError), os.fdopen(asked, "rb") as lines, os.fdopen(answering, "wb") as answers:
        for line in lines:
            name, *arguments = json.loads(line)
            try:
                reply = ["answer", getattr(requests, name)(*arguments)]
            except (PylearnerError, OSError, ValueError) as error:
                reply = ["refused", str(error)]
            answers.write(encode(reply).encode(errors="replace") + b"\n")
            answers.flush()
