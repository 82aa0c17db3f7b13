"""Status 0 means that the policy worked, and a failure is told in a few lines that help."""

import pickle
import shlex
import subprocess
from dataclasses import replace

import pytest
from samples import COUNTER

import pylearner
from pylearner import Domain, Policy, Problem, Run, evaluation, luck
from pylearner.cli import learn as learn_command
from pylearner.cli import main
from pylearner.evaluation import evaluated
from pylearner.intervals import wilson_interval

KILN = """
action(fire(P), [raw(P), logs(N), N > 0, M is N - 1], [fired(P), logs(M)], [raw(P), logs(N)]).
action(stoke, [logs(0)], [logs(15)], [logs(0)]).
all_fired :- \\+ raw(_).
generate_problem(batch, Size, [logs(15)|Pots], [all_fired]) :- findall(raw(P), between(1, Size, P), Pots).
"""
FIRE = "achieve(all_fired, fire(P)) :- raw(P).\n"
STOKE = "achieve(all_fired, stoke) :- logs(0).\n"


def run_of(domain, policy, goal=None, problems=(), **fields):
    """The evaluated run of a learner that came up with this policy."""
    loaded = Policy.from_text(Domain.from_text(domain), policy)
    problems = [loaded.domain.problem(problem) for problem in problems] or [loaded.domain.generate(goal, 3)]
    run = Run(loaded, 0, goal, 0.0, 0, "settled", (), (), (), (), problems[-1])
    return evaluated(replace(run, **fields), problems)


@pytest.fixture
def learned(monkeypatch, capsys, tmp_path):
    """The status, output and messages of `pylearner learn`, where learning ends with the given run."""

    def finish(run, *options, meanwhile=lambda: None):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(learn_command, "learn", lambda *_, **__: meanwhile() or run)
        return main(["learn", "domain.pl", *options]), *capsys.readouterr()

    return finish


def test_a_policy_that_works_at_every_size_gives_status_0(learned):
    run = run_of(KILN, FIRE + STOKE, "batch", unseen=(7, 9), successors=1234)
    status, output, messages = learned(run)
    assert (status, output) == (0, FIRE + STOKE)
    assert "solved 7 of 9" in messages and "successors 1234" in messages and "console" not in messages
    assert (run.evaluation[2].size, run.evaluation[2].mean_return, run.evaluation[2].share) == (20, -21, 1)


def test_one_that_fails_larger_sizes_gives_status_1_and_a_command_that_opens_the_smallest(learned, tmp_path):
    status, _, messages = learned(run_of(KILN, FIRE, "batch"), "--out", "my run")
    assert status == 1 and "fails fresh problems of size 20, 50, 100, 200" in messages
    assert sum(fact.startswith("raw") for fact in Run.load(tmp_path / "my run").example.init) == 20
    [words] = (shlex.split(line) for line in messages.splitlines() if " console " in line)
    console = subprocess.run(words, input="raw(X), X > 19.\n", capture_output=True, text=True, timeout=120)
    assert "X = 20" in console.stdout + console.stderr


@pytest.mark.parametrize(
    ("domain", "policy"),
    [
        (KILN, "achieve(all_fired, fire(P)) :- raw(P), 1 / (P - 12) < 2.\n"),
        (KILN.replace("findall(", "_ is 1 / (Size - 20), findall("), FIRE),
    ],
    ids=["in the policy", "in the generator"],
)
def test_a_size_that_raises_an_error_counts_as_failed(learned, domain, policy):
    run = run_of(domain, policy, "batch")
    assert [result.passed for result in run.evaluation] == [True, True, False, False, False, False]
    status, _, messages = learned(run)
    assert status == 1 and "At size 20: " in messages and "zero" in messages


