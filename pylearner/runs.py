"""What one run of the learner did, and the folder that stores it."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from pylearner.domain import Domain
from pylearner.errors import InputError
from pylearner.files import FilePath, csv_rows, csv_text, read_text, write_together
from pylearner.intervals import wilson_interval
from pylearner.notebook import Displayed
from pylearner.policy import Policy
from pylearner.problem import CheckedProblem, Problem

FORMAT_VERSION = 1
"""It rises only when a field goes or changes its meaning. A field that is added has a default."""
_RUN_FILES = (
    "summary.json",
    "policy.pl",
    "episodes.csv",
    "history.json",
    "run-domain.pl",
    "run-domain.pddl",
    "run-example.pl",
    "run-starts",
)


@dataclass(frozen=True)
class EpisodeRecord:
    """One counted episode: a row of `episodes.csv`."""

    episode: int
    purpose: str
    """`demonstration`, `check` (the policy so far), `race` (a candidate) or `explore` (probing a simulator)."""
    goal: str
    """The predicates of the goal pursued, such as `clear/1`."""
    problem: str
    steps: int
    outcome: str
    """`solved`, `stuck`, `loop`, `broken` or `cut_off`."""


@dataclass(frozen=True)
class Event:
    """Something that a stage produced, and what became of it."""

    episode: int
    """How many episodes had been run by then."""
    stage: str
    """`cover`, `pregoal`, `mutate`, `module`, `order`, `repair` or `select`."""
    text: str
    """A clause exactly as a policy would print it, or a pre-goal."""
    parent: str = ""
    """The clause that this one was really made from, if any."""
    fate: str = ""


@dataclass(frozen=True)
class Repair:
    """One error, and the rules that replaced the rule blamed for it."""

    episode: int
    state: tuple[str, ...]
    action: str
    constraint: str
    """The constraint's name, or `loop`, `dead end` or `undone goal` where none was declared."""
    before: str
    after: tuple[str, ...]


@dataclass(frozen=True)
class SizeResult:
    """How the finished policy did on problems of one size."""

    size: int
    problems: int
    """A problem that was run several times, with other outcomes, counts each time."""
    solved: int
    mean_steps: float
    """Over the problems that were solved."""
    mean_return: float | None = None
    """Rewards less costs, over the runs that ended, solved or not."""
    return_interval: tuple[float, float] | None = None
    chance: bool = False
    """Whether outcomes were drawn."""
    unlucky: int = 0
    """The failures that chance accounts for, which are no fault of the policy."""
    note: str = ""
    """The error or the limit that kept some problems from being run. They count as failed."""

    @property
    def share(self) -> float:
        return self.solved / self.problems

    @property
    def share_interval(self) -> tuple[float, float]:
        return wilson_interval(self.solved, self.problems)

    @property
    def passed(self) -> bool:
        return self.solved + self.unlucky == self.problems


