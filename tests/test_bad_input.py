"""Bad input gets status 2, and a message with the place and the cause."""

import pytest
from samples import A_ON_B, LAMPS, LIGHT, ON_AB, lamps, played

from pylearner import Domain, InputError, Policy, learn

BLOCKS_AB = "block(a), block(b),\n"


def message(action):
    with pytest.raises(InputError) as refusal:
        action()
    return str(refusal.value)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("solve blocks policy.pl nowhere.pl", "nowhere.pl: cannot read the file: No such file"),
        ("solve blocks . problem.pl", ".: cannot read the file: Is a directory"),
        ("solve block policy.pl problem.pl", "block: unknown domain (did you mean blocks?)"),
        ("solve blocks problem.pl policy.pl", "problem.pl:2: a policy cannot define goal("),
        ("learn blocks --goal stak", "blocks.pl: unknown goal stak (did you mean stack?)"),
        ("learn blocks problem.pl --trace bad.plan", "bad.plan:2: the action move(a, a) is illegal"),
    ],
)
def test_commands(command, write, tmp_path, words, expected):
    write("policy.pl", ON_AB)
    write("problem.pl", A_ON_B)
    write("bad.plan", "moveFloor(a).\nmove(a, a).\n")
    result = command(*words.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(expected)
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("action(a, [p], [q], []).\naction(b,\n [p] [q], []).", ":3: syntax error: operator expected, near `[p] [q]"),
        ("action(a, [p], [q], [])", ":1: syntax error: the file ends inside a clause"),
        ("p(a).", ": a domain needs at least one action"),
        ("action(a(X),\n [p(X)],\n [q(X, Y)], []).", ":3: Y in q(X, Y) is unbound"),
        ("action(a,\n p, [q], []).", ":2: p should be a list"),
        ("action(a, [p], [X], []).", ":1: X cannot be a fact"),
        ("action(a, [p,\n 42], [q], []).", ":2: 42 is not allowed as a condition"),
        ("action(a, [p], [q], []) :- p.", ":1: action(a, [p], [q], []) cannot have a body"),
        ("q :- p.\naction(a, [p],\n [q], []).", ":3: the effect q changes a background predicate"),
        (LAMPS + "big(X) :-\n size(X, Size),\n Sise > 3.", ":6: Sise in Sise>3 is unbound"),
        (LAMPS + "dark() :- true.", ":4: dark() has empty brackets"),
    ],
)
def test_domains(text, expected):
    assert message(lambda: Domain.from_text(text)).startswith("domain.pl" + expected)


@pytest.mark.parametrize(
    ("init", "goal", "expected"),
    [
        ("on(a, b), onFloor(b), clear(a),\n clear(B)", "stack", ":3: clear(B) is not ground"),
        ("on(a, b), onFloor(b), clear(a),\n above(a, b)", "stack", ":3: above(a, b) cannot be in init"),
        ("on(a, b), onFloor(b), clear(a)", "stack,\n onn(a, b)", ":4: unknown predicate onn/2 in onn(a, b) (did you"),
        ("on(a, b), onFloor(b), clear(a)", "stack,\n on(a, c)", ":4: inconsistent problem: the goal on(a, c) names c"),
        ("onFloor(b), clear(a),\n on(a, c)", "stack", ":3: inconsistent problem: on(a, c) names c"),
        ("onFloor(b), clear(a), clear(b),\n on(a, b)", "stack", ":3: inconsistent problem: on(a, b) clashes"),
        ("onFloor(b), clear(b), clear(a)", "stack", ":1: inconsistent problem: block(a) is neither"),
        ("on(a, b), on(b, a)", "stack", ":2: inconsistent problem: on(a, b) is part of a cycle"),
        ("on(a, b), onFloor(b)", "stack", ":1: inconsistent problem: nothing is on a"),
    ],
)
def test_blocks_problems(init, goal, expected):
    text = f"init([{BLOCKS_AB}{init}]).\ngoal([{goal}]).\n"
    assert message(lambda: Domain.load("blocks").problem_from_text(text)).startswith("problem.pl" + expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("init([]).", ": the problem has no goal"),
        ("init([]).\ngoal([]).\ngoal([]).", ":3: the problem has a second goal"),
        ("init([]).\ngoal(lit(a)).", ":2: a problem holds only init([...]) and goal([...]), not goal(lit(a))"),
    ],
)
def test_outline_of_a_problem(text, expected):
    assert message(lambda: Domain.from_text(LAMPS).problem_from_text(text)).startswith("problem.pl" + expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("achieve(lit(X), light(X)) :-\n lamp(X),\n \\+ lmap(X).", ":3: unknown predicate lmap/1 in lmap(X) (did you"),
        ("achieve(lit(X),\n ligt(X)).", ":2: unknown action ligt(X) (did you mean light/1?)"),
        (LIGHT + "achieve(lt(X), light(X)).", ":2: unknown predicate lt/1"),
        (LIGHT + "before(lit(_),\n lit(_, _)).", ":3: unknown predicate lit/2"),
        (LIGHT + "achieve(lit(X), A) :- acheive(lit(X), A).", ":2: unknown predicate acheive/2"),
        ("acheive(lit(X), light(X)).", ":1: the policy defines acheive(lit(X), light(X)) but has no achieve"),
        (LIGHT + "lit(a).", ":2: a policy cannot define lit(a)"),
        (LIGHT + "achieve(G, _) :- G.", ":2: G is not allowed as a condition"),
        (LIGHT + "before(_, _) :- toward(_, a, b, _).", ":2: toward(_, a, b, _) is not allowed"),
        ("\nachieve(lit(X), light(X)) :- X > 1.", ":2: the condition a>1 raised an error: Type error"),
        ("achieve(_, A) :- achieve(_, A).", ": a condition raised an error: Arguments are not sufficiently"),
    ],
)
def test_policies(text, expected):
    assert message(lambda: played(Domain.from_text(LAMPS), text, lamps(["lit(a)"]))).startswith("policy" + expected)


