"""Goals that lie along roads: paths longer than any in training, and travellers who are not yet afoot."""

import random
from itertools import pairwise

import pylearner

WALK = "action(walk(P, From, To), [at(P, From), road(From, To)], [at(P, To)], [at(P, From)]).\n"


def line(length):
    places = [f"l{number}" for number in range(length + 1)]
    return [f"road({x}, {y})" for pair in pairwise(places) for x, y in (pair, pair[::-1])]


def test_a_path_of_any_length_is_a_shortest_one():
    domain = pylearner.Domain.from_text(WALK)
    policy = pylearner.learn(domain, pylearner.Problem([*line(3), "at(p, l0)"], ["at(p, l3)"])).policy
    with_shortcut = pylearner.Problem([*line(200), "road(l50, l150)", "at(p, l0)"], ["at(p, l200)"])
    assert policy.plan_lengths([with_shortcut]) == [101]


def test_a_passenger_gets_off_before_walking():
    domain = pylearner.Domain.from_text(WALK + "action(alight(P), [aboard(P), stop(L)], [at(P, L)], [aboard(P)]).")

    def trip(length):
        return pylearner.Problem([*line(length), "aboard(p)", "stop(l0)"], [f"at(p, l{length})"])

    assert pylearner.learn(domain, trip(3)).policy.plan_lengths([trip(40)]) == [41]


def test_modules_that_call_each_other_fail_quickly():
    """Every order of thirty places is a path of calls, and none of them ends in an action."""
    domain = pylearner.Domain.from_text(WALK)
    policy = pylearner.Policy.from_text(
        domain,
        """achieve(at(P, _), Action) :- place(Other), achieve(at(P, Other), Action).
           achieve(at(P, To), walk(P, _, To)) :- To == l1.""",
    )
    places = [f"place(m{number})" for number in range(30)]
    assert policy.plan_lengths([pylearner.Problem([*places, *line(1), "at(p, l0)"], ["at(p, l1)"])]) == [1]


ROWING = """
action(walk(P, X, Y), [person(P), at(P, X), towpath(X, Y)], [at(P, Y)], [at(P, X)]).
action(embark(P, B, X), [person(P), boat(B), at(P, X), at(B, X)], [aboard(P, B)], [at(P, X)]).
action(land(P, B, X), [person(P), boat(B), aboard(P, B), at(B, X)], [at(P, X)], [aboard(P, B)]).
action(row(P, B, X, Y), [person(P), boat(B), aboard(P, B), at(B, X), river(X, Y)], [at(B, Y)], [at(B, X)]).
"""


def outing(length, rng):
    """A boat to leave at one jetty, and a rower to end at another. Walking takes twice as long as rowing."""
    init = ["person(p)", "boat(b)", *(f"at({thing}, j{rng.randrange(length)})" for thing in "pb")]
    for jetty in range(1, length):
        here, bend, there = f"j{jetty - 1}", f"bend{jetty}", f"j{jetty}"
        for way, one, other in [("river", here, there), ("towpath", here, bend), ("towpath", bend, there)]:
            init += [f"{way}({one}, {other})", f"{way}({other}, {one})"]
    return pylearner.Problem(init, [f"at({thing}, j{rng.randrange(length)})" for thing in "bp"])


def test_a_rower_leaves_the_boat_where_it_belongs_and_walks_on():
    rng = random.Random(0)
    run = pylearner.learn(pylearner.Domain.from_text(ROWING), [outing(length, rng) for length in (3, 4, 5) * 4])
    assert not run.failures
    assert None not in run.policy.plan_lengths([outing(30, rng) for _ in range(20)])
