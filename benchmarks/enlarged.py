"""Random problems of four competition domains, at any multiple of the competition's hardest size."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise


def _names(stem: str, count: int) -> list[str]:
    return [f"{stem}{number}" for number in range(1, count + 1)]


def _pddl(domain: str, objects: Mapping[str, list[str]], init: Iterable[str], goal: Iterable[str]) -> str:
    typed = "\n".join(f"{' '.join(names)} - {kind}" for kind, names in objects.items())
    facts, goals = ("\n".join(f"({fact})" for fact in part) for part in (init, goal))
    return f"(define (problem large) (:domain {domain})\n(:objects {typed})\n(:init {facts})\n(:goal (and {goals})))\n"


def _ferry(scale: int, rng: random.Random) -> str:
    cars, places = _names("car", 974 * scale), _names("loc", 487 * scale)
    trips = {car: rng.sample(places, 2) for car in cars}
    init = ["empty-ferry", f"at-ferry {places[0]}", *(f"at {car} {trip[0]}" for car, trip in trips.items())]
    return _pddl("ferry", {"car": cars, "location": places}, init, (f"at {c} {trip[1]}" for c, trip in trips.items()))


def _childsnack(scale: int, rng: random.Random) -> str:
    children, breads, contents = (_names(stem, 292 * scale) for stem in ("child", "bread", "content"))
    sandwiches, trays, tables = _names("sandwich", 437 * scale), _names("tray", 10 * scale), _names("table", 3)
    allergic = set(rng.sample(children, 147 * scale))
    init = [f"at {tray} kitchen" for tray in trays] + [f"notexist {sandwich}" for sandwich in sandwiches]
    for kind, portions in (("bread", breads), ("content", contents)):
        init += [f"at_kitchen_{kind} {portion}" for portion in portions]
        init += [f"no_gluten_{kind} {portion}" for portion in rng.sample(portions, len(allergic))]
    init += [f"{'' if child in allergic else 'not_'}allergic_gluten {child}" for child in children]
    init += [f"waiting {child} {rng.choice(tables)}" for child in children]
    objects = {"child": children, "bread-portion": breads, "content-portion": contents, "sandwich": sandwiches}
    return _pddl("childsnack", objects | {"tray": trays, "place": tables}, init, (f"served {c}" for c in children))


def _spanner(scale: int, rng: random.Random) -> str:
    spanners, nuts, places = _names("spanner", 487 * scale), _names("nut", 244 * scale), _names("loc", 99 * scale)
    path = ["shed", *places, "gate"]
    init = ["at bob shed", *(f"link {here} {there}" for here, there in pairwise(path))]
    init += [fact for name in spanners for fact in (f"at {name} {rng.choice(places)}", f"usable {name}")]
    init += [fact for nut in nuts for fact in (f"at {nut} gate", f"loose {nut}")]
    objects = {"man": ["bob"], "spanner": spanners, "nut": nuts, "location": path}
    return _pddl("spanner", objects, init, (f"tightened {nut}" for nut in nuts))


def _transport(scale: int, rng: random.Random) -> str:
    """At every scale a place has about twenty roads, as in the competition's hardest problem."""
    vehicles, packages, places = _names("v", 50 * scale), _names("p", 194 * scale), _names("l", 99 * scale)
    sizes = _names("c", 11)
    roads = [*pairwise(places), *(tuple(rng.sample(places, 2)) for _ in range(9 * len(places)))]
    trips = {package: rng.sample(places, 2) for package in packages}
    init = [f"capacity-predecessor {less} {more}" for less, more in pairwise(sizes)]
    init += [
        fact for v in vehicles for fact in (f"capacity {v} {rng.choice(sizes[1:])}", f"at {v} {rng.choice(places)}")
    ]
    init += [f"at {package} {trip[0]}" for package, trip in trips.items()]
    init += dict.fromkeys(fact for one, other in roads for fact in (f"road {one} {other}", f"road {other} {one}"))
    objects = {"vehicle": vehicles, "package": packages, "location": places, "size": sizes}
    return _pddl("transport", objects, init, (f"at {package} {trip[1]}" for package, trip in trips.items()))


GENERATORS: dict[str, Callable[[int, random.Random], str]] = {
    "ferry": _ferry,
    "childsnack": _childsnack,
    "spanner": _spanner,
    "transport": _transport,
}
