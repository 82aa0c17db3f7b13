from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearner import Domain, InputError, Policy, PolicyFailedError, Problem, verify

STACK = "achieve(stack, move(X, Y)) :- highest(Y), clear(X)."
LOOPING = "achieve(stack, move(_, _))."
ON = """
achieve(on(A, B), move(A, B)).
achieve(onFloor(A), moveFloor(A)).
achieve(onFloor(A), Action) :- achieve(clear(A), Action).
achieve(on(A, _), Action) :- achieve(clear(A), Action).
achieve(on(_, B), Action) :- achieve(clear(B), Action).
achieve(clear(A), moveFloor(X)) :- above(X, A).
"""
BOTTOM_FIRST = "before(on(B, _), on(_, B)).\nbefore(onFloor(B), on(_, B)).\n"
ROADS = """
:- dynamic icy/1.
action(go(Y), [at(X), road(X, Y)], [at(Y)], [at(X)]).
constraint(off_the_ice, [at(X)], [\\+ icy(X)]).
"""
ANY_ROAD = "achieve(at(_), go(_))."
DRY_ROAD = "achieve(at(_), go(Y)) :- at(X), road(X, Y), \\+ icy(Y)."


def check(text, problems=(), domain="blocks", **options):
    return verify(domain, Policy.from_text(domain, text), problems, **options)


def drive(text, roads, icy=""):
    """Verify a trip from s to g. Each road is two letters."""
    init = ["at(s)", *(f"road({a}, {b})" for a, b in roads.split()), *(f"icy({place})" for place in icy)]
    return check(text, Problem(init, ["at(g)"]), Domain.from_text(ROADS))


def arrangements(blocks):
    """Every state of the blocks, as a set of towers, worked out without Prolog."""
    found = set()
    for order in permutations(range(blocks)):
        for cuts in range(2 ** (blocks - 1)):
            ends = [0, *(place for place in range(1, blocks) if cuts >> (place - 1) & 1), blocks]
            found.add(frozenset(order[low:high] for low, high in pairwise(ends)))
    return found


def test_an_optimal_policy_passes_from_every_state():
    verdict = check(STACK, goal="STACK", size=5)
    assert verdict.correct and verdict.optimal and verdict.counterexample is None
    for blocks, part in enumerate(verdict.covered, 1):
        states = arrangements(blocks)
        assert part.starts == len(states)
        assert part.policy_moves == part.optimal_moves == sum(blocks - max(map(len, state)) for state in states)
    assert "every stack problem up to size 5; 591 starts" in str(verdict)


def test_a_wasteful_policy_is_correct_and_its_excess_is_given():
    onto_a_tower = "achieve(unstack, move(X, Y)) :- on(X, Z), \\+ onFloor(Z), onFloor(Y).\n"
    verdict = check(onto_a_tower + "achieve(unstack, moveFloor(_)).", goal="unstack", size=4)
    assert verdict.correct and verdict.optimal is False
    # The detour is taken once from each of the 24 states of 3 blocks + 1, and of the 24 single towers.
    assert (verdict.worst_excess, verdict.total_excess, verdict.wasteful) == (1, 48, 48)
    assert "wasteful" in str(verdict)


def test_excess_is_that_of_the_worst_choice():
    verdict = drive(ANY_ROAD, "sg sa ab bg")
    assert (verdict.policy_moves, verdict.optimal_moves, verdict.worst_excess) == (3, 1, 2)


def test_a_loop_gives_the_smallest_counterexample():
    verdict = check(LOOPING, goal="stack", size=4)
    example = verdict.counterexample
    assert not verdict.correct and verdict.looping and not verdict.stuck
    assert (example.fault, len(example.steps)) == ("loop", 2)
    assert sum(fact.startswith("block(") for fact in example.problem.init) == 3


def test_a_policy_that_is_stuck_only_on_a_single_tower():
    policy = Policy.from_text("blocks", "achieve(clear(A), move(X, _)) :- above(X, A).")
    example = verify("blocks", policy, goal="clearA", size=4).counterexample
    assert (example.fault, example.steps) == ("stuck", ())
    assert "on(b, a)" in example.problem.init and "block(c)" not in example.problem.init
    with pytest.raises(PolicyFailedError, match="stuck"):
        policy.solve(example.problem)


def test_a_constraint_broken_only_under_an_unlucky_binding():
    policy = Policy.from_text(Domain.from_text(ROADS), ANY_ROAD)
    problem = Problem(["at(s)", "road(s, a)", "road(s, b)", "road(a, g)", "road(b, g)", "icy(b)"], ["at(g)"])
    assert len(policy.solve(problem)) == 2
    example = verify(policy.domain, policy, [problem]).counterexample
    assert (example.fault, example.constraint) == ("broken", "off_the_ice")
    assert [(step.action, step.alternatives) for step in example.steps] == [("go(b)", 1)]
    with pytest.raises(PolicyFailedError, match="off_the_ice"):
        policy.solve(example.problem)


def test_every_open_goal_is_tried():
    assert check(ON + BOTTOM_FIRST, goal="towers", size=4).correct
    assert check(ON, goal="onAB", size=4).optimal
    assert check(ON, goal="towers", size=3).counterexample.fault == "loop"


