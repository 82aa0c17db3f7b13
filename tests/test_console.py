"""The console's commands, typed into a pipe."""

import os
import signal
import subprocess

import pytest
from installation import CHECKOUT
from terminal import PYLEARNER
from test_chance import CAREFUL, ONE_PARCEL
from test_console_terminal import POLICY, PROBLEM

import pylearner

ORCHARD = CHECKOUT / "examples" / "pddl" / "orchard"
STACK = "achieve(stack, move(X, Y)) :- highest(Y), clear(X)."
CRUSHING = """
action(put(X, Y), [loose(X), top(Y)], [on(X, Y), top(X)], [loose(X), top(Y)]).
above(X, Y) :- on(X, Y).
above(X, Y) :- on(X, Z), above(Z, Y).
tidy :- \\+ loose(_).
constraint(no_crushing, [above(X, Y), heavy(X)], [\\+ fragile(Y)]).
"""


@pytest.fixture
def session(command, write):
    """Type queries into a console, and return what each printed, errors included."""
    write("policy.pl", POLICY)
    write("problem.pl", PROBLEM)

    def run(*queries, on=("blocks", "policy.pl", "problem.pl")):
        mark = "format('<end>'), format(user_error, '<end>', []), fail.\n"
        done = command("console", *on, input=mark + "".join(f"{query}\n{mark}" for query in queries))
        assert done.returncode == 0, done.stderr
        printed, errors = done.stdout.split("<end>false.\n")[1:-1], done.stderr.split("<end>")[1:-1]
        return [(out + error).strip("\n") for out, error in zip(printed, errors, strict=True)]

    return run


def test_a_pipe_gets_only_answers_on_standard_output(command, write):
    files = [write("policy.pl", POLICY), write("problem.pl", PROBLEM)]
    done = command("console", "blocks", *files, input="above(X, a). shwo. clear(a).\nclear(b).")
    assert done.stdout.split("\n\n") == ["X = c.\nX = d.", "\nfalse.", "true.", "\n"]
    assert "help." in done.stderr
    assert "did you mean show/0?" in done.stderr
    assert done.returncode == 0


def test_ctrl_c_ends_a_piped_console():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PYLEARNER, "console", "blocks"], text=True, start_new_session=True, **pipes) as console:
        print("writeln(busy), flush_output, repeat, fail.", file=console.stdin, flush=True)
        assert console.stdout.readline() == "busy\n"
        os.killpg(console.pid, signal.SIGINT)
        assert console.wait(timeout=120) == 130


def test_queries_work_inside_prologs_own_predicates(session):
    assert session("limit(1, above(X, a)), ignore(clear(X)).", "achieve(clear(a), Action).") == [
        "X = c.",
        "Action = moveFloor(d).",
    ]


def test_endless_recursion_is_an_error_like_any_other(session):
    _, error, stepped = session("add(under(X) :- under(X), clear(X)).", "under(a).", "step.")
    assert error.startswith("Error: runaway recursion")
    assert "moveFloor(d)" in stepped


def test_legal_actions_are_a_list_and_a_relation(session):
    assert session("legal.", "legal(move(d, Y)).") == ["  move(b, d)  move(d, b)\n  moveFloor(d)", "Y = b."]


def test_show_draws_towers_and_goals(session):
    assert session("show.") == ["  [d]\n  [c]\n  [a] [b]\n =========\nOpen goal: on(a, b)"]


def test_run_takes_the_plan_that_solve_gives(session):
    policy = pylearner.Policy.from_text("blocks", STACK)
    plan = policy.solve(policy.domain.generate("stack", 12, seed=4))
    *_, printed = session(f"add({STACK[:-1]}).", "run.", on=("blocks", "--goal", "STACK", "--size", 12, "--seed", 4))
    *steps, ending = printed.splitlines()
    assert [step[5:].split("  ")[0] for step in steps] == list(map(str, plan))
    assert ending == f"The goal holds after {len(plan)} steps."


def test_undo_restores_the_choice_between_bindings(session, write):
    write("stack.pl", STACK)
    detour = "do(moveFloor(_)), step(2), undo(3)."
    first, _, detoured, again = session(
        "step, why, run.", "restart, step.", detour, "why, run.", on=("blocks", "stack.pl", "--size", 14)
    )
    assert detoured.endswith("Took back 3 steps.")
    assert "it could as well take" in again
    assert first.endswith(again)


def test_each_ending_of_a_run_is_named(session, write):
    write("crushing.pl", CRUSHING)
    start = "problem([loose(anvil), heavy(anvil), top(egg), fragile(egg)], tidy)."
    _, stuck, _, broken = session(start, "run.", "add(achieve(tidy, put(_, _))).", "run.", on=["crushing.pl"])
    assert stuck.startswith("Stuck")
    assert "breaks the constraint no_crushing, with above(anvil, egg), heavy(anvil)" in broken
    _, looping = session("add(1, achieve(on(_, _), move(d, _))).", "run.")
    assert "A loop" in looping


