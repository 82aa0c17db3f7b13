"""The repository as an SWI-Prolog pack, used with no Python."""

import re
import subprocess

import pytest
from installation import CHECKOUT
from manual import DOCS, blocks
from test_chance import CAREFUL

from pylearner import Policy

PAGE = DOCS / "prolog.md"


@pytest.fixture
def swipl(tmp_path, write):
    def run(program):
        attach = f":- pack_attach('{CHECKOUT}', []).\n:- use_module(library(pylearner)).\n"
        words = ["swipl", "-q", "-f", "none", "--no-packs", "--on-warning=status", "-g", "main", "-t", "halt"]
        words.append(write("main.pl", attach + program))
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=120, input="")

    return run


def test_the_manuals_program_prints_what_it_says(swipl, write):
    policy, program = blocks(PAGE, "prolog")
    write("policy.pl", policy)
    result = swipl(program)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.split() == ["moveFloor(a)", "[moveFloor(a),move(b,a)]", "move(b,a)"]


def test_a_run_with_chance_is_the_one_that_python_gets(swipl, write):
    policy = Policy.from_text("river", CAREFUL)
    problem = policy.domain.generate("deliver", 9)
    write("policy.pl", CAREFUL)
    write("p.pl", str(problem))
    result = swipl(
        "main :- load_domain(river), load_policy('policy.pl'), run_policy('p.pl', 5, Plan, solved),"
        "        forall(member(Action, Plan), format('~q.~n', [Action]))."
    )
    assert result.stdout == str(policy.solve(problem, seed=5)).replace(", ", ",")


def test_translated_pddl_runs_with_routes(swipl, write, tmp_path, monkeypatch):
    write(
        "domain.pddl",
        "(define (domain d) (:predicates (at ?x) (road ?x ?y)) (:action go :parameters (?x ?y)"
        " :precondition (and (at ?x) (road ?x ?y)) :effect (and (at ?y) (not (at ?x)))))",
    )
    write(
        "problem.pddl",
        "(define (problem p) (:domain d) (:objects a b c) (:init (at a) (road a b) (road b c)) (:goal (at c)))",
    )
    write("policy.pl", "achieve(at(To), go(From, Next)) :- at(From), toward(road, From, To, Next).")
    monkeypatch.chdir(tmp_path)
    exec(*blocks(PAGE, "python"))
    result = swipl("main :- load_domain('domain.pl'), load_policy('policy.pl'), plan('problem.pl', P), print(P).")
    assert result.stdout == "[go(a,b),go(b,c)]"


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("plan(problem([], []), _)", "no policy is loaded"),
        ("load_domain(blocks), load_policy('policy.pl')", "policy.pl:1: unknown action mvoe"),
        ("load_domain('domain.pddl')", "PDDL is read in Python"),
    ],
)
def test_bad_input_is_put_into_words(swipl, write, goal, message):
    write("policy.pl", "achieve(_, mvoe(a, b)).")
    result = swipl(f"main :- {goal}.")
    assert result.returncode != 0
    assert message in result.stderr


def test_the_pack_has_the_packages_version():
    version = re.search(r'^version = "(.*)"', (CHECKOUT / "pyproject.toml").read_text(), re.M)[1]
    assert f"version('{version}')." in (CHECKOUT / "pack.pl").read_text()
