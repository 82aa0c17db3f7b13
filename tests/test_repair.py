"""Learning from errors: broken constraints, dead ends and undone goals."""

import random
import re
from collections import Counter
from functools import cache

import pytest
from blocks import problem
from installation import CHECKOUT

import pylearner

EXAMPLES = {"driving": "driving", "fragile": CHECKOUT / "examples" / "fragile" / "domain.pl"}

BOOK = r"""
:- dynamic behind/2, faster/2.
action(switchLeft, [in(me, right)], [in(me, left)], [in(me, right)]).
constraint(no_cutting_off, [in(me, left), in(Y, left), Y \== me, behind(Y, me)], [\+ faster(Y, me)]).
"""
BOOK_RULE = "achieve(in(me, left), switchLeft) :- in(me, right), in(X, right), ahead(X, me), bus(X)."


def road(**cars):
    init = ["in(me, right)", "in(b, right)", "ahead(b, me)", "bus(b)"]
    for car, speed in cars.items():
        init += [f"in({car}, left)", f"behind({car}, me)", *([f"faster({car}, me)"] if speed == "fast" else [])]
    return pylearner.Problem(init, ["in(me, left)"])


def without_constraints(domain):
    return pylearner.Domain.from_text(re.sub(r"(?m)^constraint\(.*$", ":- dynamic heavy/1, fragile/1.", domain.text))


@cache
def learned(example, seed):
    return pylearner.learn(EXAMPLES[example], seed=seed, evaluate=False)


def test_the_books_example():
    domain = pylearner.Domain.from_text(
        BOOK + "action(wait(Y), [behind(Y, me), in(me, right)], [ahead(Y, me)], [behind(Y, me)])."
    )
    rule = pylearner.Policy.from_text(domain, BOOK_RULE)
    run = pylearner.learn(domain, road(c="fast"), start_from=rule)
    (repair,) = (each for each in run.repairs if each.constraint == "no_cutting_off")
    assert run.violations == 1 and repair.action == "switchLeft" and "faster(c, me)" in repair.state

    first, second = (" ".join(text.split()) for text in repair.after)
    assert first.endswith(r"bus(X), \+ (in(Y, left), Y \== me, behind(Y, me)).")
    assert second.endswith(
        r"bus(X), in(Y, left), Y \== me, behind(Y, me), \+ (in(Z, left), Z \== me, behind(Z, me), faster(Z, me))."
    )
    roads = [road(), road(c="slow"), road(c="fast"), road(c="slow", d="fast")]
    unchecked = without_constraints(domain)
    assert pylearner.Policy.from_text(unchecked, first).plan_lengths(roads) == [1, None, None, None]
    assert pylearner.Policy.from_text(unchecked, second).plan_lengths(roads) == [None, 1, None, None]
    assert run.policy.plan_lengths(roads) == [1, 1, 2, 2]


def test_solve_names_the_constraint_and_repair_makes_the_policy_safe():
    rule = pylearner.Policy.from_text(pylearner.Domain.from_text(BOOK), BOOK_RULE)
    with pytest.raises(pylearner.PolicyFailedError, match="breaks the constraint no_cutting_off"):
        rule.solve(road(c="fast"))
    with pytest.raises(pylearner.PolicyFailedError, match="stuck"):
        pylearner.repair(rule.domain, rule).solve(road(c="fast"))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("example", EXAMPLES)
def test_each_constraint_is_broken_at_most_once_by_each_action(example, seed):
    run = learned(example, seed)
    broken = Counter((repair.action.split("(")[0], repair.constraint) for repair in run.repairs)
    declared = [count for (_, name), count in broken.items() if name not in ("dead end", "undone goal", "loop")]
    assert set(declared) <= {1} and run.violations == len(declared)
    assert pylearner.verify(run.policy.domain, run.policy, goal=run.goal, size=4).correct


@pytest.mark.parametrize("example", EXAMPLES)
def test_safety_lives_in_the_rules(example):
    """`make bench-safety` does the same for 10,000 problems."""
    policy = learned(example, 0).policy
    unchecked = pylearner.Policy.from_text(without_constraints(policy.domain), policy.text)
    problems = policy.domain.sample(None, [11, 15, 20, 30] * 25, random.Random(1))
    plans = [unchecked.solve(pylearner.Problem(each.init, each.goal)) for each in problems]
    for each, plan in zip(problems, plans, strict=True):
        assert len(policy.domain.trace(each, plan)) == len(plan)


def test_a_constraint_over_a_background_predicate_gets_a_regressed_copy():
    assert re.search(r"(?m)^above_after_load\(", learned("fragile", 0).policy.text)


