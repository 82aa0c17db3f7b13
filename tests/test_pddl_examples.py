"""The page on PDDL, its examples, and the tools on a learned PDDL policy."""

import html
import re
import shutil

import manual
import pytest
from installation import CHECKOUT

import pylearner
from benchmarks.validator import validate

PAGE = manual.DOCS / "pddl.md"
EXAMPLES = CHECKOUT / "examples" / "pddl"
ORCHARD = EXAMPLES / "orchard"
SMALL = ORCHARD / "training" / "p02.pddl"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(ORCHARD, tmp_path_factory.mktemp("pddl") / "orchard")


@pytest.fixture(scope="module")
def worked_run(folder):
    return manual.run_commands(PAGE, folder)


@pytest.fixture
def policy(folder, worked_run):
    return pylearner.Policy.load(folder / "domain.pddl", folder / "runs" / "orchard" / "policy.pl")


def test_the_commands_print_what_the_page_shows(worked_run):
    manual.check_commands(worked_run)


def test_the_python_example():
    manual.check_python(PAGE, ORCHARD)


def test_the_plans_are_valid_and_as_long_as_was_said(folder, worked_run):
    lengths = re.findall(r"^testing/(\w+)\.pddl: (\d+) steps", "".join(done.stdout for *_, done in worked_run), re.M)
    assert len(lengths) == 3
    for stem, length in lengths:
        files = (folder / name for name in ("domain.pddl", f"testing/{stem}.pddl", f"plans/{stem}.plan"))
        assert validate(*files) == int(length)


def test_why_explains_each_step_of_a_learned_policy(policy):
    plan = policy.solve(SMALL)
    assert len(plan) == 4
    for done, action in enumerate(plan):
        answer = pylearner.why(policy, SMALL, after=plan[:done])
        assert re.match(rf"The policy takes '?{action.name}'?\({', '.join(action.arguments)}\)", answer)
    assert "lying(basket1, shed1) is false" in pylearner.why_not(policy, SMALL, "(lift picker1 basket1 shed1)")


def test_verify_tells_a_learned_policy_from_one_that_never_lifts(policy):
    assert pylearner.verify(policy.domain, policy, [SMALL]).optimal
    text = re.sub(r"^achieve\([^.]*\blift\([^.]*\.", "", str(policy), flags=re.M)
    assert not pylearner.verify(policy.domain, pylearner.Policy.from_text(policy.domain, text), [SMALL]).correct


def test_the_report_shows_the_learned_policy(folder, worked_run):
    run = folder / "runs" / "orchard"
    words = html.unescape(re.sub(r"<[^>]*>", "", (run / "report.html").read_text(encoding="utf-8")))
    heads = re.findall(r"^achieve\(.*?\)(?= :-|\.)", (run / "policy.pl").read_text(), re.M)
    assert heads and all(head in words for head in heads)


def test_the_refusal_is_worded_as_the_page_shows(command, write):
    write("domain.pddl", (ORCHARD / "domain.pddl").read_text().replace("(:action", "(:durative-action", 1))
    done = command("learn", "domain.pddl", SMALL)
    assert (done.returncode, [done.stderr]) == (2, manual.blocks(PAGE, "text"))


def test_names_that_prolog_or_policies_use_keep_the_users_meaning():
    domain = pylearner.Domain.from_text(
        """(define (domain d) (:types key) (:predicates (goal ?x) (key ?x) (length ?x ?y))
             (:action table :parameters (?x - key) :precondition (and (goal ?x) (key ?x)) :effect (length ?x ?x)))""",
        "d.pddl",
    )
    problem = domain.problem_from_text(
        "(define (problem p) (:domain d) (:objects 1 - key) (:init (goal 1) (key 1)) (:goal (length 1 1)))", "p.pddl"
    )
    written = pylearner.Policy.from_text(domain, "achieve(length(X, X), table(X)) :- fact(goal(X)), key_type(X).")
    for policy in (written, pylearner.learn(domain, [problem]).policy):
        assert str(policy.solve(problem)) == "(table 1)\n"


@pytest.mark.parametrize("name", ["bakery", "crypt", "gallery", "kiln", "services", "workshop"])
def test_an_examples_tests_are_larger_than_its_training_problems(name):
    domain = pylearner.Domain.load(EXAMPLES / name / "domain.pddl")
    training, testing = (
        [len(domain.problem(path).init) for path in (EXAMPLES / name / part).iterdir()]
        for part in ("training", "testing")
    )
    assert max(training) < min(testing)


POLICIES = {
    "gallery": """
        achieve(armed(Room), arm(Room)).
        achieve(armed(Room), shut(Window, Room)) :- ajar(Window).
        achieve(armed(Room), Action) :-
            'lamp-in'(Lamp, Room), lit(Lamp), wired(Lamp, Switch), achieve(off(Switch), Action).
        achieve(armed(Room), Action) :- achieve('guard-in'(Room), Action).
        achieve(off(Switch), 'switch-off'(Switch, _)).
        achieve(off(Switch), Action) :- 'switch-in'(Switch, Room), achieve('guard-in'(Room), Action).
        achieve('guard-in'(Room), walk(Here, Next)) :- 'guard-in'(Here), toward(joined, Here, Room, Next).
        joined(A, B) :- door(A, B) ; door(B, A).
        off(Switch) :- \\+ (wired(Lamp, Switch), lit(Lamp)).""",
    "bakery": """
        achieve(ordered_equals(Shop, 0), deliver(Shop)).
        achieve(ordered_equals(_, 0), load).
        achieve(ordered_equals(Shop, 0), drive(_, Shop)) :- 'in-van'(Loaves), Loaves > 0.
        achieve(ordered_equals(_, 0), bake).
        achieve(ordered_equals(_, 0), drive(_, bakery)).""",
    "kiln": """
        achieve(fired(Pot), air(Pot)).
        achieve(fired(Pot), 'put-in'(Pot)).
        achieve(fired(Pot), fire(Pot)).
        achieve(fired(_), light).""",
}


@pytest.mark.parametrize("name", POLICIES)
def test_a_short_policy_solves_an_example_with_rules_numbers_or_chance(name, tmp_path):
    domain = EXAMPLES / name / "domain.pddl"
    written = pylearner.Policy.from_text(pylearner.Domain.load(domain), POLICIES[name])
    for problem in (EXAMPLES / name).glob("*/*.pddl"):
        plan = written.solve(problem)
        plan.save(tmp_path / "plan")
        assert validate(domain, problem, tmp_path / "plan") == len(plan) > 0
