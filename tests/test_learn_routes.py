"""Goals that lie along roads: paths longer than any in training, and travellers who are not yet afoot."""

from itertools import pairwise

import pylearner

WALK = "action(walk(P, From, To), [at(P, From), road(From, To)], [at(P, To)], [at(P, From)]).\n"


def line(length):
    places = [f"l{number}" for number in range(length + 1)]
    return [f"road({x}, {y})" for pair in pairwise(places) for x, y in (pair, pair[::-1])]


def test_a_path_of_any_length_is_a_shortest_one():
    domain = pylearner.Domain.from_text(WALK)
    policy = pylearner.learn(domain, pylearner.Problem([*line(3), "at(p, l0)"], ["at(p, l3)"])).policy
    assert "toward(road," in policy.text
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
