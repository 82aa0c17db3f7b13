"""`verify` against `solve`, in every order of facts and goals."""

import random
from collections import Counter
from itertools import chain, groupby, permutations, product

import pytest
from installation import CHECKOUT

from pylearner import Domain, Policy, PolicyFailedError, Problem, verify
from pylearner.problem import CheckedProblem

OBJECTS = "abc"
FLUENTS = {"p": 1, "q": 1, "r": 1}
STATICS = {"s": 1, "e": 2}


def literal(rng, predicates, terms):
    name = rng.choice(list(predicates))
    return f"{name}({', '.join(rng.choice(terms) for _ in range(predicates[name]))})"


def random_action(rng, name):
    """Y is often bound by the preconditions alone, so that the action's effects depend on the order of facts."""
    binders = [literal(rng, FLUENTS | {"s": 1}, "X"), rng.choice(["e(X, Y)", literal(rng, FLUENTS | {"s": 1}, "Y")])]
    adds = [literal(rng, FLUENTS, "XY") for _ in range(rng.randint(1, 2))]
    deletes = [fact for fact in binders if fact[0] in FLUENTS and rng.random() < 0.5]
    tests = [f"\\+ {adds[0]}"] * (rng.random() < 0.7)
    return f"action({name}(X), [{', '.join(binders + tests)}], [{', '.join(adds)}], [{', '.join(deletes)}])."


def random_rule(rng, actions):
    goal = rng.choice(["_", literal(rng, FLUENTS, "G"), literal(rng, FLUENTS, "G")])
    conditions = [literal(rng, FLUENTS | STATICS, "GXY") for _ in range(rng.randint(0, 2))]
    conditions += [f"goal({literal(rng, FLUENTS, 'X')})"] * (rng.random() < 0.2)
    conditions += [f"\\+ {literal(rng, FLUENTS, 'GX')}"] * (rng.random() < 0.2)
    action = f"{rng.choice(actions)}({rng.choice('GXX')})"
    if rng.random() < 0.2:
        action, conditions = "A", [*conditions, f"achieve({literal(rng, FLUENTS, 'GX')}, A)"]
    return f"achieve({goal}, {action}) :- {', '.join(conditions) or 'true'}."


def random_problem(rng):
    init = {literal(rng, FLUENTS | STATICS, OBJECTS) for _ in range(9)}
    goal = {literal(rng, FLUENTS, OBJECTS) for _ in range(rng.randint(1, 3))}
    return CheckedProblem(tuple(sorted(init)), tuple(sorted(goal)))


def random_case(rng):
    actions = ["u", "v", "w"]
    declared = ":- dynamic p/1, q/1, r/1, s/1, e/2.\n"
    domain = Domain.from_text(declared + "\n".join(random_action(rng, name) for name in [*actions, "u"]))
    rules = [random_rule(rng, actions) for _ in range(rng.randint(2, 5))] + ["achieve(_, _)."] * (rng.random() < 0.7)
    rules += [f"before({literal(rng, FLUENTS, '_a')}, {literal(rng, FLUENTS, '_')})."] * (rng.random() < 0.3)
    policy = Policy.from_text(domain, "\n".join(rules))
    problems = [random_problem(rng) for _ in range(20)]
    # Most random problems fail at once. One that takes many steps in this order may well fail in another.
    lengths = [length or 0 for length in policy.plan_lengths(problems)]
    return policy, problems[lengths.index(max(lengths))]


def every_order(problem):
    """Facts of different predicates never meet in a lookup, so their order cannot matter."""
    groups = [permutations(facts) for _, facts in groupby(problem.init, key=lambda fact: fact[0])]
    return [CheckedProblem(tuple(chain(*init)), goal) for *init, goal in product(*groups, permutations(problem.goal))]


def test_a_policy_passes_exactly_where_solve_succeeds_in_every_order():
    rng, kinds = random.Random(0), Counter()
    for _ in range(120):
        policy, problem = random_case(rng)
        solved = {length is not None for length in policy.plan_lengths(every_order(problem))}
        verdict = verify(policy.domain, policy, [problem])
        assert verdict.correct == (solved == {True}), f"{policy.domain.source.text}\n{policy}\n{problem}"
        assert not verdict.unproven
        if verdict.counterexample:
            with pytest.raises(PolicyFailedError) as failure:
                policy.solve(verdict.counterexample.problem)
            assert failure.value.outcome == verdict.counterexample.fault
        kinds[frozenset(solved)] += 1
    assert len(kinds) == 3 and min(kinds.values()) >= 5, kinds


