"""The bridge to Prolog: round trips, threads, Ctrl-C, faults and memory."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_ON_B, COUNTER, LAMPS, LIGHT, ON_AB, lamps, played

from pylearner import Domain, Policy, Problem, engine, learn
from pylearner.cli import main
from pylearner.errors import InternalError
from pylearner.terms import atom, compound

NAMES = st.text(st.characters(codec="utf-8", exclude_characters="\ufffd"), max_size=8) | st.sampled_from(
    ["[]", "{}", "-", "mod", "dynamic", "end_of_file", "null", "true", "$VAR", "a.b", "X", "1", ",", "|", "\\+"]
)
TERMS = st.recursive(
    NAMES.map(atom) | st.integers(-(10**20), 10**20).map(str),
    lambda inner: st.builds(compound, NAMES.filter(lambda name: name != "."), st.lists(inner, min_size=1, max_size=3)),
    max_leaves=5,
)
SLOW = "achieve(_, _) :- between(1, 2000000, N), N = 2000000.\n"


@given(NAMES)
def test_a_name_comes_back_as_it_went_in(name):
    plan = Policy.from_text(Domain.from_text(LAMPS), LIGHT).solve(lamps([f"lit({atom(name)})"], f"lamp({atom(name)})"))
    assert [action.arguments for action in plan] == [(name,)]


@given(TERMS)
def test_the_text_of_a_term_reads_back_as_that_term(term):
    domain = Domain.from_text(LAMPS)
    (fact,) = domain.problem(Problem([f"lamp({term})"], [])).init
    assert domain.problem(Problem([fact, f"lamp({term})"], [])).init == (fact,)


def test_threads_with_different_domains_get_their_own_answers():
    blocks, room = Domain.load("blocks"), Domain.from_text(LAMPS)
    jobs = [
        lambda: played(blocks, ON_AB, blocks.generate("onAB", 9, 3)),
        lambda: played(room, LIGHT, lamps(["lit(a)", "lit(c)"])),
        lambda: str(learn(blocks, goal="clearA", evaluate=False).policy),
    ]
    alone = [job() for job in jobs]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: job(), jobs * 3)) == alone * 3


def test_a_fault_is_not_bad_input(write, monkeypatch, capsys):
    monkeypatch.setattr(Policy, "solve", lambda policy, *_, **__: policy.call("solving", "no_such_request"))
    assert main(["solve", "blocks", str(write("policy.pl", ON_AB)), "problem.pl"]) == 70
    assert capsys.readouterr().err.startswith("internal error: ")
    with pytest.raises(InternalError):
        Domain.load("blocks").call("world", "no_such_request")
    assert Domain.load("blocks").goals


def test_a_personal_init_file_changes_nothing(command, write, tmp_path, monkeypatch):
    write("config/swi-prolog/init.pl", ":- set_prolog_flag(double_quotes, codes), op(700, xfx, clear), print(hi).\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    result = command("solve", "blocks", write("policy.pl", ON_AB), write("problem.pl", A_ON_B))
    assert result.stdout == "moveFloor(a).\nmove(b, a).\n"


def test_names_are_printed_in_utf_8_whatever_the_locale(command, write):
    files = [write("d.pl", LAMPS), write("policy.pl", LIGHT), write("é.pl", str(lamps(["lit(été)"], "lamp(été)")))]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = command("solve", *files, "absent é.pl", env=ascii_only)
    assert result.stdout.endswith("é.pl\nlight(été).\n") and result.stderr.startswith("absent é.pl: cannot read")


@pytest.fixture(scope="module")
def prolog_install():
    listed = subprocess.run(["swipl", "--dump-runtime-variables"], capture_output=True, text=True, check=True).stdout
    return {name: value.strip('";') for name, value in (line.split("=", 1) for line in listed.splitlines())}


def test_prolog_needs_no_json_library(command, write, tmp_path, prolog_install):
    home = tmp_path / "home"
    shutil.copytree(prolog_install["PLBASE"], home, ignore=shutil.ignore_patterns("http", "json*", "doc", "xpce"))
    chosen = {"LIBSWIPL_PATH": prolog_install["PLLIBSWIPL"], "SWI_HOME_DIR": str(home)}
    result = command("solve", "blocks", write("policy.pl", ON_AB), write("p.pl", A_ON_B), env=os.environ | chosen)
    assert (result.stdout, result.stderr) == ("moveFloor(a).\nmove(b, a).\n", "")


@pytest.mark.parametrize(("wrong", "cause"), [("LIBSWIPL_PATH", "absent: "), ("SWI_HOME_DIR", "not its home folder")])
def test_a_prolog_that_cannot_start_is_not_called_missing(command, tmp_path, prolog_install, wrong, cause):
    chosen = {"LIBSWIPL_PATH": prolog_install["PLLIBSWIPL"], "SWI_HOME_DIR": prolog_install["PLBASE"]}
    result = command("learn", "blocks", env=os.environ | chosen | {wrong: str(tmp_path / "absent")})
    assert result.returncode == 2 and "was not found" not in result.stderr
    assert cause in result.stderr and f"{wrong}={tmp_path}" in result.stderr


def test_a_limit_that_one_request_left_behind_does_not_stop_the_next():
    """A signal can leave a limit in force, too rarely to wait for. The request here sets one as that would."""
    blocks = Domain.load("blocks")
    engine._started().run(lambda prolog: prolog._request("world", "system:'$inference_limit'(5000)"))
    assert len(Policy.from_text(blocks, ON_AB).solve(blocks.generate("onAB", 300))) > 0


def test_a_time_limit_stops_prolog_which_then_works_again():
    policy = Policy.from_text(Domain.from_text(COUNTER), SLOW)
    with pytest.raises(engine.OutOfTimeError), engine.time_limit(0.2):
        policy.solve(Problem(["at(0)"], ["at(never)"]))
    assert str(policy.solve(Problem(["at(0)"], ["at(1)"]))) == "count.\n"


def interrupted(tmp_path, words, ready):
    """Press Ctrl-C soon after the command has said `ready`. Left alone, each would run for far longer than the wait."""
    with subprocess.Popen(
        [sys.executable, *words], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            next(line for line in process.stderr if ready in line)
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            output, messages = process.communicate(timeout=10)
        finally:
            process.kill()
    assert "Traceback" not in messages
    return process.returncode, output


def test_ctrl_c_stops_solve_and_keeps_finished_plans(write, tmp_path):
    files = [write("d.pl", COUNTER), write("policy.pl", SLOW), write("easy.pl", "init([at(0)]). goal([at(0)]).")]
    files.append(write("endless.pl", "init([at(0)]). goal([at(never)])."))
    assert interrupted(tmp_path, ["-m", "pylearner", "solve", *files, "--out", "plans"], "easy.pl") == (130, "")
    assert [path.name for path in (tmp_path / "plans").iterdir()] == ["easy.plan"]


def test_ctrl_c_stops_learn_and_keeps_its_best_policy(write, tmp_path):
    slow = "think :- between(1, 200000, N), N = 200000.\n"
    text = Domain.load("blocks").text.replace("[clear(X), on(X, Y)]", "[clear(X), on(X, Y), think]") + slow
    words = ["-m", "pylearner", "learn", write("slow.pl", text), "--goal", "towers", "--out", "run"]
    status, output = interrupted(tmp_path, words, "")
    assert status == 130
    assert json.loads((tmp_path / "run/summary.json").read_text())["stopped"] == "interrupted"
    assert str(Policy.load(tmp_path / "slow.pl", tmp_path / "run/policy.pl")) == output


def test_the_engine_works_after_ctrl_c(tmp_path):
    script = f"""
import sys
from pylearner import *
policy = Policy.from_text(Domain.from_text({COUNTER!r}), {SLOW!r})
try:
    print("ready", file=sys.stderr, flush=True)
    policy.solve(Problem(["at(0)"], ["at(never)"]))
except KeyboardInterrupt:
    print(policy.solve(Problem(["at(0)"], ["at(1)"])), end="")
"""
    assert interrupted(tmp_path, ["-c", script], "ready") == (0, "count.\n")


def test_memory_stays_flat_over_many_runs():
    script = """
import resource
from pylearner import *
blocks = Domain.load("blocks")
for seed in range(16):
    learn(blocks, goal="clearA", seed=seed, evaluate=False)
    if seed in (5, 15):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    early, late = map(int, result.stdout.split())
    assert late < early * 1.15
