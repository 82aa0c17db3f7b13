"""Files cannot reach outside, and what runs away is refused. Each command runs under a cap on memory and time."""

import json
import resource
import subprocess
import sys

import pytest
from samples import COUNTER, LAMPS, LIGHT, lamps, played

from pylearner import Domain, InputError, Problem

OUTSIDE = [
    "halt",
    "halt(0)",
    "shell('touch {mark}')",
    "open('{mark}', write, _)",
    "tell('{mark}')",
    "system:shell('touch {mark}')",
    "call(shell, 'touch {mark}')",
    "G = shell('touch {mark}'), G",
    "G =.. [shell, 'touch {mark}'], once(G)",
    "maplist(shell, ['touch {mark}'])",
    "P = shell, maplist(P, ['touch {mark}'])",
    "findall(X, X^shell('touch {mark}'), _)",
    "aggregate_all(count, shell('touch {mark}'), _)",
    "catch(true, _, true)",
    "assertz(lit(a))",
    "sleep(100)",
    "_ is 9 ** (9 ** 9)",
    "_ is random(9)",
]

DOUBLE = "double(0, T, T).\ndouble(N, T, U) :- N > 0, M is N - 1, double(M, f(T, T), U).\n"
RUNAWAYS = {
    "endless search": ("between(1, inf, _), fail", "", "runaway"),
    "huge list": ("length(_, 10000000000)", "", "runaway"),
    "huge findall": ("findall(N, between(1, inf, N), _)", "", "runaway"),
    "huge number": ("square(2)", "square(N) :- M is N * N, square(M).", "38 digits"),
    "huge sum": ("twice(1)", "twice(N) :- plus(N, N, M), twice(M).", "38 digits"),
    "huge name": ("grow(a)", "grow(A) :- atom_concat(A, A, B), grow(B).", "200 characters"),
    "huge joined name": ("grow(a)", "grow(A) :- atomic_list_concat([A, A], B), grow(B).", "200 characters"),
    "power in a variable": ("E = 9 ** (9 ** 11), E > 0", "", "Type error"),
    "power in sum_list": ("sum_list([9 ** (9 ** 11)], _)", "", "Type error"),
    "power in aggregate_all": ("aggregate_all(max(E), E = 9 ** (9 ** 11), _)", "", "Type error"),
    "hidden aggregate": ("S = r(sum(9 ** (9 ** 11))), aggregate_all(S, true, _)", "", "Domain error"),
    "cyclic term in a message": ("T = f(T, T, T, T, T, T), T > 0", "", "Type error"),
    "shared term in a message": ("double(80, a, T), T > 0", DOUBLE, "Type error"),
    "shared term as a place": ("double(80, a, T), toward(pair, a, T, _)", DOUBLE + "pair(a, b).", "2,000 parts"),
    "cyclic subgoal": ("G = (lit(a), G), achieve(G, _)", "", "2,000 parts"),
    "slow inferences": ("numlist(1, 300000, L), between(1, inf, _), msort(L, _), fail", "", "processor time"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.parametrize("goal", OUTSIDE)
@pytest.mark.parametrize("place", ["directive", "background", "precondition", "policy", "goal"])
def test_nothing_outside_is_called(tmp_path, place, goal):
    mark = tmp_path / "mark"
    goal = goal.format(mark=mark)
    domain = {
        "directive": LAMPS + f":- {goal}.",
        "background": LAMPS + f"odd :- {goal}.",
        "precondition": f"action(light(L), [lamp(L), {goal}], [lit(L)], []).",
    }.get(place, LAMPS)
    policy = f"achieve(lit(L), light(L)) :- {goal}." if place == "policy" else LIGHT
    with pytest.raises(InputError, match=r"^[\w.]+:\d+: "):
        played(Domain.from_text(domain), policy, lamps([f"({goal})" if place == "goal" else "lit(a)"]))
    assert not mark.exists()


def test_a_goal_built_while_running_is_only_a_fact(tmp_path):
    policy = f"achieve(lit(_), A) :- G = shell('touch {tmp_path}/mark'), achieve(G, A)."
    assert played(Domain.from_text(LAMPS), policy, lamps(["lit(a)"])) == "stuck"
    assert not list(tmp_path.iterdir())


def test_prologs_hooks_are_ordinary_predicates():
    domain = Domain.from_text(LAMPS + "term_expansion(_, gone).\nportray(_).\ngoal_expansion(_, fail).")
    assert played(domain, LIGHT, lamps(["lit(a)"])) == "light(a)"


SCRIPT = """
import json, sys
from pylearner import *
for domain, policy, problem in json.load(sys.stdin):
    try:
        world = Domain.from_text(domain)
        print(len(Policy.from_text(world, policy).solve(world.problem_from_text(problem))), flush=True)
    except (InputError, UnsolvedError) as error:
        print(str(error).splitlines()[0], flush=True)
"""


def refusals(cases):
    """One capped process for all the cases, which also shows that it survives each."""
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], input=json.dumps(cases), capture_output=True, text=True, preexec_fn=cap
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    return result.stdout.splitlines()


def test_runaway_conditions_are_refused():
    problem = str(lamps(["lit(a)"]))
    policies = [f"achieve(lit(X), light(X)) :- {body}.\n{helpers}" for body, helpers, _ in RUNAWAYS.values()]
    said = refusals([(LAMPS, policy, problem) for policy in [*policies, LIGHT]])
    assert said.pop() == "1"
    for (name, (_, _, cause)), message in zip(RUNAWAYS.items(), said, strict=True):
        assert message.startswith("policy") and cause in message and len(message) < 10_000, name


def test_states_that_grow_for_ever_are_stopped():
    problem = str(Problem(["at(0)"], ["at(never)"]))
    domains = {
        COUNTER: "after 200000 steps the policy is cut off",
        "action(grow, [at(T)], [at(f(T, T))], [at(T)]).": "2,000 parts",
        "action(tie, [T = f(T)], [at(T)], []).": "2,000 parts",
        "action(pick, [any(T)], [at(T)], []).\nany(_).": "not sufficiently instantiated",
    }
    said = refusals([(domain, "achieve(_, _).", problem) for domain in domains])
    assert [cause in message for cause, message in zip(domains.values(), said, strict=True)] == [True] * 4, said


def test_the_reader_has_limits():
    facts = {
        "f(" * 300 + "a" + ")" * 300: "nested more than 200 deep",
        "f(" * 300_000 + "a" + ")" * 300_000: "nested more than 200 deep",
        "f(" + "[" * 300_000 + "]" * 300_000 + ")": "nested more than 200 deep",
        "f(')', " * 300_000 + "a" + ")" * 300_000: "nested more than 200 deep",
        "f((" + "a, " * 300_000 + "a))": "nested more than 200 deep",
        "a" + "-a" * 300_000: "nested more than 200 deep",
        "f(" + "a, " * 2000 + "a)": "more than 64 arguments",
        "f(" + "a" * 2000 + ")": "longer than 1,000 characters",
        "f(" + "9" * 50 + ")": "38 digits",
        "f(" + "9" * 3_000_000 + ")": "longer than",
        "f(1r3)": "38 digits",
        "f({|string(X)||text|})": "not ground",
    }
    said = refusals([(LAMPS, LIGHT, str(lamps(["lit(a)"], fact))) for fact in facts])
    for cause, message in zip(facts.values(), said, strict=True):
        assert message.startswith("problem.pl:1: ") and cause in message


def test_a_huge_file_is_refused_unread(write):
    with pytest.raises(InputError, match="larger than the limit of 32 MB"):
        Domain.load(write("domain.pl", "% filler\n" * 4_000_000))
