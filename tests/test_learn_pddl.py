"""The PDDL examples, learned from their training problems and checked on their larger test problems."""

from itertools import pairwise

import pytest
from installation import CHECKOUT

import pylearner
from benchmarks.validator import validate


@pytest.mark.parametrize("name", ["orchard", "workshop", "services", "crypt", "gallery", "bakery", "kiln"])
def test_every_test_problem_is_solved(name, tmp_path):
    folder = CHECKOUT / "examples" / "pddl" / name
    run = pylearner.learn(folder / "domain.pddl", sorted((folder / "training").iterdir()))
    assert not run.failures and len(run.policy.text.splitlines()) < 60
    for problem in sorted((folder / "testing").iterdir()):
        plan = run.policy.solve(problem)
        plan.save(tmp_path / "plan")
        assert validate(folder / "domain.pddl", problem, tmp_path / "plan") == len(plan)


def test_names_that_prolog_or_the_policy_language_use():
    domain = pylearner.Domain.from_text(
        """(define (domain d) (:predicates (goal ?x) (achieve ?x ?y) (length ?x ?y) (table ?x) (fact ?x) (true))
        (:action is :parameters (?x ?y) :precondition (and (goal ?x) (length ?x ?y) (true))
                    :effect (and (goal ?y) (not (goal ?x))))
        (:action dynamic :parameters (?x ?y) :precondition (and (goal ?x) (table ?x) (achieve ?x ?y))
                         :effect (fact ?y)))""",
        "d.pddl",
    )

    def line(length):
        objects = [f"o{number}" for number in range(length)]
        roads = " ".join(f"(length {x} {y})" for x, y in pairwise(objects))
        text = f"""(define (problem p) (:domain d) (:objects mod {" ".join(objects)})
            (:init (true) (goal o0) {roads} (table {objects[-1]}) (achieve {objects[-1]} mod)) (:goal (fact mod)))"""
        return domain.problem_from_text(text, f"p{length}.pddl")

    policy = pylearner.learn(domain, [line(2), line(4)]).policy
    assert "fact(goal(" in policy.text
    assert policy.plan_lengths([line(30)]) == [30]