def check(domain, policy, init, goal):
    policy = Policy.from_text(Domain.from_text(domain), policy)
    return policy, verify(policy.domain, policy, [Problem(init, goal)])


def test_a_binding_that_the_action_does_not_show_is_tried():
    domain = """
    action(pay, [coin(C), \\+ seated], [seated], [coin(C)]).
    action(tip, [seated, coin(C), silver(C)], [thanked], []).
    """
    policy, verdict = check(domain, "achieve(thanked, _).", ["coin(x)", "coin(y)", "silver(y)"], ["thanked"])
    assert verdict.stuck == 1 and not verdict.unsolvable and "The order matters" in str(verdict)
    with pytest.raises(PolicyFailedError, match="stuck"):
        policy.solve(verdict.counterexample.problem)


def test_the_one_order_in_millions_that_defeats_a_policy_is_found():
    domain = """
    action(take(X), [card(X), wanted(X), next(X, Y)], [wanted(Y)], [card(X), wanted(X)]).
    action(take(X), [card(X)], [safe], []).
    """
    cards = [f"card({number})" for number in range(10)]
    run = [f"next({number + 1}, {number})" for number in range(-1, 9)]
    _, verdict = check(domain, "achieve(safe, take(X)) :- card(X).", [*cards, *run, "wanted(9)"], ["safe"])
    assert [step.action for step in verdict.counterexample.steps] == [f"take({9 - step})" for step in range(10)]


CORRIDOR = "action(go(Y), [at(X), door(X, Y)], [at(Y), seen(Y)], [at(X)])."
DOORS = ["at(m)", "door(m, l)", "door(l, m)", "door(m, r)", "door(r, m)", "door(l, k)", "door(k, l)"]
VISIT = "achieve(seen(To), go(Next)) :- at(Here), toward(door, Here, To, Next)."


def test_a_policy_may_rely_on_keeping_to_one_goal():
    _, verdict = check(CORRIDOR, VISIT, DOORS, ["seen(k)", "seen(r)"])
    assert verdict.correct and not verdict.unproven
    assert (verdict.policy_moves, verdict.optimal_moves) == (5, 4)


def test_a_policy_may_rely_on_the_latest_fact_coming_first():
    domain = """
    action(light, [match], [lamp(new), dark], [match]).
    action(use(L), [dark, lamp(L)], [used(L)], [dark]).
    """
    assert check(domain, "achieve(_, _).", ["match", "lamp(old)"], ["used(new)"])[1].optimal


def test_a_policy_may_rely_on_the_order_of_the_domains_own_facts():
    domain = "action(use(L), [dark, lamp(L)], [used(L)], [dark]). lamp(one). lamp(two)."
    policy = Policy.from_text(Domain.from_text(domain), "achieve(_, _).")
    chosen = policy.act(Problem(["dark"], ["used(one)"])).arguments[0]
    assert verify(policy.domain, policy, [Problem(["dark"], [f"used({chosen})"])]).optimal


@pytest.mark.parametrize("choice", ["once(lamp(L))", "findall(X, lamp(X), [L|_])", "lamp(L), !"])
def test_a_choice_that_a_cut_or_a_list_hides_is_caught(choice):
    domain = "action(use(L), [dark, lamp(L)], [used(L)], [dark])."
    for first, second in permutations("ab"):
        init = ["dark", f"lamp({first})", f"lamp({second})"]
        assert check(domain, f"achieve(_, use(L)) :- {choice}.", init, [f"used({first})"])[1].stuck == 1


def test_a_problem_that_solve_finishes_is_never_called_unsolvable():
    domain = "action(use, [dark, once(lamp(L))], [used(L)], [dark, lamp(L)])."
    for first, second in permutations("ab"):
        _, verdict = check(
            domain, "achieve(_, use).", ["dark", f"lamp({first})", f"lamp({second})"], [f"used({first})"]
        )
        assert verdict.stuck == 1 and not verdict.impossible


def test_a_fault_that_no_run_shows_is_not_called_one():
    domain = "action(use(L), [dark, lamp(L)], [used(L)], [dark])."
    _, verdict = check(domain, "achieve(_, use(L)) :- member(L, [a, b]).", ["dark", "lamp(a)", "lamp(b)"], ["used(a)"])
    assert verdict.correct and verdict.unproven == 1 and "not proven" in str(verdict)


def test_the_released_orchard_policy_passes():
    orchard = CHECKOUT / "examples/pddl/orchard"
    policy = CHECKOUT / "tests/released/orchard/policy.pl"
    verdict = verify(orchard / "domain.pddl", policy, [orchard / "training/p08.pddl"], limit=2000)
    assert verdict.correct and not verdict.unproven
