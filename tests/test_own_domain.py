"""The page "Your own domain", and its two examples."""

import re
import shutil

import manual
import pytest
from installation import CHECKOUT

import pylearner

PAGE = manual.DOCS / "own-domain.md"
EXAMPLES = CHECKOUT / "examples" / "own"
TANKS = EXAMPLES / "tanks" / "domain.pl"
LAUNDRY = EXAMPLES / "laundry" / "domain.pl"
FOLD = "[onLine(Garment)], [folded(Garment)], [onLine(Garment)]).\n"
RUNAWAY = "[onLine(Garment), dry(Garment)], [folded(Garment)], []).\ndry(Garment) :- dry(Garment), onLine(Garment).\n"
ARGUMENTS = {"laundry": ["training/p1.pl"], "tanks": ["uneven.pl"]}
MISTAKES = {
    "An unbound effect": ("laundry/domain.pl", "folded(Garment)", "folded(Garmnet)"),
    "An unknown predicate": ("laundry/domain.pl", "empty(Machine)", "emtpy(Machine)"),
    "The same in a goal": ("laundry/training/p1.pl", "folded", "foldd"),
    "Runaway recursion": ("laundry/domain.pl", FOLD, RUNAWAY),
    "A goal that cannot be reached": ("laundry/training/p1.pl", ", empty(washer)", ""),
    "A name with a capital": ("laundry/training/p1.pl", "sock", "Sock"),
    "An illegal step in a trace": ("laundry/p1.plan", "wash(washer).\n", ""),
    "An inconsistent problem": ("tanks/uneven.pl", ", level(south, 1)", ""),
}


def test_the_commands_print_what_the_page_shows(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    manual.check_commands(manual.run_commands(PAGE, tmp_path))


def test_the_python_example():
    manual.check_python(PAGE, EXAMPLES)


def test_the_page_quotes_the_examples_as_they_are():
    quoted = manual.blocks(PAGE, "prolog")
    assert quoted and all(block in LAUNDRY.read_text() + TANKS.read_text() for block in quoted)


@pytest.mark.parametrize(
    ("mistake", "message"), re.findall(r"^\| (.*) \| `(.*)` \|$", PAGE.read_text().partition("## Mistakes")[2], re.M)
)
def test_a_mistake_is_explained_as_the_page_says(mistake, message, command, tmp_path):
    path, old, new = MISTAKES[mistake]
    example, _, name = path.partition("/")
    shutil.copytree(EXAMPLES / example, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new, 1))
    trace = ["--trace", name] if name.endswith(".plan") else []
    done = command("learn", "domain.pl", *ARGUMENTS[example], *trace)
    assert (done.returncode, done.stdout) == (2, "")
    manual.assert_reads_as(done.stderr, message)
    assert not (tmp_path / "runs").exists()


def test_one_hopeless_problem_among_others_is_named(command, write):
    write("hopeless.pl", "init([dirty(shirt)]). goal([folded(shirt)]).")
    solvable = LAUNDRY.parent / "training" / "p1.pl"
    done = command("learn", LAUNDRY, solvable, "hopeless.pl", "--max-episodes", 200, "--out", "run")
    assert done.returncode == 1
    assert "hopeless.pl: the teacher cannot reach the goal folded(shirt)" in done.stderr
    assert command("solve", LAUNDRY, "run/policy.pl", solvable).returncode == 0


@pytest.mark.parametrize("goal", ["balance", "drainA"])
def test_each_named_goal_is_learned(goal):
    policy = pylearner.learn(TANKS, goal=goal, evaluate=False).policy
    assert pylearner.verify(TANKS, policy, goal=goal, size=3).correct


def test_a_hidden_predicate_stays_out_of_learned_rules():
    def learned(addition):
        domain = pylearner.Domain.from_text(TANKS.read_text() + addition)
        settings = pylearner.Settings(max_episodes=100)
        return str(pylearner.learn(domain, goal="balance", settings=settings, evaluate=False).policy)

    assert "fullest(Tank" in learned("")
    assert "fullest" not in learned("hidden_predicate(fullest/1).")


@pytest.mark.parametrize(("goal", "steps"), [("\\+ dirty(sock)", 1), ("\\+ dirty(_)", 2)])
def test_a_goal_may_be_negative(goal, steps):
    policy = pylearner.Policy.from_text(LAUNDRY, "achieve(\\+ dirty(Garment), load(Garment, _)).")
    problem = pylearner.Problem(["dirty(shirt)", "dirty(sock)", "empty(left)", "empty(right)"], [goal])
    assert len(policy.solve(problem)) == steps
