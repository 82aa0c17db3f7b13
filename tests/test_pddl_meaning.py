"""ADL, derived predicates, numbers, costs and chance: what they become in Prolog, and that it means the same."""

import random
import re

import pytest
from pddl_tasks import RandomTask
from pddl_walks import check_walks

from benchmarks.scramble import scramble
from pylearner import Domain, InputError, Policy, PolicyFailedError, Problem

FEATURES = ["", "adl derived", "adl numbers", "adl costs chance", "adl derived numbers costs chance"]

DEPOT = """(define (domain depot) (:types van crate place)
  (:predicates (at ?v - van ?p - place) (in ?c - crate ?v - van) (lies ?c - crate ?p - place) (road ?a ?b - place)
               (bound-for ?c - crate ?p - place) (flat))
  (:functions (fuel ?v - van) (stock ?p - place) (length ?a ?b - place) (trips))
  %s)"""
DRIVE = """(:action drive :parameters (?v - van ?a ?b - place)
  :precondition (and (<= (length ?a ?b) (fuel ?v)) (at ?v ?a))
  :effect (and (decrease (fuel ?v) (length ?a ?b)) (at ?v ?b) (not (at ?v ?a)) (increase (trips) 1)))"""
MOVE = """(:action move :parameters (?a ?b - place) :effect (and (decrease (stock ?a) 1) (increase (stock ?b) 2)))"""


def depot(*sections):
    return Domain.from_text(DEPOT % " ".join(sections))


def problem(domain, goal, init="", metric=""):
    return domain.problem_from_text(
        f"""(define (problem p) (:domain depot) (:objects v - van c d - crate x y z - place)
              (:init (at v x) (bound-for c y) (= (fuel v) 5) (= (length x y) 2) (= (trips) 0) {init})
              (:goal {goal}) {metric})"""
    )


def actions(domain):
    return re.findall(r"action\(.*?\)\.(?=\s)", domain.source.text)


def is_read(texts):
    try:
        Domain.from_text(texts[0]).problem_from_text(texts[1])
    except InputError as error:
        assert "has no value in :init" in str(error)
        return False
    return True


@pytest.mark.parametrize("features", FEATURES)
def test_prolog_and_the_validator_agree_along_random_walks(features):
    tasks = [RandomTask(random.Random(seed), features.split()).texts() for seed in range(16)]
    tasks = list(filter(is_read, tasks))
    compared = check_walks([*tasks, *([scramble(text, 0) for text in texts] for texts in tasks[:3])], steps=5)
    assert compared["moves"] > 150 and 0 < compared["goals"] < compared["states"]


def test_many_effects_on_one_function_add_up_wherever_they_coincide():
    effects = " ".join(f"(increase (f ?{name}) {2**power})" for power, name in enumerate("abcde"))
    domain = (
        f"(define (domain d) (:functions (f ?x)) (:action go :parameters (?a ?b ?c ?d ?e) :effect (and {effects})))"
    )
    start = "(define (problem p) (:domain d) (:objects i j) (:init (= (f i) 0) (= (f j) 0)) (:goal (> (f i) 9)))"
    assert check_walks([(domain, start)], steps=1)["moves"] == 64


def test_conditions_are_flat_with_negation_pushed_inwards():
    domain = depot("""(:action go :parameters (?v - van ?a ?b - place)
        :precondition (and (not (or (flat) (not (at ?v ?a)))) (imply (not (road ?a ?b)) (road ?b ?a))
                           (forall (?c - crate) (imply (in ?c ?v) (bound-for ?c ?b))))
        :effect (forall (?c - crate) (when (in ?c ?v) (lies ?c ?b))))""")
    assert actions(domain) == [
        "action(go(V, A, B), [at(V, A), (road(A, B) ; road(B, A)), \\+ flat, \\+ (in(C, V), \\+ 'bound-for'(C, B))], "
        "[when([in(C2, V)], lies(C2, B))], [])."
    ]


def test_numbers_are_read_then_compared_then_computed():
    assert actions(depot(DRIVE.replace("(increase (trips) 1)", ""))) == [
        "action(drive(V, A, B), [at(V, A), place(B), length(A, B, Length), fuel(V, Fuel), Length =< Fuel, "
        "NewFuel is Fuel - Length], [at(V, B), fuel(V, NewFuel)], [at(V, A), fuel(V, Fuel)])."
    ]


def test_effects_that_may_meet_in_one_fluent_give_two_plain_cases():
    apart, together = actions(depot(MOVE))
    assert "A \\== B" in apart
    assert "A == B" in together and "when" not in apart + together


def test_chance_becomes_outcomes():
    domain = depot(
        "(:action risk :parameters (?v - van ?a - place) :effect (and (at ?v ?a) (probabilistic 1/4 (flat))))"
    )
    assert actions(domain) == [
        "action(risk(V, A), [van(V), place(A)], [outcome(0.25, [at(V, A), flat], []), outcome(0.75, [at(V, A)], [])])."
    ]


@pytest.mark.parametrize(
    ("goal", "goals"),
    [
        ("(forall (?c - crate) (not (in ?c v)))", ["\\+ in(c, v)", "\\+ in(d, v)"]),
        ("(forall (?c - crate ?p - place) (imply (bound-for ?c ?p) (at v ?p)))", ["at(v, y)"]),
        ("(or (at v y) (road x y) (at v z))", ["(at(v, y) ; at(v, z))"]),
        ("(exists (?p - place) (and (at v ?p) (not (= ?p x))))", ["(at(v, P), place(P), P \\== x)"]),
        ("(and (= (fuel v) 3) (< (+ 1 (length x y)) (fuel v)))", ["fuel_equals(v, 3)", "fuel_above(v, 3)"]),
        ("(>= (fuel v) (* 2 (trips)))", ["numbers_hold(fuel(v) >= 2 * trips)"]),
    ],
)
def test_goals_are_split_and_ground_where_they_can_be(goal, goals):
    load = "(:action load :parameters (?c - crate ?v - van) :effect (in ?c ?v))"
    assert list(problem(depot(DRIVE, load), goal).goal) == goals


