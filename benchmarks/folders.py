"""Finds the domains in folders, with their training and test problems."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.track import TrackDomain, TrackProblem, check_names, read_costs
from pylearner import Domain, InputError

TEST_SIZES = (5, 10, 20, 50, 100)
TESTS_A_SIZE = 4


def read_folders(places: Sequence[Path], names: Sequence[str]) -> list[TrackDomain]:
    """The named domains, or all. A place is a domain's folder, a Prolog file with a generator, or a folder of those.

    A generator with several goals gives a domain NAME-GOAL for each, and NAME selects them all.
    """
    found: list[TrackDomain] = []
    for place in dict.fromkeys(place.expanduser().resolve() for place in places):
        domains = [domain for file in _domain_files(place) for domain in _domains(file)]
        if not domains:
            raise InputError(f"{place}: no domain here has training/ and testing/, or a generator")
        found += [domain for domain in domains if domain not in found]
    known = sorted({name for domain in found for name in (domain.name, _home(domain.path).stem)})
    check_names(names, known, ", ".join(map(str, places)))
    chosen = [domain for domain in found if not names or {domain.name, _home(domain.path).stem} & set(names)]
    uses = Counter(domain.name for domain in chosen)
    return [
        replace(domain, name=f"{domain.name}-{number}") if uses[domain.name] > 1 else domain
        for number, domain in enumerate(chosen, 1)
    ]


def _domain_files(place: Path) -> list[Path]:
    def inside(pattern: str) -> list[Path]:
        return [*place.glob(f"{pattern}.pddl"), *place.glob(f"{pattern}.pl")]

    return [place] if place.is_file() else inside("domain") or sorted([*inside("*/domain"), *place.glob("*.pl")])


def _home(file: Path) -> Path:
    """The file or folder that gives a domain its name."""
    return file.parent if file.stem == "domain" else file


def _domains(file: Path) -> Iterator[TrackDomain]:
    home = _home(file)
    training, testing = (sorted((home / part).rglob(f"*{file.suffix}")) for part in ("training", "testing"))
    if training and testing:
        costs = read_costs(home / "lama.json") if (home / "lama.json").exists() else {}
        names = [str(path.relative_to(home / "testing").with_suffix("")) for path in testing]
        problems = [TrackProblem(name, path, costs.get(name)) for name, path in zip(names, testing, strict=True)]
        yield TrackDomain(home.name, file, training, problems)
    elif file.suffix == ".pl":
        goals = Domain.load(file).goals
        problems = [
            TrackProblem(f"size-{size}-{number}", file, None, size)
            for size in TEST_SIZES
            for number in range(1, TESTS_A_SIZE + 1)
        ]
        for goal in goals:
            yield TrackDomain(f"{home.stem}-{goal}" if goals[1:] else home.stem, file, [], problems, goal)
