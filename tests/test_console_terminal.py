"""The console at a terminal: line editing, the tracer, and surviving mistakes and Ctrl-C."""

import os

import pytest
from terminal import PYLEARNER, Terminal

CTRL_A, CTRL_C, CTRL_D, UP = "\x01", "\x03", "\x04", "\x1b[A"
POLICY = """
achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
achieve(on(A, _), Action) :- achieve(clear(A), Action).
achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).
"""
PROBLEM = """
init([block(a), block(b), block(c), block(d), onFloor(a), on(c, a), on(d, c), clear(d), onFloor(b), clear(b)]).
goal([on(a, b)]).
"""


def console_arguments(write):
    return ["console", "blocks", write("it's [my] policy.pl", POLICY), write('a "problem".pl', PROBLEM)]


@pytest.fixture
def terminal(write, tmp_path):
    with Terminal([*PYLEARNER, *console_arguments(write)], tmp_path) as opened:
        yield opened


def check_survives_mistakes(terminal):
    assert "why_not(Action)" in terminal.greeting
    assert "Open goal: on(a, b)" in terminal.greeting
    assert "moveFloor(d)" in terminal.ask("step.")
    before = terminal.ask("show, plan, why.")

    assert "did you mean show/0?" in terminal.ask("shwo.")
    assert "Syntax error" in terminal.ask("do(move(a, b).")
    assert "precondition clear(a) is false" in terminal.ask("do(move(a, b)).")
    assert "did you mean highest/1?" in terminal.ask("add(achieve(stack, move(X, Y)) :- higest(Y)).")
    assert "cannot read the file" in terminal.ask('load("missing.pl").')

    terminal.ask("upcase_atom(busy, Word), writeln(Word), repeat, fail.", until="BUSY")
    assert "Interrupted" in terminal.press(CTRL_C)
    terminal.press("undo", until="undo")
    assert "Ctrl-D leaves" in terminal.press(CTRL_C)
    terminal.ask("above(X, a).", until="X = c")
    terminal.press(CTRL_C, until=r"\?- $")

    assert terminal.ask("show, plan, why.") == before
    assert "The goal holds after 3 steps." in terminal.ask("run.")
    assert terminal.leave()[1] == 0


def test_mistakes_and_ctrl_c_leave_the_state_intact(terminal):
    check_survives_mistakes(terminal)


def test_ctrl_c_in_the_middle_of_a_run_takes_it_back(write, tmp_path):
    domain = write("counter.pl", "action(tick, [at(N), M is N + 1], [at(M)], [at(N)]).")
    # Each step takes a while, and the goal is never reached.
    policy = write("policy.pl", "achieve(at(_), tick) :- \\+ (between(1, 20000, X), X < 0).")
    problem = write("problem.pl", "init([at(0)]). goal([at(-1)]).")
    with Terminal([*PYLEARNER, "console", domain, policy, problem], tmp_path) as terminal:
        terminal.ask("step(2).")
        terminal.ask("thread_create((sleep(0.3), upcase_atom(busy, W), writeln(W)), _), run.", until="BUSY")
        assert "Interrupted" in terminal.press(CTRL_C)
        assert terminal.ask("show.").split() == ["at(2)", "Open", "goal:", "at(-1)"]
        assert "3. tick" in terminal.ask("step.")


def test_ctrl_c_while_a_file_loads_abandons_it(terminal, tmp_path, write):
    os.mkfifo(tmp_path / "slow.pl")
    terminal.child.sendline('load("slow.pl").')
    with (tmp_path / "slow.pl").open("w") as slow:
        assert "Interrupted" in terminal.press(CTRL_C)
        slow.write("init([]). goal([stack]).")
    write("next.pl", "init([]). goal([unstack]).")
    assert "Open goal: on(a, b)" in terminal.ask("show.")
    assert terminal.ask('load("next.pl").') == "Reached goal: unstack"


def test_lines_can_be_edited_and_recalled(terminal):
    assert "1. moveFloor(d)" in terminal.press(f"tep.{CTRL_A}s\n")
    assert "2. moveFloor(c)" in terminal.press(f"{UP}\n")
    assert terminal.leave(CTRL_D)[1] == 0


def test_further_answers_come_on_request(terminal):
    assert "X = d" not in terminal.ask("above(X, a).", until="X = c")
    terminal.press(";", until=r"X = \w")
    assert terminal.child.after == "X = d"


def test_the_tracer_shows_the_users_own_predicates(terminal):
    stops = [terminal.ask("trace, step.", until=r" \? $")]
    while "above(d, a)" not in stops[-1]:
        stops.append(terminal.press("c", until=r" \? $"))
    trace = "\n".join(stops)
    assert "achieve(clear(a), _" in trace
    assert "pyl_" not in trace
    terminal.press(CTRL_C, until="press a to abort")
    terminal.press("a", until=r"\?- $")
    terminal.ask("notrace, nodebug.")
    assert terminal.ask("plan.") == "No action has been taken."
