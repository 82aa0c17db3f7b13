"""The plan validator accepts legal plans, and names the step and cause of every other."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.validator import InvalidPlan, UnreadablePddl, judge, validate

SCRIPT = Path(__file__).parent.parent / "benchmarks" / "validator.py"

DOMAIN = """
(define (domain Garage) ; Café
  (:types car van - vehicle vehicle - thing bay)
  (:constants street - bay)
  (:predicates (at ?v - vehicle ?b - bay) (shut ?b - bay) (washed ?t - thing))
  (:action drive :parameters (?v - (either car van) ?from ?to - bay)
    :precondition (and (at ?v ?from) (and (not (= ?from ?to)) (not (shut ?to))))
    :effect (and (at ?v ?to) (not (at ?v ?from)) (increase (total-cost) 2)))
  (:action wash :parameters (?t - thing) :precondition () :effect (washed ?t))
  (:action idle :parameters (?v - car) :precondition (at ?v street) :effect (and (at ?v street) (not (at ?v street)))))
"""
PROBLEM = """
(define (problem park) (:domain garage)
  (:objects mini - car transit - van one two - bay)
  (:init (at mini street) (at transit street) (shut two) (= (total-cost) 0))
  (:goal (and (at mini one) (not (washed transit)))))
"""


@pytest.fixture
def files(tmp_path):
    def write(plan, domain=DOMAIN, problem=PROBLEM):
        texts = {tmp_path / "domain.pddl": domain, tmp_path / "problem.pddl": problem, tmp_path / "plan": plan}
        for path, text in texts.items():
            path.write_text(text, encoding="utf-8-sig", newline="\r\n")
        return list(texts)

    return write


@pytest.mark.parametrize(
    ("plan", "length"),
    [
        ("(drive mini street one)", 1),
        ("; found quickly\n\n0: (WASH Mini) [1]\n1: (drive mini street one) ; done\n", 2),
        ("(idle mini)\n(drive mini street one)", 2),
    ],
)
def test_a_valid_plan_gives_its_length(files, plan, length):
    assert validate(*files(plan)) == length


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("", "after step 0: the goal (at mini one) does not hold"),
        ("(drive mini street one)\n(wash transit)", "after step 2: the goal (not (washed transit)) does not hold"),
        ("(fly mini)", "step 1, (fly mini): no such action"),
        ("(drive mini one)", "expected 3 arguments"),
        ("(wash bus)", "no such object as bus"),
        ("(wash one)", "one is not of type thing"),
        ("(idle transit)", "transit is not of type car"),
        ("(drive one street one)", "one is not of type car or van"),
        ("(drive mini street two)", "the precondition (not (shut two)) does not hold"),
        ("(drive mini street street)", "the precondition (not (= street street)) does not hold"),
        ("(drive mini street one)\n(idle mini)", "step 2, (idle mini): the precondition (at mini street)"),
        ("(wash mini)\ndrive(mini, street, one).", "step 2: not an action"),
    ],
)
def test_an_invalid_plan_is_explained(files, plan, message):
    with pytest.raises(InvalidPlan) as caught:
        validate(*files(plan))
    assert message in str(caught.value)


def test_a_long_plan_is_checked_to_its_last_step(files):
    plan = "(drive mini street one)\n(drive mini one street)\n" * 6000 + "(drive mini street one)\n"
    assert validate(*files(plan)) == 12001
    with pytest.raises(InvalidPlan, match="step 12002"):
        validate(*files(plan + "(idle mini)"))


@pytest.mark.parametrize(
    "domain",
    [DOMAIN.replace(":action wash", ":durative-action wash"), DOMAIN + ")", PROBLEM],
)
def test_no_verdict_is_given_on_a_domain_that_is_not_understood(files, domain):
    with pytest.raises(UnreadablePddl):
        validate(*files("(drive mini street one)", domain))


@pytest.mark.parametrize(
    ("plan", "domain", "status"), [("(drive mini street one)", DOMAIN, 0), ("", DOMAIN, 1), ("", "(", 2)]
)
def test_the_script_reports_by_its_status(files, plan, domain, status):
    assert subprocess.run([sys.executable, SCRIPT, *files(plan, domain)], capture_output=True).returncode == status


@pytest.mark.parametrize(
    ("metric", "cost"),
    [("", 2), ("(:metric minimize (total-time))", 3), ("(:metric minimize (+ (total-time) (* 10 (total-cost))))", 23)],
)
def test_a_plan_costs_what_the_metric_says(files, metric, cost):
    problem = PROBLEM.replace("(:goal", f"{metric} (:goal")
    assert judge(*files("(idle mini)\n(wash mini)\n(drive mini street one)", problem=problem)) == (3, cost)


TANKS = """(define (domain tanks) (:predicates (pipe ?a ?b) (fed ?t)) (:functions (level ?t) (width ?t))
  (:derived (fed ?t) (or (> (level ?t) 0) (exists (?u) (and (pipe ?u ?t) (fed ?u)))))
  (:action pour :parameters (?a ?b) :precondition (forall (?c) (imply (pipe ?b ?c) (not (fed ?c))))
    :effect (and (decrease (level ?a) 1) (increase (level ?b) (/ 1 (width ?b))))))"""
FILLING = """(define (problem p) (:objects a b c d e)
  (:init (pipe b c) (pipe c b) (= (level a) 2) (= (level b) 0) (= (level e) 0) (= (width b) 2) (= (width d) 1)
         (= (width e) 0))
  (:goal (and (fed c) (= (level b) 0.5))))"""


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("", "the goal (fed c) does not hold"),
        ("(pour a b)\n(pour a b)", "step 2, (pour a b): the precondition (forall"),
        ("(pour a d)", "(level d) has no value"),
        ("(pour a e)", "(/ 1 (width e)) has no value"),
    ],
)
def test_rules_quantifiers_and_numbers_are_held_to(files, plan, message):
    assert judge(*files("(pour a b)", TANKS, FILLING)) == (1, None)
    with pytest.raises(InvalidPlan) as caught:
        validate(*files(plan, TANKS, FILLING))
    assert message in str(caught.value)


def test_with_chance_some_outcomes_must_fit_the_whole_run(files):
    domain = """(define (domain coins) (:predicates (held ?c) (heads ?c) (tails ?c) (bent ?c))
      (:action toss :parameters (?c) :precondition (held ?c)
        :effect (probabilistic 0.5 (and (heads ?c) (not (held ?c))) 0.25 (and (tails ?c) (not (held ?c))) 0 (bent ?c)))
      (:action turn :parameters (?c) :precondition (tails ?c) :effect (and (heads ?c) (not (tails ?c)))))"""
    coins = [f"c{number}" for number in range(40)]
    problem = f"""(define (problem p) (:objects {" ".join(coins)}) (:init {" ".join(f"(held {c})" for c in coins)})
      (:goal (forall (?c) (heads ?c))))"""
    plan = "".join(f"(toss {coin})\n(toss {coin})\n" for coin in coins) + "(turn c39)\n"
    assert validate(*files(plan, domain, problem)) == 81
    few = "(define (problem p) (:objects c) (:init (held c)) (:goal (heads c)))"
    with pytest.raises(InvalidPlan, match=r"step 3, \(toss c\)"):
        validate(*files("(toss c)\n(turn c)\n(toss c)", domain, few))
    with pytest.raises(InvalidPlan, match="the goal"):
        validate(*files("(toss c)", domain, few.replace("(heads c)", "(bent c)")))
