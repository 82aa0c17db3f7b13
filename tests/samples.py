"""Small domains, problems and policies that several test files share."""

from pylearner import Policy, PolicyFailedError, Problem

ON_AB = """\
achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
achieve(on(A, _), Action)     :- achieve(clear(A), Action).
achieve(on(_, B), Action)     :- achieve(clear(B), Action).

achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).
"""

A_ON_B = "init([block(a), block(b), on(a, b), onFloor(b), clear(a)]).\ngoal([on(b, a)]).\n"
A_ON_B_PLAN = "moveFloor(a).\nmove(b, a).\n"

LAMPS = """\
action(light(X), [lamp(X), \\+ lit(X)], [lit(X)], []).
action(douse(X), [lit(X)], [], [lit(X)]).
action(pass(X, Y), [lit(X), lamp(Y), \\+ lit(Y)], [lit(Y)], [lit(X)]).
"""
LIGHT = "achieve(lit(X), light(X)).\n"

# It gives ever new states, so only a limit stops it.
COUNTER = "action(count, [at(N), M is N + 1], [at(M)], [at(N)]).\n"


def lamps(goal, *facts):
    return Problem([*(f"lamp({name})" for name in "abcd"), *facts], goal)


def towers(stacks, goal):
    """A blocks problem. Each tower is listed from the bottom up."""
    init = [f"block({block})" for stack in stacks for block in stack]
    for stack in stacks:
        init += [f"onFloor({stack[0]})", f"clear({stack[-1]})"]
        init += [f"on({upper}, {lower})" for lower, upper in zip(stack, stack[1:], strict=False)]  # noqa: RUF007
    return Problem(init, goal)


def played(domain, policy, problem):
    """The actions that a policy takes, then how it failed if it did."""
    try:
        return " ".join(map(str, Policy.from_text(domain, policy).solve(problem)))
    except PolicyFailedError as failure:
        return " ".join([*map(str, failure.plan), failure.outcome])