@dataclass(frozen=True, repr=False)
class Run(Displayed):
    """A learned policy, and the record of how it was learned."""

    policy: Policy
    seed: int
    goal: str | None
    """The named goal, or None after training on given problems."""
    seconds: float
    expanded: int
    """The states that the teacher expanded."""
    stopped: str
    """Why learning ended: `settled`, `gave up`, `budget` or `interrupted`."""
    failures: tuple[str, ...]
    """One message for each training problem that the policy still fails."""
    log: tuple[EpisodeRecord, ...]
    history: tuple[Event, ...]
    repairs: tuple[Repair, ...]
    example: CheckedProblem
    """For the console and the report to start from: the smallest problem that the policy fails, or a small one."""
    evaluation: tuple[SizeResult, ...] = ()
    """The finished policy on fresh problems of the named goal, by size."""
    training: SizeResult | None = None
    """The same on all the training problems together, under size 0."""
    successors: int = 0
    """Every successor state that learning computed outside its episodes."""
    budget: str | None = None
    """The setting that ran out, such as `max_seconds`."""
    unseen: tuple[int, int] = (0, 0)
    """How many problems the policy solved on first meeting them, and of how many."""
    advice: tuple[str, ...] = ()
    """A few lines on what defeats the policy."""
    simulator: str | None = None
    """The environment's name, where the domain is a model that was learned from a simulator."""
    starts: tuple[Problem, ...] = ()
    """The simulator's starts that the policy was learned from, to learn from again with a corrected model."""
    edited: bool | None = False
    """Whether `policy.pl` was changed after the run was saved. None for a folder that is too old to tell."""

    @property
    def succeeded(self) -> bool:
        """Whether the policy passed all that it was tried on. Otherwise the commands end with status 1."""
        return passes(self.stopped, self.failures, self.evaluation)

    @property
    def clauses(self) -> int:
        """A learned policy starts each clause, and nothing else, with a name at the start of a line."""
        return len(re.findall(r"^[\w']", self.policy.text, re.MULTILINE))

    @property
    def domain_file(self) -> str:
        """The name of the domain's copy in the run's folder."""
        return "run-domain.pddl" if self.policy.domain.pddl else "run-domain.pl"

    @property
    def episodes(self) -> int:
        return len(self.log)

    @property
    def steps(self) -> int:
        return sum(record.steps for record in self.log)

    @property
    def demonstrations(self) -> int:
        return sum(record.purpose == "demonstration" for record in self.log)

    @property
    def violations(self) -> int:
        return sum(record.outcome == "broken" for record in self.log)

    def __repr__(self) -> str:
        return f"Run({self.policy.domain.name!r}, goal={self.goal!r}, seed={self.seed}, episodes={self.episodes})"

    def summary(self) -> dict[str, Any]:
        """What `summary.json` holds."""
        counts = ("seed", "episodes", "steps", "demonstrations", "expanded", "successors", "violations", "seconds")
        return {
            "format": FORMAT_VERSION,
            "domain": self.policy.domain.name,
            "simulator": self.simulator,
            "goal": self.goal,
            **{name: getattr(self, name) for name in counts},
            "clauses": self.clauses,
            "stopped": self.stopped,
            "succeeded": self.succeeded,
            "budget": self.budget,
            "unseen": list(self.unseen),
            "failures": list(self.failures),
            "advice": list(self.advice),
            "evaluation": [asdict(result) for result in self.evaluation],
            "training": self.training and asdict(self.training),
            "policy_sha256": {False: _digest(self.policy), True: "", None: None}[self.edited],
        }

    def save(self, folder: FilePath) -> None:
        """Write the run to `folder`, which must not hold a run already."""
        target = Path(folder)
        check_folder_is_free(target)
        table = csv_text(list(map(asdict, self.log)), [column.name for column in fields(EpisodeRecord)])
        history = {"events": list(map(asdict, self.history)), "repairs": list(map(asdict, self.repairs))}
        write_together(
            target,
            {
                "policy.pl": self.policy.text,
                "episodes.csv": table,
                "history.json": json.dumps(history, indent=1, ensure_ascii=False) + "\n",
                self.domain_file: self.policy.domain.text,
                "run-example.pl": str(self.example),
                **{f"run-starts/{number:03}.pl": str(start) for number, start in enumerate(self.starts, 1)},
                "summary.json": json.dumps(self.summary(), indent=1, ensure_ascii=False) + "\n",
            },
        )

    @classmethod
    def load(cls, folder: FilePath) -> Run:
        """Open a folder that `save` or `pylearner learn` wrote."""
        source = Path(folder)
        try:
            summary = json.loads(read_text(source / "summary.json"))
            if summary["format"] != FORMAT_VERSION:
                raise InputError(f"{source}: run format {summary['format']} needs a newer pylearner")
            history = json.loads(read_text(source / "history.json"))
            rows = csv_rows(read_text(source / "episodes.csv"))
            loaded = Domain.load(
                source / ("run-domain.pddl" if (source / "run-domain.pddl").exists() else "run-domain.pl")
            )
            domain = replace(loaded, name=summary["domain"])
            policy, digest = Policy.load(domain, source / "policy.pl"), summary.get("policy_sha256")
            return cls(
                policy=policy,
                edited=None if digest is None else digest != _digest(policy),
                simulator=summary.get("simulator"),
                **{name: summary[name] for name in ("seed", "goal", "seconds", "expanded", "stopped")},
                starts=tuple(map(domain.problem, sorted(source.glob("run-starts/[0-9]*.pl")))),
                successors=summary.get("successors", 0),
                budget=summary.get("budget"),
                unseen=tuple(summary.get("unseen", (0, 0))),
                advice=tuple(summary.get("advice", ())),
                failures=tuple(summary["failures"]),
                log=tuple(map(_episode_record, rows)),
                history=tuple(Event(**event) for event in history["events"]),
                repairs=tuple(
                    Repair(**{**repair, "state": tuple(repair["state"]), "after": tuple(repair["after"])})
                    for repair in history["repairs"]
                ),
                example=domain.problem(source / "run-example.pl"),
                evaluation=tuple(map(size_result, summary["evaluation"])),
                training=size_result(summary["training"]) if summary.get("training") else None,
            )
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{source}: the run's files are damaged: {error!r}") from None


class LearningInterrupted(KeyboardInterrupt):
    """Ctrl-C during `learn`. `run` holds the best policy so far."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run


def check_folder_is_free(folder: FilePath) -> None:
    """Refuse a folder where saving a run would overwrite something."""
    target = Path(folder)
    for place in (target, *target.parents):
        if place.exists() and not place.is_dir():
            raise InputError(f"{place}: this is a file, and a run needs a folder")
    for name in _RUN_FILES:
        if os.path.lexists(target / name):
            raise InputError(f"{target}: the folder already holds a run ({name}); choose another")


def passes(stopped: str, failures: Sequence[str], evaluation: Sequence[SizeResult]) -> bool:
    """Whether a run with these results worked. One that a budget cut short may have."""
    return stopped not in ("gave up", "interrupted") and not failures and all(result.passed for result in evaluation)


def size_result(saved: dict[str, Any]) -> SizeResult:
    """One result, as `summary.json` has it."""
    interval = saved.get("return_interval")
    return replace(SizeResult(**saved), return_interval=interval and tuple(interval))


def _digest(policy: Policy) -> str:
    return hashlib.sha256(policy.text.encode(errors="backslashreplace")).hexdigest()


def _episode_record(row: dict[str, Any]) -> EpisodeRecord:
    row |= {name: int(row[name]) for name in ("episode", "steps")}
    return EpisodeRecord(**row)