@pytest.mark.parametrize(
    ("goal", "head"),
    [("(<= (fuel v) 3)", "fuel_at_most(_, _)"), ("(< (fuel v) (* 4 (trips)))", "numbers_hold(fuel(_) < _)")],
)
def test_a_numeric_goal_can_head_a_rule(goal, head):
    domain = depot(DRIVE)
    policy = Policy.from_text(domain, f"achieve({head}, drive(v, x, y)).")
    assert str(policy.solve(problem(domain, goal))) == "(drive v x y)\n"


def test_a_total_is_in_the_state_only_where_the_goal_tests_it():
    domain = depot(DRIVE)
    assert "trips(0)" not in problem(domain, "(at v y)").init
    assert "trips(0)" in problem(domain, "(> (trips) 0)").init
    with pytest.raises(InputError, match=r"^problem.pddl:1: :init: \(trips\) has no value"):
        domain.problem_from_text("(define (problem p) (:init) (:goal (flat)))")


@pytest.mark.parametrize(
    ("effect", "metric", "cost"),
    [
        ("(increase (total-cost) (* 1.5 (fuel ?v)))", "(:metric minimize (total-cost))", 7.5),
        ("(increase (total-cost) (length ?a ?b))", "", 2),
        ("(increase (total-cost) 9)", "(:metric minimize (total-time))", 1),
        ("(when (flat) (increase (total-cost) 9))", "", 0),
        ("", "(:metric minimize (+ (* 4 (total-time)) (* (length x y) (trips))))", 6),
        ("(decrease (reward) 3)", "(:goal-reward 100) (:metric maximize (reward))", 3),
    ],
)
def test_a_plan_costs_what_the_metric_says(effect, metric, cost):
    domain = depot(DRIVE.replace("(at ?v ?b)", f"(at ?v ?b) {effect}"))
    policy = Policy.from_text(domain, "achieve(at(V, B), drive(V, _, B)).")
    assert policy.solve(problem(domain, "(at v y)", metric=metric)).cost == cost


def test_a_missing_price_is_an_error_unless_a_problem_in_prolog_gives_none():
    domain = depot("""(:action go :parameters (?v - van ?b - place)
        :effect (and (at ?v ?b) (increase (total-cost) (stock ?b))))""")
    policy = Policy.from_text(domain, "achieve(at(V, B), go(V, B)).")
    for init in ("", "(= (stock z) 3)"):
        with pytest.raises(InputError, match=r"^domain.pddl:5: .*stock\(y\)"):
            policy.solve(problem(domain, "(at v y)", init))
    assert str(policy.solve(Problem(["van(v)", "place(y)"], ["at(v, y)"]))) == "(go v y)\n"


def test_a_cost_that_turns_out_negative_is_refused_at_its_action():
    domain = depot(DRIVE.replace("(at ?v ?b)", "(at ?v ?b) (increase (total-cost) (- 1 (fuel ?v)))"))
    policy = Policy.from_text(domain, "achieve(at(V, B), drive(V, _, B)).")
    with pytest.raises(InputError, match=r"^domain.pddl:5: .*-4.* negative cost"):
        policy.solve(problem(domain, "(at v y)"))


@pytest.mark.parametrize(
    ("length", "is_legal"), [("(= (length x z) 1)", True), ("(= (length x z) 0)", False), ("", False)]
)
def test_an_undefined_value_or_a_division_by_zero_makes_an_action_illegal(length, is_legal):
    domain = depot(DRIVE.replace("(decrease (fuel ?v) (length ?a ?b))", "(scale-down (fuel ?v) (length ?a ?b))"))
    policy = Policy.from_text(domain, "achieve(at(V, B), drive(V, _, B)).")
    task = problem(domain, "(at v z)", length)
    if is_legal:
        assert str(policy.solve(task)) == "(drive v x z)\n"
    else:
        with pytest.raises(PolicyFailedError):
            policy.solve(task)


def test_a_cycle_through_negation_may_pass_through_other_rules():
    rules = "(:derived (flat) (exists (?a) (road ?a ?a)))\n(:derived (road ?a ?b) (not (flat)))"
    with pytest.raises(InputError, match=r"^domain.pddl:6: derived predicate road: a cycle through negation: .* flat"):
        depot(rules, MOVE)


def test_names_that_a_prolog_domain_reserves_stay_the_users_own():
    domain = Domain.from_text("""(define (domain d) (:predicates (cost ?a ?b) (action ?a ?b ?c) (sold ?a))
        (:functions (reward ?a) (sold))
        (:derived (action ?a ?b ?c) (and (cost ?a ?b) (= ?b ?c)))
        (:action sell :parameters (?a) :precondition (and (action ?a ?a ?a) (< (sold) 1))
          :effect (and (sold ?a) (increase (sold) 1) (increase (total-cost) (reward ?a)))))""")
    task = "(define (problem p) (:objects i) (:init (cost i i) (= (reward i) 7) (= (sold) 0)) (:goal (sold i)))"
    assert Policy.from_text(domain, "achieve(sold(A), sell(A)).").solve(domain.problem_from_text(task)).cost == 7


def test_pddl_is_known_by_its_content_whatever_the_file_is_called(write):
    both = write("tasks.txt", f"; One file.\n{DEPOT % MOVE}\n(define (problem p) (:init) (:goal (flat)))")
    assert Domain.load(both).problem(both).goal == ("flat",)
