"""The plan validator accepts legal plans, and names the step and cause of every other."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / "benchmarks" / "validator.py"
VALIDATOR = runpy.run_path(str(SCRIPT))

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
    def write(plan, domain=DOMAIN):
        texts = {tmp_path / "domain.pddl": domain, tmp_path / "problem.pddl": PROBLEM, tmp_path / "plan": plan}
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
    assert VALIDATOR["validate"](*files(plan)) == length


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
    with pytest.raises(VALIDATOR["InvalidPlan"]) as caught:
        VALIDATOR["validate"](*files(plan))
    assert message in str(caught.value)


def test_a_long_plan_is_checked_to_its_last_step(files):
    plan = "(drive mini street one)\n(drive mini one street)\n" * 6000 + "(drive mini street one)\n"
    assert VALIDATOR["validate"](*files(plan)) == 12001
    with pytest.raises(VALIDATOR["InvalidPlan"], match="step 12002"):
        VALIDATOR["validate"](*files(plan + "(idle mini)"))


@pytest.mark.parametrize(
    "domain",
    [DOMAIN.replace(":effect (washed ?t)", ":effect (when (shut street) (washed ?t))"), DOMAIN + ")", PROBLEM],
)
def test_no_verdict_is_given_on_a_domain_that_is_not_understood(files, domain):
    with pytest.raises(VALIDATOR["UnreadablePddl"]):
        VALIDATOR["validate"](*files("(drive mini street one)", domain))


@pytest.mark.parametrize(
    ("plan", "domain", "status"), [("(drive mini street one)", DOMAIN, 0), ("", DOMAIN, 1), ("", "(", 2)]
)
def test_the_script_reports_by_its_status(files, plan, domain, status):
    assert subprocess.run([sys.executable, SCRIPT, *files(plan, domain)], capture_output=True).returncode == status