def test_the_evaluation_has_a_bound(monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_SECONDS", 0.2)
    slow = "achieve(_, count) :- between(1, 2000000, N), N = 2000000.\n"
    run = run_of(COUNTER, slow, problems=[Problem(["at(0)"], ["at(never)"], "endless")])
    assert run.failures == ("endless: not finished in the 0.2 s of processor time that the evaluation has",)


# Each stone may be leapt or stepped over. At the end there is a gap, where even the best policy may fall.
STONES = """
action(step, [at(N), N > 0, M is N - 1], [outcome(0.9, [at(M)], [at(N)])]).
action(leap, [at(N), N > 0, M is N - 1], [outcome(0.8, [at(M)], [at(N)]), outcome(0.2, [wet], [at(N)])]).
action(cross, [at(0)], [outcome(SAFE, [home], [at(0)]), outcome(1 - SAFE, [wet], [at(0)])]).
generate_problem(ford, Size, [at(Size)], [home]).
"""
RISKY, SURE = STONES.replace("SAFE", "0.7"), STONES.replace("SAFE", "1")
CROSS = "achieve(home, cross).\n"


def test_bad_luck_alone_gives_status_0_with_the_share_and_the_return(learned):
    run = run_of(RISKY, CROSS + "achieve(home, step).\n", "ford")
    assert run.training.problems == 100 and run.training.unlucky == 100 - run.training.solved > 0
    low, high = run.training.share_interval
    assert low < 0.7 < high
    low, high = run.training.return_interval
    assert low < -(3 / 0.9 + 1) < high
    status, _, messages = learned(run)
    assert status == 0 and "share [95%]" in messages and "unlucky" in messages


@pytest.mark.parametrize("domain", [RISKY, SURE], ids=["risky", "sure"])
def test_a_needless_risk_is_the_policys_fault_and_can_be_replayed(domain):
    run = run_of(domain, CROSS + "achieve(home, leap).\n", "ford")
    [failure] = run.failures
    with pytest.raises(pylearner.PolicyFailedError):
        run.policy.solve(run.example, seed=int(failure.removesuffix(")").split()[-1]))


def test_with_too_many_states_only_a_dead_end_is_put_down_to_luck(monkeypatch):
    monkeypatch.setattr(luck, "_MOST_STATES", 30)
    assert run_of(RISKY, CROSS + "achieve(home, step).\n", "ford").succeeded
    timid = run_of(RISKY, CROSS + "achieve(home, step) :- at(N), N < 60.\n", "ford")
    assert [result.size for result in timid.evaluation if not result.passed] == [100, 200]
    rash = run_of(SURE, CROSS + "achieve(home, leap) :- at(N), N > 60.\nachieve(home, step).\n", "ford")
    assert [result.size for result in rash.evaluation if not result.passed] == [100, 200]


def test_many_failures_are_counted_and_an_empty_policy_is_called_so(learned):
    problems = [Problem([f"raw({pot})" for pot in range(size)], ["all_fired"], f"p{size}") for size in range(40, 0, -1)]
    run = run_of(KILN, "", problems=problems, stopped="budget", budget="max_work", advice=("no rule takes fire",))
    status, _, messages = learned(run)
    assert status == 1 and len(messages.splitlines()) < 16
    for words in ("policy is empty", "fails 40 of the training", "p1: ", "--max-work ran out", "no rule takes fire"):
        assert words in messages


def test_a_failure_counts_once_and_one_that_the_learner_missed_is_giving_up():
    problems = [Problem(["raw(1)"], ["all_fired"], name) for name in ("p1", "p2")]
    known = run_of(KILN, "", problems=problems[:1], failures=("p1: no way",))
    assert (known.failures, known.stopped) == (("p1: no way",), "settled")
    missed = run_of(KILN, "", problems=problems, failures=("p1: no way",))
    assert (len(missed.failures), missed.stopped) == (2, "gave up")


def test_giving_up_is_no_success(learned):
    status, _, messages = learned(run_of(KILN, FIRE + STOKE, "batch", stopped="gave up"))
    assert status == 1 and "gave up" in messages


def test_a_policy_is_printed_when_its_folder_was_taken_meanwhile(learned, write, tmp_path):
    def take_the_folder():
        write("run/policy.pl", "mine")

    status, output, messages = learned(run_of(KILN, FIRE + STOKE, "batch"), "--out", "run", meanwhile=take_the_folder)
    assert (status, output) == (2, FIRE + STOKE) and "was not saved" in messages
    assert (tmp_path / "run/policy.pl").read_text() == "mine"


def test_a_simulators_error_keeps_the_best_policy_so_far(learned, tmp_path):
    def break_down():
        error = pylearner.SimulatorError("the environment broke down")
        error.run = run_of(KILN, FIRE, "batch")
        raise error

    status, output, messages = learned(None, "--out", "run", meanwhile=break_down)
    assert (status, output, (tmp_path / "run/policy.pl").read_text()) == (2, FIRE, FIRE)
    assert messages.endswith("the environment broke down\n")


def test_a_simulators_starts_are_saved_as_problem_files(tmp_path):
    starts = tuple(Problem([f"raw({number})"], ["all_fired"]) for number in range(12))
    run_of(KILN, FIRE, "batch", starts=starts).save(tmp_path)
    assert list(map(str, Run.load(tmp_path).starts)) == list(map(str, starts))


def test_a_report_of_the_users_own_is_not_replaced(learned, write):
    mine = write("run/report.html", "mine")
    assert learned(None, "--out", "run", "--report")[0] == 2 and mine.read_text() == "mine"


def test_an_interruption_can_cross_between_processes():
    run = run_of(KILN, FIRE, "batch")
    assert pickle.loads(pickle.dumps(pylearner.LearningInterrupted(run))).run == run


def test_the_interval_of_a_share_has_its_textbook_values():
    assert wilson_interval(30, 30) == pytest.approx((0.8865, 1), abs=1e-4)
    assert wilson_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
