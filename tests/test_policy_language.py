"""Each rule of docs/policies.md, on policies written by hand."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from installation import CHECKOUT
from samples import LAMPS, LIGHT, ON_AB, lamps, played, towers

from pylearner import Domain, InputError, Policy, Problem, learn

ABC = ["lit(a)", "lit(b)", "lit(c)"]
ROADS = "action(go(X, Y), [at(X), road(X, Y)], [at(Y)], [at(X)]).\n"

CASES = {
    "clauses in file order, each against every goal": (
        "achieve(lit(c), light(c)).\n" + LIGHT,
        lamps(ABC),
        "light(c) light(a) light(b)",
    ),
    "an illegal action is passed over": ("achieve(lit(X), douse(X)).\n" + LIGHT, lamps(["lit(a)"]), "light(a)"),
    "legality binds arguments": ("achieve(lit(X), pass(_, X)).", lamps(["lit(a)"], "lit(d)"), "pass(d, a)"),
    "legality binds a variable action": ("achieve(lit(a), _).", lamps(["lit(a)"]), "light(a)"),
    "variable goal": ("achieve(G, light(X)) :- G = lit(X).", lamps(ABC[:2]), "light(a) light(b)"),
    "variable subgoal": (
        LIGHT + "achieve(\\+ lamp(a), A) :- member(G, [lit(a), lit(b)]), achieve(G, A).",
        lamps(["\\+ lamp(a)"]),
        "light(a) light(b) stuck",
    ),
    "variable under a negation": (
        "achieve(\\+ lit(X), douse(X)).\nachieve(lit(a), A) :- F = lit(d), achieve(\\+ F, A).\n" + LIGHT,
        lamps(["lit(a)"], "lit(d)"),
        "douse(d) light(a)",
    ),
    "goal/1 holds for goals that are met too": (
        "achieve(lit(X), pass(Y, X)) :- lit(Y), \\+ goal(lit(Y)).",
        lamps(ABC[:2], "lit(b)", "lit(d)"),
        "pass(d, a)",
    ),
    "goal/1 with a variable": ("achieve(_, light(X)) :- goal(G), G = lit(X).", lamps(["lit(c)"]), "light(c)"),
    "order": (LIGHT + "before(lit(c), lit(b)). before(lit(b), lit(a)).", lamps(ABC), "light(c) light(b) light(a)"),
    "order through a goal that holds": (
        LIGHT + "before(lit(c), lit(b)). before(lit(b), lit(a)).",
        lamps(ABC, "lit(b)"),
        "light(c) light(a)",
    ),
    "order on what is no goal": (LIGHT + "before(lit(d), lit(a)).", lamps(["lit(a)"]), "light(a)"),
    "order from facts": (
        LIGHT + "before(lit(X), lit(Y)) :- feeds(X, Y).",
        lamps(ABC, "feeds(b, a)", "feeds(c, b)"),
        "light(c) light(b) light(a)",
    ),
    "order that changes with the state": (
        LIGHT + "before(lit(c), lit(b)) :- late.\nlate :- lit(a).",
        lamps(ABC),
        "light(a) light(c) light(b)",
    ),
    "order with variable goals": (LIGHT + "before(lit(c), _).", lamps(ABC), "light(c) light(a) light(b)"),
    "false goals in a cycle": (LIGHT + "before(lit(_), lit(_)).", lamps(ABC), "stuck"),
    "true goals in a cycle": (
        LIGHT + "before(lit(d), lit(b)). before(lit(b), lit(c)). before(lit(c), lit(b)). before(lit(c), lit(a)).",
        lamps([*ABC, "lit(d)"], "lit(b)", "lit(c)"),
        "light(d) light(a)",
    ),
    "an undone goal opens again": (
        "achieve(lit(b), pass(a, b)).\n" + LIGHT + "before(lit(a), lit(b)). before(lit(b), lit(c)).",
        lamps(ABC),
        "light(a) pass(a, b) light(a) light(c)",
    ),
    "negative goals": (
        LIGHT + "achieve(\\+ lit(X), douse(X)). before(\\+ lit(_), lit(_)).",
        lamps(["lit(a)", "\\+ lit(b)"], "lit(b)"),
        "douse(b) light(a)",
    ),
    "a negative goal about anything": (
        "achieve(\\+ lit(X), douse(X)).",
        lamps(["\\+ lit(_)"], "lit(a)", "lit(b)"),
        "douse(a) douse(b)",
    ),
    "a call fails where its goal holds": (
        "achieve(lit(a), A) :- achieve(lit(b), A).\nachieve(lit(b), douse(b)).",
        lamps(["lit(a)"], "lit(b)"),
        "stuck",
    ),
    "a call fails for a goal being pursued": (
        "achieve(lit(a), A) :- achieve(lit(b), A).\nachieve(lit(b), A) :- achieve(lit(a), A).\n" + LIGHT,
        lamps(["lit(a)"]),
        "light(b) light(a)",
    ),
    "a caller may reject what modules further down offer": (
        "achieve(lit(a), A) :- achieve(lit(b), A), A \\= light(c).\nachieve(lit(b), A) :- achieve(lit(c), A).\n"
        "achieve(lit(c), light(c)).\nachieve(lit(c), light(a)).",
        lamps(["lit(a)"]),
        "light(a)",
    ),
    "achievable/1": (
        "achieve(lit(a), light(a)) :- achievable(lit(d)).\nachieve(lit(b), light(b)) :- achievable(lit(c)).\n"
        "achieve(lit(c), light(c)).\nachieve(lit(a), pass(b, a)) :- achievable(lit(b)).",
        lamps(["lit(a)", "lit(b)"]),
        "light(b) pass(b, a) light(b)",
    ),
    "a cut stays in its clause": ("achieve(lit(X), douse(X)) :- !.\n" + LIGHT, lamps(["lit(a)"]), "light(a)"),
    "a loop": ("achieve(lit(a), douse(b)).\nachieve(lit(a), light(b)).", lamps(["lit(a)"]), "light(b) douse(b) loop"),
    "a dynamic predicate without facts": (
        ":- dynamic broken/1.\nachieve(lit(X), light(X)) :- \\+ broken(X).",
        lamps(["lit(a)"], "unused(fact)"),
        "light(a)",
    ),
    "a dynamic predicate is not Prolog's": (
        ":- dynamic succ/2.\nachieve(lit(X), light(X)) :- \\+ succ(1, _).",
        lamps(["lit(a)"]),
        "light(a)",
    ),
    "an empty policy": ("", lamps(["lit(a)"]), "stuck"),
    "a goal that holds": ("", lamps(["lit(a)"], "lit(a)"), ""),
    "no goal": ("", lamps([]), ""),
}


@pytest.mark.parametrize("case", CASES)
def test_rule(case):
    policy, problem, expected = CASES[case]
    assert played(Domain.from_text(LAMPS), policy, problem) == expected


@given(st.sets(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd"))), st.sets(st.sampled_from("abcd")))
def test_a_goal_opens_once_all_before_it_hold(pairs, lit):
    edges = {(first, second) for first, second in pairs if first != second}
    policy = LIGHT + "".join(f"before(lit({first}), lit({second})).\n" for first, second in sorted(edges))
    for middle in "abcd":
        edges |= {(x, z) for x, y in edges for other, z in edges if y == middle == other}
    problem = lamps([f"lit({name})" for name in "abcd"], *(f"lit({name})" for name in sorted(lit)))

    def open_goals():
        return {name for name in "abcd" if name not in lit and all(x in lit for x, y in edges if y == name)}

    for name in re.findall(r"light\((\w)\)", played(Domain.from_text(LAMPS), policy, problem)):
        assert name in open_goals()
        lit = lit | {name}
    assert not open_goals()


def test_deletes_apply_before_adds():
    domain = Domain.from_text("action(swap(X, Y), [has(X), thing(Y)], [has(Y), done], [has(X)]).")
    problem = Problem(["has(a)", "thing(a)"], ["done", "has(a)"])
    assert played(domain, "achieve(done, swap(X, X)).", problem) == "swap(a, a)"


def test_toward_takes_a_shortest_path_of_the_problem_at_hand():
    policy = "achieve(at(To), go(From, Next)) :- at(From), toward(road, From, To, Next)."
    long_way = ["at(a)", "road(a, b)", "road(b, c)", "road(c, d)", "road(b, a)"]
    domain = Domain.from_text(ROADS)
    assert played(domain, policy, Problem(long_way, ["at(d)"])) == "go(a, b) go(b, c) go(c, d)"
    assert played(domain, policy, Problem([*long_way, "road(a, c)"], ["at(d)"])) == "go(a, c) go(c, d)"
    assert played(domain, policy, Problem(long_way[:3], ["at(d)"])) == "stuck"


def test_toward_follows_a_relation_that_changes():
    domain = Domain.from_text("action(go(X, Y), [at(X), road(X, Y)], [at(Y), shut(c)], [at(X)]).")
    policy = "achieve(at(To), go(X, Y)) :- at(X), toward(free, X, To, Y).\nfree(X, Y) :- road(X, Y), \\+ shut(Y)."
    roads = [f"road({x}, {y})" for x, y in ("ab", "bc", "cd", "be", "ef", "fd")]
    assert played(domain, policy, Problem(["at(a)", *roads], ["at(d)"])) == "go(a, b) go(b, e) go(e, f) go(f, d)"


NAMES = {
    **{"length": 2, "number": 1, "succ": 2, "table": 1, "is": 2, "true": 0, "member": 2, "dict": 1, "open": 1},
    **{"goal": 1, "achieve": 2, "before": 2, "action": 4, "fact": 1, "toward": 4, "halt": 0, "between": 3},
}


def atom_with(name, term):
    return f"{name}({', '.join([term] * NAMES[name])})" if NAMES[name] else name


def prolog_world(name, role):
    fact, marked = atom_with(name, "X"), atom_with(name, "a")
    mark = f"action(mark(X), [thing(X)], [{fact}], []).\n" if role == "fluent" else ""
    declaration = "" if mark or NAMES[name] else f":- dynamic {name}/0.\n"
    domain = Domain.from_text(f"{declaration}{mark}action(use(X), [thing(X), {fact}], [used(X)], []).\n")
    return domain, Problem(["thing(a)", "thing(b)", *([] if mark else [marked])], ["used(a)"])


def pddl_world(name, role):
    fact = f"({name}{' ?x' * NAMES[name]})"
    mark = f"(:action mark :parameters (?x) :precondition (thing ?x) :effect {fact})" if role == "fluent" else ""
    parameters = "".join(f" ?{letter}" for letter in "wxyz"[: NAMES[name]])
    domain = Domain.from_text(
        f"(define (domain d) (:predicates (thing ?x) (used ?x) ({name}{parameters}))"
        f"{mark} (:action use :parameters (?x) :precondition (and (thing ?x) {fact}) :effect (used ?x)))",
        "domain.pddl",
    )
    init = "(thing a) (thing b)" + ("" if mark else fact.replace("?x", "a"))
    text = f"(define (problem p) (:domain d) (:objects a b) (:init {init}) (:goal (used a)))"
    return domain, domain.problem_from_text(text, "p.pddl")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("role", ["static", "fluent"])
@pytest.mark.parametrize("world", [prolog_world, pddl_world])
def test_names_of_prologs_and_ours_are_ordinary_facts(world, role, name):
    domain, problem = world(name, role)
    fact = atom_with(name, "X")
    policy = f"achieve(used(X), use(X)) :- fact({fact}).\n"
    if role == "fluent":
        policy += f"achieve(used(X), A) :- achieve({fact}, A).\nachieve({fact}, mark(X)) :- \\+ fact({fact}).\n"
    steps = ["mark", "use"] if role == "fluent" else ["use"]
    assert [action.name for action in Policy.from_text(domain, policy).solve(problem)] == steps
    if role == "static":
        lacking = Problem(["thing(a)"], ["used(a)"])
        assert played(domain, "achieve(used(X), use(X)).", lacking) == "stuck"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("role", ["static", "fluent"])
@pytest.mark.parametrize("world", [prolog_world, pddl_world])
def test_such_names_can_be_learned(world, role, name):
    domain, problem = world(name, role)
    learned = learn(domain, [problem]).policy
    assert Policy.from_text(domain, str(learned)).solve(problem)[-1].name == "use"


def test_facts_named_after_builtins_leave_the_domains_helpers_working():
    policy = Policy.from_text("blocks", "achieve(stack, move(X, Y)) :- highest(Y), clear(X), length(X, 3).")
    plain = towers(["ab", "c"], ["stack"])
    odd = Problem([*plain.init, "length(c, 3)", "member(a, club)", "last(a, b)"], ["stack"])
    sample = policy.domain.generate("towers", 6)
    assert str(policy.solve(odd)) == "move(c, b).\n"
    assert policy.plan_lengths([plain, odd, plain]) == [None, 1, None]
    assert policy.domain.generate("towers", 6) == sample


def test_nothing_outlives_its_problem_or_policy():
    domain = Domain.from_text(LAMPS)
    careful = "achieve(lit(X), light(X)) :- safe(X).\n"
    assert played(domain, careful + "safe(a). before(lit(b), lit(a)).", lamps(["lit(a)"])) == "light(a)"
    assert played(domain, careful, lamps(["lit(a)"], "safe(a)", "succ(5, 1)")) == "light(a)"
    assert played(domain, careful, lamps(["lit(a)"], "safe(b)")) == "stuck"
    assert played(domain, "achieve(lit(X), light(X)) :- succ(1, 2).", lamps(ABC[:2])) == "light(a) light(b)"
    with pytest.raises(InputError, match="unknown predicate safe/1"):
        played(domain, careful, lamps(["lit(a)"]))


def test_a_problem_is_checked_again_by_another_domain():
    problem = Domain.from_text(LAMPS).problem(lamps(["lit(a)"]))
    with pytest.raises(InputError, match="unknown predicate lit/1"):
        Policy.from_text("blocks", ON_AB).solve(problem)


def test_the_policies_in_the_docs_load():
    examples = re.findall(r"```prolog\n(.*?)```", (CHECKOUT / "docs/policies.md").read_text(), re.DOTALL)
    problem = towers(["ab", "c"], ["on(a, c)"])
    assert played("blocks", examples[0], problem) == "moveFloor(b) move(a, c)"
    reversal = towers(["abc"], ["on(a, b)", "on(b, c)", "onFloor(c)"])
    assert played("blocks", examples[0] + examples[1], reversal) == "moveFloor(c) move(b, c) move(a, b)"


def test_a_goal_that_is_a_formula_can_be_taken_apart():
    rules = """
        achieve(lit(X), light(X)).
        achieve((First ; Second), Action) :- ( achieve(First, Action) ; achieve(Second, Action) ).
        achieve((Wanted, lamp(X)), Action) :- lamp(X), achieve(Wanted, Action).
    """
    policy = Policy.from_text(Domain.from_text(LAMPS), rules)
    for goal, plan in [("(lit(z) ; lit(b))", "light(b).\n"), ("(lit(X), lamp(X))", "light(a).\n")]:
        assert str(policy.solve(Problem(["lamp(a)", "lamp(b)"], [goal]))) == plan


def test_modules_that_test_each_other_do_not_take_exponential_time():
    rules = """
        achieve(lit(_), _) :- lamp(Other), achievable(lit(Other)), fail.
        achieve(lit(X), light(X)) :- \\+ X = broken.
    """
    problem = Problem(["lamp(broken)", *(f"lamp({number})" for number in range(25))], ["lit(0)"])
    assert str(Policy.from_text(Domain.from_text(LAMPS), rules).solve(problem)) == "light(0).\n"