WIRING = r"""
:- table linked/2.
linked(X, Y) :- wire(X, Y).
linked(X, Y) :- linked(X, Z), wire(Z, Y).
action(join(X, Y), [node(X), node(Y)], [wire(X, Y)], []).
constraint(no_short, [linked(plus, X)], [X \== minus]).
"""


@pytest.mark.parametrize("through", ["python", "console"])
def test_a_guard_over_a_tabled_predicate_ends_on_a_cycle(through, command, write):
    files = write("d.pl", WIRING), write("policy.pl", "achieve(wire(X, Y), join(X, Y)).\n")
    init = ["node(a)", "node(b)", "node(minus)", "wire(plus, a)", "wire(a, plus)"]
    risky, safe = (pylearner.Problem(init, [f"wire({node}, minus)"]) for node in "ab")
    if through == "python":
        pylearner.repair(*files).save(files[1])
    else:
        command("console", *files, write("p.pl", str(safe)), input="repair(1).\nsave.\n")
    policy = pylearner.Policy.load(*files)
    assert (policy.act(risky), str(policy.act(safe))) == (None, "join(b, minus)")


def test_a_policys_own_table_survives_repair_and_learning():
    domain = pylearner.Domain.from_text("action(go(X, Y), [at(X), road(X, Y)], [at(Y)], [at(X)]).")
    policy = pylearner.Policy.from_text(
        domain,
        """:- table leads/2.
           leads(X, X) :- road(_, X).
           leads(X, Z) :- leads(X, Y), road(Y, Z).
           achieve(at(Goal), go(_, Next)) :- road(_, Next), leads(Next, Goal).""",
    )
    trip = pylearner.Problem(["at(a)", "road(a, b)", "road(b, c)"], ["at(c)"])
    for kept in (pylearner.repair(domain, policy), pylearner.learn(domain, trip, start_from=policy).policy):
        assert ":- table leads/2." in kept.text and kept.plan_lengths([trip]) == [2]


def test_an_empty_policy_needs_no_repair():
    assert not pylearner.repair("driving", pylearner.Policy.from_text("driving", "")).text.strip()


def test_a_violation_and_a_dead_end_are_each_recorded_with_their_repair():
    repairs = [repair for seed in range(3) for repair in learned("fragile", seed).repairs]
    assert {"no_crushing", "dead end"} <= {repair.constraint for repair in repairs}
    assert all(repair.state and repair.after != (repair.before,) for repair in repairs)


@pytest.mark.parametrize(
    ("init", "message"),
    [
        (
            "in(me, left), in(c, left), behind(c, me), faster(c, me)",
            "start already breaks the constraint no_cutting_off",
        ),
        ("in(me, right), in(c, left), behind(c, me), faster(c, me)", "constraints (no_cutting_off) leave no way"),
    ],
)
def test_hopeless_starts_say_why(command, write, init, message):
    write("d.pl", BOOK)
    write("p.pl", f"init([{init}]).\ngoal([in(me, left), behind(c, me)]).\n")
    result = command("learn", "d.pl", "p.pl")
    assert result.returncode == 2 and message in result.stderr and "p.pl" in result.stderr


def laden(towers, goal, heavy, fragile):
    plain = problem(towers, goal)
    kinds = [f"heavy({block})" for block in heavy] + [f"fragile({block})" for block in fragile]
    return pylearner.Problem([*plain.init, *kinds], plain.goal)


@pytest.fixture(params=["on", "above"])
def careful_blocks(request):
    constraint = f"constraint(no_crushing, [{request.param}(X, Y), heavy(X)], [\\+ fragile(Y)])."
    return pylearner.Domain.from_text(f"{pylearner.Domain.load('blocks').text}\n{constraint}")


def test_modules_are_learned_under_a_constraint(careful_blocks):
    training = [laden("abc de", "on(a, d)", "a", "ce"), laden("ab cd", "on(b, c)", "a", "bc")]
    run = pylearner.learn(careful_blocks, training)
    assert run.policy.plan_lengths([laden("abcd efg h", "on(b, e)", "ab", "dgh")]) == [5]


def test_a_task_beyond_the_learner_ends_with_a_safe_policy_and_names_its_failures(careful_blocks):
    """The tallest tower must be taken apart, since a heavy block cannot go on it."""
    training = [
        laden("ab c", "stack", "c", "ab"),
        laden("abc de", "stack", "de", "bc"),
        laden("a b c", "stack", "ab", "c"),
    ]
    run = pylearner.learn(careful_blocks, training, settings=pylearner.Settings(max_episodes=150))
    assert not [failure for failure in run.failures if "breaks" in failure]
    assert len(run.failures) == run.policy.plan_lengths(training).count(None)
