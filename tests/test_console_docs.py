"""The transcripts in the docs are typed in, and must print what the page says. `...` stands for any text."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from installation import CHECKOUT
from terminal import PYLEARNER, Terminal


def exchanges(page):
    """Each prompt, what is typed at it, and what is printed."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
        _, *parts = re.split(r"^(\$|\?-) (.*)\n", block, flags=re.M)
        yield from zip(parts[::3], parts[1::3], parts[2::3], strict=True)


def replay(page, folder, command):
    terminal = None
    for prompt, typed, expected in exchanges(page):
        if typed == "halt.":
            printed = terminal.leave()[0].partition("\n")[2]
        elif prompt == "?-":
            printed = terminal.ask(typed)
        elif (words := shlex.split(typed)[1:])[0] == "console":
            terminal = Terminal([*PYLEARNER, *words], folder, term="dumb")
            printed = terminal.greeting
        else:
            done = command(*words)
            printed = done.stdout + done.stderr
        yield typed, expected.rstrip(), printed.rstrip()


@pytest.mark.parametrize("name", ["debug-a-rule.md", "console.md"])
def test_transcript(name, tmp_path, command):
    shutil.copytree(CHECKOUT / "examples" / "debugging", tmp_path, dirs_exist_ok=True)
    results = list(replay(CHECKOUT / "docs" / name, tmp_path, command))
    assert len(results) > 5
    for typed, expected, printed in results:
        if not doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS):
            assert printed == expected, typed


def test_the_python_example(tmp_path):
    shutil.copytree(CHECKOUT / "examples" / "debugging", tmp_path, dirs_exist_ok=True)
    [code] = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs" / "console.md").read_text(encoding="utf-8"), re.S)
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, input="legal.", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for expected in ["The policy is stuck", "moveFloor(c) is legal, but no rule offers it", "move(d, e)  "]:
        assert expected in done.stdout
