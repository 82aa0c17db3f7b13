"""`solve --search`: a search finishes the plan where the policy fails."""

import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylearner import Domain, InputError, Policy, PolicyFailedError, Problem
from pylearner.searching import best_probability

# Roads go one way, and a parcel can be taken only where it lies.
ROADS = """
action(go(B), [at(A), road(A, B)], [at(B)], [at(A)]).
action(take(P), [at(A), lies(P, A)], [has(P)], [lies(P, A)]).
constraint(stay_dry, [at(A)], [\\+ flooded(A)]).
:- dynamic flooded/1.
"""
TAKES = "achieve(has(P), take(P)).\n"
WANDERS = TAKES + "achieve(has(_), go(_)).\n"
ENDLESS = "action(add(K), [n(N), member(K, [-2, 2]), M is N + K], [n(M)], [n(N)])."
RISKY = """
action(jump, [alive], [outcome(0.5, [over], []), outcome(0.5, [], [alive])]).
action(wade, [alive], [outcome(0.25, [over], [])]).
action(wait, [alive], [], []).
cost(wait, 0).
"""


def trip(roads, *facts, goal=("has(p)", "has(q)")):
    return Problem(["at(a)", *(f"road({start}, {end})" for start, end in roads.split()), *facts], goal)


def policy(text, domain=ROADS):
    return Policy.from_text(Domain.from_text(domain), text)


def words(plan):
    return " ".join(map(str, plan))


@pytest.fixture
def files(write):
    write("roads.pl", ROADS)
    write("takes.pl", TAKES)
    write("empty.pl", "")
    write("near.pl", str(trip("", "lies(p, a)", goal=["has(p)"])))
    write("far.pl", str(trip("ab", "lies(p, a)", "lies(q, b)")))
    write("endless.pl", ENDLESS)
    write("odd.pl", str(Problem(["n(0)"], ["n(1)"])))


@pytest.mark.usefixtures("files")
def test_the_command_searches_only_when_asked_and_says_so(command):
    assert command("solve", "roads.pl", "takes.pl", "far.pl").returncode == 1
    result = command("solve", "roads.pl", "takes.pl", "near.pl", "far.pl", "--search")
    assert (result.returncode, result.stdout) == (0, "% near.pl\ntake(p).\n% far.pl\ntake(p).\ngo(b).\ntake(q).\n")
    assert result.stderr == "far.pl: the policy failed, and a search found the last 2 of 3 steps\n"


@pytest.mark.usefixtures("files")
def test_a_search_that_runs_out_of_time_is_a_failure(command):
    result = command("solve", "endless.pl", "empty.pl", "odd.pl", "--search", "--search-seconds", "0.2")
    assert (result.returncode, result.stdout) == (1, "")
    assert "no plan was found within 0.2 s" in result.stderr


@pytest.mark.usefixtures("files")
def test_ctrl_c_stops_a_search(tmp_path, write):
    write("even.pl", str(Problem(["n(0)"], ["n(2)"])))
    arguments = ["solve", "endless.pl", "empty.pl", "even.pl", "odd.pl", "--search", "--search-seconds", "1000"]
    with subprocess.Popen(
        [sys.executable, "-m", "pylearner", *arguments],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert "even.pl" in process.stderr.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode in (130, -signal.SIGINT)


def test_the_search_backs_up_from_a_dead_end():
    problem = trip("ab ac cb", "lies(p, b)", "lies(q, c)")
    with pytest.raises(PolicyFailedError):
        policy(WANDERS).solve(problem)
    plan = policy(WANDERS).solve(problem, search=True)
    assert (words(plan), plan.searched) == ("go(c) take(q) go(b) take(p)", 4)


@pytest.mark.parametrize("trap", ["flooded(b)", "road(b, a)"])
def test_steps_that_break_a_constraint_or_loop_are_dropped(trap):
    plan = policy(WANDERS).solve(trip("ab ac", "lies(p, a)", "lies(q, c)", trap), search=True)
    assert (words(plan), plan.searched) == ("take(p) go(c) take(q)", 2)


def test_a_policy_that_is_mostly_right_is_helped_through_many_goals():
    places = range(100)
    facts = [fact for n in places for fact in (f"road({n}, {n + 1})", f"lies(p{n}, {n})")]
    plan = policy(TAKES).solve(Problem(["at(0)", *facts], [f"has(p{n})" for n in places]), search=True)
    assert (len(plan), plan.searched) == (199, 198)


def test_a_problem_with_no_plan_is_said_to_have_none():
    with pytest.raises(PolicyFailedError, match="there is no plan"):
        policy("").solve(trip("ab ac", "lies(p, b)", "lies(q, c)"), search=True)


def test_a_state_with_too_many_actions_is_no_fault_of_the_domain():
    wide = "action(pick(X, Y), [between(1, 3000, X), between(1, 3000, Y)], [picked(X)], [])."
    with pytest.raises(PolicyFailedError, match="no plan was found"):
        policy("", wide).solve(Problem([], ["picked(7)"]), search=True, search_seconds=1)


def test_the_cost_is_that_of_the_whole_plan():
    priced = policy(TAKES, ROADS + "cost(go(_), 10).")
    assert priced.solve(trip("ab", "lies(p, a)", "lies(q, b)"), search=True).cost == 12


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_the_time_must_be_a_positive_number(seconds):
    with pytest.raises(InputError, match="positive number of seconds"):
        policy("").solve(trip(""), search=True, search_seconds=seconds)


def test_with_chance_the_search_takes_the_sure_way():
    empty, problem = policy("", RISKY), Problem(["alive"], ["over"])
    plans = [words(empty.solve(problem, seed=seed, search=True)) for seed in range(12)]
    assert set(" ".join(plans).split()) <= {"wade", "wait"}
    assert len(set(plans)) > 1
    assert words(empty.solve(problem, seed=3, search=True)) == plans[3]


def test_with_chance_a_lost_run_stays_lost():
    rash, problem = policy("achieve(over, jump).", RISKY), Problem(["alive"], ["over"])
    seed = next(seed for seed in range(30) if not rash.trials([problem], [seed])[0].solved)
    with pytest.raises(PolicyFailedError, match="can no longer reach the goal"):
        rash.solve(problem, seed=seed, search=True)


def test_with_chance_and_too_many_states_the_search_plans_again_after_a_surprise():
    slippery = "action(add(K), [n(N), member(K, [-1, 1]), M is N + K], [outcome(0.5, [n(M)], [n(N)])])."
    plan = policy("", slippery).solve(Problem(["n(0)"], ["n(8)"]), search=True)
    assert set(map(str, plan)) == {"add(1)"}
    assert len(plan) > 8


def test_the_best_probability_is_exact_or_unknown():
    only_jumps = Domain.from_text(RISKY.splitlines()[1])
    assert best_probability(only_jumps, Problem(["alive"], ["over"]), 10) == 0.5
    assert best_probability(Domain.from_text(ENDLESS), Problem(["n(0)"], ["n(1)"]), 10) is None


@settings(max_examples=15)
@given(st.sampled_from(["towers", "stack", "highestA"]), st.integers(3, 9), st.integers(0, 1000))
def test_an_empty_policy_gets_a_legal_plan(goal, size, seed):
    blocks = Domain.load("blocks")
    problem = blocks.generate(goal, size, seed)
    plan = Policy.from_text(blocks, "").solve(problem, search=True)
    assert len(blocks.trace(problem, plan)) == plan.searched
