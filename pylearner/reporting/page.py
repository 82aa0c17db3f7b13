"""Putting the page together. Every text passes through the templates, which escape it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined

from pylearner.domain import ProblemLike
from pylearner.errors import InputError
from pylearner.files import FilePath, write_text
from pylearner.policy import Policy
from pylearner.reporting.charts import learning_curves, size_charts
from pylearner.reporting.colouring import coloured, coloured_lines
from pylearner.reporting.descent import descents
from pylearner.reporting.episode import failing_seed, replay
from pylearner.reporting.history import History
from pylearner.reporting.modules import modules
from pylearner.reporting.results import results
from pylearner.reporting.words import amount, counted, estimate, folder_remover, percent
from pylearner.runs import Run

_SIGNATURE = '<meta name="generator" content="pylearner">'


def report(
    run: Run | FilePath,
    path: FilePath | None = None,
    *,
    problems: Iterable[ProblemLike] = (),
    episode: ProblemLike | None = None,
) -> str:
    """The report on a run, or on a run's folder, as HTML. With `path` it is also written there.

    The policy is run on `problems`, and the results are shown beside the run's own. `episode` is the problem
    to step through, in place of the run's example.
    """
    if path is not None:
        _check_replaceable(Path(path))
    page = _page(run if isinstance(run, Run) else Run.load(run), problems, episode, embedded=False)
    if path is not None:
        write_text(path, page)
    return page


def policy_html(policy: Policy) -> str:
    """A fragment for a notebook: the policy's text, coloured."""
    return _render("notebook_policy.html", policy=policy)


def run_html(run: Run) -> str:
    """A fragment for a notebook: the counts and the policy, with the whole report folded beneath."""
    return _render("notebook_run.html", run=run, policy=run.policy, page=_page(run, (), None, embedded=True))


def _page(run: Run, problems: Iterable[ProblemLike], episode: ProblemLike | None, *, embedded: bool) -> str:
    policy = run.policy
    shown = run.example if episode is None else policy.domain.problem(episode)
    policy.call("solving", "fits", [shown.term])
    traits = policy.call("showing", "traits", shown.term)
    try:
        seed = failing_seed(policy, shown, run.seed) if traits["chance"] and not run.succeeded else run.seed
        replayed, error = replay(policy, shown, seed), ""
    except InputError as refusal:  # such as a rule that runs away, which the rest of the page may help to find
        replayed, error = None, str(refusal)
    clauses = policy.call("showing", "clauses")
    history = History(run, [clause["text"] for clause in clauses])
    return _render(
        "report.html",
        run=run,
        embedded=embedded,
        signature=_SIGNATURE,
        without_folders=folder_remover([shown.name, *(record.problem for record in run.log)]),
        clauses=clauses,
        problem_name=None if episode is None else PurePath(shown.name).name,
        # An older folder saved a PDDL problem without the values that its costs need.
        priced=traits["costs"] and not (episode is None and run.edited is None and policy.domain.pddl),
        replay=replayed,
        replay_error=error,
        **traits,
        results=results(run, problems, edited=run.edited or (run.edited is None and history.lost_a_clause)),
        size_charts=size_charts,
        curves=learning_curves(run),
        outcomes=Counter((record.purpose, record.outcome) for record in run.log),
        constraints=policy.call("showing", "constraints", policy.domain.source.text),
        changes=history.changes,
        modules=modules(clauses, policy.call("showing", "goal_modules", run.example.term)),
        descents=descents(history),
    )


def _check_replaceable(path: Path) -> None:
    """An earlier report may be replaced, and nothing else."""
    try:
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                if _SIGNATURE.encode() in file.read(500):
                    return
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}") from None
    raise InputError(f"{path}: this exists and is not a report, so it was left alone; choose another name")


def _render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(prolog=coloured, prolog_lines=coloured_lines)
    templates.filters.update(number="{:,}".format, amount=amount, estimate=estimate, percent=percent, counted=counted)
    return templates
