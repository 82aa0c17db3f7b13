"""Files as people save them, and our own written whole or not at all."""

import os
import resource
import subprocess
import sys

import pytest
from blocks import learned
from hypothesis import given
from hypothesis import strategies as st
from samples import A_ON_B, A_ON_B_PLAN, LAMPS, LIGHT, ON_AB, lamps, towers

from pylearner import Domain, InputError, Policy, Run
from pylearner.files import csv_rows, csv_text
from pylearner.terms import atom

SAVED_AS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac": lambda text: f"% note\n{text}".replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "no last newline": lambda text: text.strip().encode(),
    "tabs and comments": lambda text: f"/* café */\n{text}% fin".replace(" ", "\t").encode(),
    "latin-1 comment": lambda text: f"% café\n{text}".encode("latin-1"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_kind_of_file_reads_the_same_however_it_was_saved(write, form):
    texts = {"domain.pl": Domain.load("blocks").text, "policy.pl": ON_AB, "problem.pl": A_ON_B, "p.plan": A_ON_B_PLAN}
    domain, policy, problem, plan = (write(name, SAVED_AS[form](text)) for name, text in texts.items())
    loaded = Policy.load(domain, policy)
    assert str(loaded.solve(problem)) == A_ON_B_PLAN
    assert loaded.domain.trace(loaded.domain.problem(problem), plan) == ["moveFloor(a)", "move(b, a)"]


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_names_in_another_encoding_are_refused(write, encoding):
    with pytest.raises(InputError, match=r"problem\.pl:1: .*UTF-8"):
        Domain.from_text(LAMPS).problem(write("problem.pl", "init([lamp('é')]).\ngoal([]).".encode(encoding)))


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_odd_names_and_paths(command, write, tmp_path, locale):
    folder = """it's a "dir" [1] é %s ~w"""
    write(f"{folder}/policy.pl", ON_AB)
    write(f"{folder}/my problem.pl", str(towers([["7", "été", "'Big Box'", "積木"]], ["on(7, été)"])))
    words = ["solve", "blocks", f"{folder}/policy.pl", f"{folder}/my problem.pl", "--out", folder]
    result = command(*words, env=os.environ | {"LC_ALL": locale})
    assert result.returncode == 0, result.stderr
    plan = (tmp_path / folder / "my problem.plan").read_text(encoding="utf-8")
    assert plan == "moveFloor(積木).\nmoveFloor('Big Box').\nmoveFloor(été).\nmove(7, été).\n"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufffd"), max_size=12))
def test_a_saved_policy_reloads(tmp_path_factory, name):
    path = tmp_path_factory.mktemp("policy") / "policy.pl"
    policy = Policy.from_text(Domain.from_text(LAMPS), f"achieve(lit(X), light(X)) :- X == {atom(name)}.\n")
    policy.save(path)
    reloaded = Policy.load(policy.domain, path)
    assert reloaded == policy
    assert reloaded.solve(lamps([f"lit({atom(name)})"], f"lamp({atom(name)})"))[0].arguments == (name,)


def test_a_learned_run_reloads(tmp_path):
    run = learned("onAB")
    run.save(tmp_path)
    reloaded = Run.load(tmp_path)
    problem = run.policy.domain.generate("onAB", 12)
    assert (reloaded.log, reloaded.policy.solve(problem)) == (run.log, run.policy.solve(problem))


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1))
def test_csv_keeps_text_as_text(cells):
    rows = [{"cell": cell, "other": "x"} for cell in ["=SUM(A1)", *cells]]
    assert csv_rows(csv_text(rows)) == rows
    assert "'=SUM(A1)" in csv_text(rows)


def disk_of(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_leaves_the_old_plan_whole(command, write, tmp_path):
    write("policy.pl", ON_AB)
    write("problem.pl", A_ON_B)
    old = write("plans/problem.plan", "old")
    result = command("solve", "blocks", "policy.pl", "problem.pl", "--out", "plans", preexec_fn=disk_of(16))
    assert result.returncode == 2
    assert "plans/problem.plan: cannot write the file" in result.stderr
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_a_full_disk_leaves_no_part_of_a_run_but_the_policy_is_printed(command, tmp_path):
    result = command("learn", "blocks", "--goal", "stack", "--out", "run", preexec_fn=disk_of(400))
    assert result.returncode == 2
    assert "run: cannot write the run: File too large" in result.stderr
    assert not list((tmp_path / "run").glob("*"))
    assert "achieve(stack, " in result.stdout


def test_a_full_disk_behind_standard_output_is_reported(write, tmp_path):
    words = [sys.executable, "-m", "pylearner", "solve", "blocks", write("policy.pl", ON_AB), write("p.pl", A_ON_B)]
    with (tmp_path / "output").open("w") as output:
        result = subprocess.run(words, stdout=output, stderr=subprocess.PIPE, text=True, preexec_fn=disk_of(0))
    assert (result.returncode, result.stderr) == (2, "cannot write the output: File too large\n")


def test_saving_keeps_permissions_and_replaces_only_files(write, tmp_path):
    policy = Policy.from_text(Domain.from_text(LAMPS), LIGHT)
    private = write("policy.pl", "old")
    private.chmod(0o600)
    policy.save(private)
    assert (private.read_text(), private.stat().st_mode & 0o777) == (LIGHT, 0o600)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="a folder or a device"):
        policy.save(tmp_path / "pipe")