def test_trying_a_rule_changes_nothing(session):
    before, tried, refused, after, typo = session(
        "rules, why.",
        "try(achieve(on(_, B), move(X, B)) :- clear(X), \\+ onFloor(X)).",
        "try(achieve(on(_, _), move(X, _)) :- claer(X)).",
        "rules, why.",
        "claer(X).",
    )
    assert tried.endswith("move(d, b) for on(a, b), with B = b, X = d")
    assert "did you mean clear/1?" in refused
    assert after == before
    assert "unknown command or predicate claer/1" in typo


def test_bindings_of_a_module_rule_come_from_its_callers(session):
    assert session("bindings(3).")[0].endswith("moveFloor(d) for clear(a), with A = a, X = d")


def test_edits_keep_comments_and_are_saved_as_they_ran(session, write):
    path = write("policy.pl", f"% café\n:- dynamic red/1.\n{STACK}  % tall\nachieve(unstack, moveFloor(_)).\n% end")
    session(
        "replace(1, achieve(stack, move(Top, Y)) :- highest(Y), onFloor(Top)).",
        "remove(2).",
        "add(achieve(clear(A), moveFloor(X)) :- on(X, A), \\+ red(X)).",
        "add(1, before(on(B, _), on(_, B))).",
        "save.",
    )
    assert path.read_text(encoding="utf-8") == (
        "% café\n:- dynamic red/1.\nbefore(on(B, _), on(_, B)).\n"
        "achieve(stack, move(Top, Y)) :- highest(Y), onFloor(Top).  % tall\n% end\n"
        "achieve(clear(A), moveFloor(X)) :- on(X, A), \\+ red(X).\n"
    )


def rewrite_policy(text):
    return f"open('policy.pl', write, _File), write(_File, \"{text}\"), close(_File)."


def test_reload_keeps_the_state_and_refuses_a_broken_file(session):
    _, _, refused, old, _, _, new = session(
        "step.",
        rewrite_policy("\\nachieve(on(_, _), mvoe(_, _))."),
        "reload.",
        "why.",
        rewrite_policy("achieve(on(_, B), move(c, B))."),
        "reload.",
        "step.",
    )
    assert refused.startswith("Error: policy.pl:2: unknown action mvoe")
    assert old.startswith("The policy takes moveFloor(c).")
    assert new.startswith("  2. move(c, b)")


def test_saving_never_loses_a_file(session, tmp_path):
    _, _, changed, taken, problem, saved = session(
        "remove(1).",
        rewrite_policy("% edited"),
        "save.",
        'save("problem.pl").',
        'save_problem("policy.pl").',
        'save("new folder/it\'s [new].pl").',
    )
    assert "was changed since it was loaded" in changed
    assert "exists already" in taken
    assert "exists already" in problem
    assert saved.startswith("Saved")
    assert (tmp_path / "policy.pl").read_text() == "% edited"
    assert (tmp_path / "problem.pl").read_text() == PROBLEM
    assert "clear(A), clear(B)" not in (tmp_path / "new folder" / "it's [new].pl").read_text()


def test_a_saved_state_is_a_problem_for_solve(session, command):
    session("step, aim(clear(a)).", 'save_problem("here.pl").')
    assert command("solve", "blocks", "policy.pl", "here.pl").stdout == "moveFloor(c).\n"


def test_bad_arguments_are_refused_and_change_nothing(session):
    bad = {
        "step(many).": "expected a number of steps, not many",
        "bindings(9).": "a number that `rules.` lists",
        "do(X).": "expected an action, not X",
        "move(d, b).": "take it with do(move(d, b))",
        "generate(stak, 4).": "did you mean stack?",
        "generate(stack, 0).": "size must be from 1",
        "problem([block(a)], stack).": "inconsistent problem",
        "aim(on(a, z)).": "which is not a block",
        "add(achieve(stack, move(_, _)) :- halt).": "is not allowed",
        "try(achieve(on(_, _), move(X, _)) :- X > 1).": "raised an error",
        "unify(1, 2).": "there is no pre-goal 1",
        "pregoal.": "a step that reaches a goal",
    }
    before, *errors, after = session("show, rules, why.", *bad, "show, rules, why.")
    for expected, error in zip(bad.values(), errors, strict=True):
        assert error.startswith("Error: ")
        assert expected in error
    assert after == before


def test_users_names_break_neither_commands_nor_prolog(session, write):
    write("names.pl", "action(run, [step, length(X, _), number(X)], [show, goal(X)], [step]).\nhalt :- show.")
    write("start.pl", "init([step, length('~w é', 3), number('~w é')]). goal([show]).")
    write("run.pl", "achieve(show, run) :- fact(step).")
    assert session(
        "length(X, N), number(X).",
        "system:length([a], N).",
        "fact(step).",
        "step.",
        "fact(goal(X)), goal(Y), fact(halt).",
        on=("names.pl", "run.pl", "start.pl"),
    ) == [
        "X = '~w é', N = 3.",
        "N = 1.",
        "true.",
        "  1. run                   rule 1 for show\nThe goal holds after 1 step.",
        "X = '~w é', Y = show.",
    ]


