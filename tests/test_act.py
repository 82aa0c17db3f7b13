"""`Policy.act`: one step at a time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_ON_B, LAMPS, ON_AB

from pylearner import Domain, InputError, Policy, Problem

LIGHT = "achieve(lit(X), light(X))."


@given(size=st.integers(2, 12), seed=st.integers(0, 1000))
def test_every_form_of_a_state_gets_the_first_action_of_its_plan(size, seed):
    policy = Policy.from_text("blocks", ON_AB)
    problem = policy.domain.generate("onAB", size, seed)
    observation = {"facts": problem.init, "goal": list(problem.goal), "actions": []}
    first = next(iter(policy.solve(problem)), None)
    assert [policy.act(form) for form in (problem, Problem(problem.init, problem.goal), observation)] == [first] * 3


def test_a_file_and_a_pddl_problem_get_their_own_language(write):
    assert str(Policy.from_text("blocks", ON_AB).act(write("p.pl", A_ON_B))) == "moveFloor(a)"
    pddl = "(define (domain d) (:predicates (lit ?x)) (:action light :parameters (?x) :effect (lit ?x)))"
    domain = Domain.from_text(pddl, "d.pddl")
    text = "(define (problem p) (:domain d) (:objects a b) (:init (lit a)) (:goal (and (lit a) (lit b))))"
    assert str(Policy.from_text(domain, LIGHT).act(domain.problem_from_text(text, "p.pddl"))) == "(light b)"


def test_there_is_no_action_where_the_goal_holds_or_no_rule_fires():
    policy = Policy.from_text(Domain.from_text(LAMPS), LIGHT)
    assert policy.act({"facts": ["lamp(a)", "lit(a)"], "goal": ["lit(a)"]}) is None
    assert policy.act({"facts": ["lamp(a)"], "goal": ["lit(b)"]}) is None


def test_an_observation_may_show_derived_facts_and_leave_the_goal_to_the_domain():
    domain = Domain.from_text(LAMPS + "unlit(X) :- lamp(X), \\+ lit(X). default_goal([lit('Hall, 1')]).")
    observation = {"facts": ["lamp('Hall, 1')", "unlit(z)", "weather(fine)"], "goal": []}
    assert Policy.from_text(domain, LIGHT).act(observation).arguments == ("Hall, 1",)


@pytest.mark.parametrize(
    ("observation", "cause"),
    [
        ({"facts": []}, '"goal" is missing'),
        ({"facts": "lamp(a)", "goal": []}, "expected a list"),
        ({"facts": [3], "goal": []}, "should be Prolog text, not 3"),
        ({"facts": [], "goal": []}, "the goal is empty"),
        ({"facts": ["lamp(Hall)"], "goal": ["lit(a)"]}, "needs quotes"),
        ({"facts": ["lamp(a). lit(a)"], "goal": ["lit(a)"]}, "not one Prolog fact"),
        ({"facts": ["lamp(a)], [lit(a)"], "goal": ["lit(a)"]}, "not one Prolog fact"),
        ({"facts": ["lit(a) :- true"], "goal": ["lit(a)"]}, "not a fact"),
        ({"facts": ["lamp(a)"], "goal": ["halt"]}, "unknown predicate halt/0"),
    ],
)
def test_facts_stay_data(observation, cause):
    with pytest.raises(InputError, match=f"^observation: .*{cause}"):
        Policy.from_text(Domain.from_text(LAMPS), LIGHT).act(observation)