def test_optimal_means_the_shortest_safe_plan():
    verdict = drive(DRY_ROAD, "si ig sa ab bg", icy="i")
    assert verdict.optimal and verdict.optimal_moves == 3


def test_reaching_the_goal_does_not_excuse_a_broken_constraint():
    assert drive(ANY_ROAD, "sg", icy="g").breaking == 1


def test_a_hopeless_problem_is_no_pass_but_only_a_broken_constraint_is_the_policys_fault():
    careful, careless = (drive(policy, "si ig", icy="i") for policy in (DRY_ROAD, ANY_ROAD))
    assert not careful.correct and (careful.failing, careful.unsolvable, careful.optimal) == (0, 1, None)
    assert "No safe plan exists from 1 start" in str(careful)
    assert careless.breaking == 1


def test_walking_into_a_dead_end_counts():
    example = drive(ANY_ROAD, "sa ag sd").counterexample
    assert (example.fault, [step.action for step in example.steps]) == ("stuck", ["go(d)"])


@given(
    st.sets(st.tuples(st.sampled_from("sabc"), st.sampled_from("sabcg")), min_size=1), st.sets(st.sampled_from("abc"))
)
def test_the_verdict_agrees_with_trying_every_walk(roads, icy):
    def walks(way):
        onward = [b for a, b in roads if a == way[-1]]
        if way[-1] == "g" or way[-1] in icy or way[-1] in way[:-1] or not onward:
            return [way]
        return [walk for place in onward for walk in walks(way + place)]

    ways = walks("s")
    arrivals = [len(way) - 1 for way in ways if way[-1] == "g"]
    verdict = drive(ANY_ROAD, " ".join(map("".join, sorted(roads))), icy)
    assert verdict.correct == (len(arrivals) == len(ways))
    assert verdict.unsolvable == (not arrivals)
    if verdict.correct:
        assert (verdict.optimal_moves, verdict.policy_moves) == (min(arrivals), max(arrivals))


def test_past_the_limit_the_policys_own_states_are_still_checked():
    problem = Domain.load("blocks").generate("onAB", 30)
    verdict = check(ON, [problem], limit=2000)
    assert verdict.correct and verdict.optimal is None and verdict.unmeasured == 1
    assert "Optimality was not measured" in str(verdict)


def test_a_check_that_could_not_finish_is_never_a_pass():
    problem = Domain.load("blocks").generate("stack", 30)
    with pytest.raises(InputError, match="more states than the limit"):
        check(STACK, [problem], limit=50)
    assert check(LOOPING, [problem], limit=5000).unfinished == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "stack", "size": 5000}, "past the limit.*largest size within it is 7"),
        ({"goal": "towers", "size": 7}, "largest size within it is 6"),
        ({"goal": "stack", "size": 0}, "size must be"),
        ({"goal": "onAB", "size": 1}, "generates no onAB problem"),
        ({"goal": "stak"}, "did you mean stack"),
        ({}, "give problem files, or one of the goals"),
    ],
)
def test_bad_requests_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        check(STACK, **options)


def test_a_size_past_the_limit_is_refused_before_any_is_checked():
    begun = []
    with pytest.raises(InputError):
        check(STACK, goal="stack", size=8, progress=begun.append)
    assert not begun


def test_the_default_size_gives_way_to_the_limit():
    assert len(check(STACK, goal="stack", limit=200).covered) == 4


def test_a_misspelt_predicate_is_bad_input():
    with pytest.raises(InputError, match=r"policy:1: unknown predicate higest/1"):
        check("achieve(stack, move(_, Y)) :- higest(Y).", goal="stack", size=2)


def test_pddl():
    domain = Domain.from_text(
        """(define (domain lamps) (:requirements :strips :typing :negative-preconditions) (:types lamp)
           (:predicates (lit ?l - lamp))
           (:action light :parameters (?l - lamp) :precondition (not (lit ?l)) :effect (lit ?l)))""",
        "lamps.pddl",
    )
    problem = domain.problem_from_text(
        "(define (problem p) (:domain lamps) (:objects a b c - lamp) (:init) (:goal (and (lit a) (lit b))))", "p.pddl"
    )
    assert check("achieve(lit(L), light(L)).", [problem], domain).optimal
    assert check("achieve(lit(_), light(_)).", [problem], domain).worst_excess == 1
    example = check("achieve(lit(a), light(a)).", [problem], domain).counterexample
    assert domain.problem_from_text(str(example.problem)) == example.problem


def test_the_command_passes_a_correct_policy(command, write, tmp_path):
    result = command("verify", "blocks", write("stack.pl", STACK), "--goal", "stack", "--size", 3)
    assert result.returncode == 0 and result.stdout.startswith("Correct and optimal.")
    assert [path.name for path in tmp_path.iterdir()] == ["stack.pl"]


def test_the_command_saves_a_counterexample_and_overwrites_nothing(command, write):
    mine, policy = write("counterexample.pl", "mine"), write("loop.pl", LOOPING)
    result = command("verify", "blocks", policy, "--goal", "stack", "--size", 3)
    assert result.returncode == 1 and "counterexample-2.pl" in result.stderr
    assert "loops" in command("solve", "blocks", policy, "counterexample-2.pl").stderr
    assert command("verify", "blocks", policy, "counterexample-2.pl", "--out", mine).returncode == 2
    assert mine.read_text() == "mine"