def test_pddl_problems_load_and_hyphens_need_no_quotes(session, write):
    problem = """(define (problem p) (:domain orchard) (:objects ann - picker box-1 - basket {} - shed)
        (:init (standing ann {}) (carrying ann box-1)) (:goal (lying box-1 {})))"""
    write("first.pddl", problem.replace("{}", "barn"))
    write("second [one].pddl", problem.replace("{}", "old-mill"))
    shown, loaded, done, held, refused = session(
        "show.",
        'load("second [one].pddl").',
        "do(set-down(ann, box-1, old-mill)).",
        "empty-handed(Who), X is 3-1.",
        'load("policy.pl").',
        on=(ORCHARD / "domain.pddl", write("empty.pl", ""), "first.pddl"),
    )
    assert "standing(ann, barn)" in shown
    assert "standing(ann, 'old-mill')" in loaded
    assert done.endswith("The goal holds after 1 step, at a cost of 1.")
    assert held == "Who = ann, X = 2."
    assert refused.startswith("Error: policy.pl:2: ")


def test_repair_leaves_a_policy_that_keeps_the_constraint(session, write, command):
    write("crushing.pl", CRUSHING)
    write("tidy.pl", "achieve(tidy, put(X, Y)) :- loose(X), top(Y).")
    write("eggs.pl", "init([loose(anvil), heavy(anvil), top(egg), fragile(egg), top(table)]). goal([tidy]).")
    files = ("crushing.pl", "tidy.pl", "eggs.pl")
    assert command("solve", *files).returncode == 1
    warned, repaired, _ = session("why.", "repair(1).", "save.", on=files)
    assert "It would break the constraint no_crushing" in warned
    assert repaired.startswith("Rule 1 could break no_crushing.")
    assert command("solve", *files).stdout == "put(anvil, table).\n"


def test_a_subgoal_has_a_pregoal_and_the_state_is_kept(session):
    _, before, noted, _, after = session("step(2).", "show, why.", "pregoal.", "cover, mutants(3).", "show, why.")
    assert noted.startswith("Pre-goal 1, clear(A) by moveFloor(X): ")
    assert "on(X, A)" in noted
    assert after == before


def test_without_a_problem_it_picks_a_goal_that_the_policy_acts_on(session, write):
    write("unstack.pl", "achieve(unstack, moveFloor(_)).")
    assert session("show.", on=("blocks", "unstack.pl"))[0].endswith("Open goal: unstack")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["typo.pl", "problem.pl"], "typo.pl:1: unknown predicate claer/1"),
        (["policy.pl", "missing.pl"], "missing.pl: cannot read the file"),
        (["policy.pl", "problem.pl", "--goal", "stack"], "not both"),
        (["--goal", "stak"], "did you mean stack?"),
    ],
)
def test_bad_input_is_refused_before_the_console_opens(command, write, arguments, message):
    write("policy.pl", POLICY)
    write("problem.pl", PROBLEM)
    write("typo.pl", "achieve(stack, move(X, _)) :- claer(X).")
    done = command("console", "blocks", *arguments, input="")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.fixture
def river(session, write):
    write("careful.pl", CAREFUL)
    write("parcel.pl", str(ONE_PARCEL))
    return lambda *queries: session(*queries, on=("river", "careful.pl", "parcel.pl", "--seed", 7))


def test_an_outcome_can_be_chosen_and_survives_undo(river):
    _, listed, chosen, _, _, lost, refused = river(
        "step.",
        "outcomes(wade(_, far)).",
        "do(wade(near, far), 2).",
        "do(ferry(far, near)).",
        "undo.",
        "lost(P), at(Bank).",
        "do(wade(far, near), 3).",
    )
    assert "(2) probability 0.2: adds at(far), free, lost(p)" in listed and "It costs 1." in listed
    assert "outcome 2, with probability 0.2" in chosen
    assert lost == "P = p, Bank = far."
    assert "has 2 outcomes" in refused


def test_outcomes_are_drawn_as_solve_draws_them(river):
    policy = pylearner.Policy.from_text("river", CAREFUL)
    plans = [policy.solve(ONE_PARCEL, seed=seed) for seed in range(7, 12)]
    assert len({len(plan) for plan in plans}) > 1
    runs = river("step, step, why, step, run.", *(f"restart, reseed({seed}), run." for seed in range(8, 12)))
    for plan, printed in zip(plans, runs, strict=True):
        assert printed.endswith(f"The goal holds after {len(plan)} steps, at a cost of {plan.cost}.")


def test_a_picture_has_its_legend(river):
    [shown] = river("show.")
    assert "Columns: near bank, lost in the river, far bank.\nA parcel above me" in shown