def test_a_condition_that_no_training_problem_supplies():
    domain = Domain.from_text("action(light(X),\n [lamp(X),\n  pluged(X)], [lit(X)], []).")
    said = message(lambda: learn(domain, [lamps(["lit(a)"], "plugged(a)")]))
    assert said == "domain.pl:3: unknown predicate pluged/1 in pluged(X) (did you mean plugged/1?)"


def test_a_misspelt_generator():
    domain = Domain.from_text(LAMPS + "generate_problems(all, _, [lamp(a)], [lit(a)]).")
    assert "is generate_problems/4 meant to be generate_problem/4?" in message(lambda: domain.generate(None, 1))


@pytest.mark.parametrize(
    ("clauses", "line"),
    [
        ("loop(X) :- loop(X), clear(X).", 2),
        ("loop(X) :- clear(X), again(X).\nagain(X) :- loop(X).", 2),
        ("loop(_) :- count(0).\ncount(N) :- M is N + 1, count(M).", 2),
    ],
)
def test_runaway_recursion_blames_the_policys_clause(clauses, line):
    policy = Policy.from_text("blocks", "achieve(_, moveFloor(X)) :- loop(X).\n" + clauses)
    said = message(lambda: policy.solve(policy.domain.problem_from_text(A_ON_B)))
    assert said.startswith(f"policy:{line}: runaway recursion")
    assert "in loop(" in said


def test_runaway_recursion_on_a_large_problem_is_stopped_by_its_depth_before_the_limit_on_time():
    rules = "achieve(_, moveFloor(X)) :- loop(X).\nloop(X) :- once(clear(X)), again(X).\nagain(X) :- loop(X)."
    policy = Policy.from_text("blocks", rules)
    said = message(lambda: policy.solve(policy.domain.generate("unstack", 2000, 0)))
    assert said.startswith("policy:2: runaway recursion or search: the limit on inferences or memory was reached")


def test_runaway_recursion_blames_the_domains_clause():
    domain = Domain.from_text(LAMPS + "near(X, Y) :- near(X, Z), wire(Z, Y).\nnear(X, Y) :- wire(X, Y).")
    said = message(lambda: played(domain, "achieve(lit(X), light(X)) :- near(X, _).", lamps(["lit(a)"])))
    assert said.startswith("domain.pl:4: runaway recursion")
    assert said.endswith("near(X, Y) :- near(X, Z), wire(Z, Y)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("init([]).\n\ngoal([\u200bstack]).\n", "3: .*invisible character U.200B"),
        ("init([]).\n/* about\nthe goal\ngoal([]).\n", "2: .*never closed"),
        ("% it's a problem\ninit([])\ngoal([])\n\n", "2: .*ends inside a clause that starts here"),
        ("init([]).\ngoal([clear (a)]).\n", "2: .*no space may come"),
    ],
)
def test_a_syntax_error_is_traced_to_its_slip(text, message):
    with pytest.raises(InputError, match=f"^p.pl:{message}"):
        Domain.load("blocks").problem_from_text(text, "p.pl")


def test_any_file_may_declare_its_encoding():
    assert Domain.load("blocks").problem_from_text(":- encoding(utf8).\ninit([]). goal([stack]).").goal == ("stack",)
