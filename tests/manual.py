"""Runs what a page of the manual shows. `...` in a page stands for any text."""

import doctest
import os
import re
import shlex
import subprocess
import sys

from installation import CHECKOUT
from test_console_docs import exchanges

DOCS = CHECKOUT / "docs"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def assert_reads_as(printed, shown):
    if not doctest.OutputChecker().check_output(shown.rstrip(), printed.rstrip(), doctest.ELLIPSIS):
        assert printed == shown


def run_commands(page, folder):
    """Type the page's commands into a shell. Gives each with what the page shows, and the finished process."""
    alias = f'pylearner() {{ {shlex.quote(sys.executable)} -m pylearner "$@"; }}'
    options = {"cwd": folder, "env": os.environ | {"PYTHONUNBUFFERED": "1"}, "text": True, "timeout": 300}
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return [
        (typed, shown, subprocess.run(["sh", "-c", f"{alias}\n{typed}"], **options))
        for _, typed, shown in exchanges(page)
    ]


def check_commands(results):
    assert len(results) > 5
    for typed, shown, done in results:
        assert done.returncode == 0, f"{typed}\n{done.stdout}"
        assert_reads_as(done.stdout, shown)


def check_python(page, folder):
    [code] = blocks(page, "python")
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
