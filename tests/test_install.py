"""pylearner as a user installs it: in a fresh virtual environment, outside the checkout."""

import subprocess
import sys
import venv

import pytest
from installation import CHECKOUT
from terminal import Terminal
from test_console_terminal import check_survives_mistakes, console_arguments

TWO_TOWERS = """
init([block(a), block(b), block(c), on(a, b), onFloor(b), onFloor(c), clear(a), clear(c)]).
goal([stack]).
"""


def install(requirement, folder):
    """Install into a new environment in `folder`, and return the path of the command."""
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [folder / "bin" / "python", "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], cwd=folder, check=True)
    return folder / "bin" / "pylearner"


@pytest.fixture(scope="module")
def installed_pylearner(tmp_path_factory):
    """The path of the command, installed with no extras from a wheel that was built from the sdist."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], cwd=folder, check=True)
    [wheel] = folder.glob("*.whl")
    return install(wheel, folder / "venv")


def assert_learns_stack(program, folder):
    def run(*arguments):
        result = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, timeout=300)
        assert result.returncode == 0, result.stderr
        return result.stdout

    (folder / "problem.pl").write_text(TWO_TOWERS)
    run("learn", "blocks", "--goal", "stack", "--out", "run", "--report")
    assert run("solve", "blocks", "run/policy.pl", "problem.pl") == "move(c, a).\n"
    assert (folder / "run" / "report.html").is_file()


def test_a_wheel_learns_stack(installed_pylearner, tmp_path):
    assert_learns_stack(installed_pylearner, tmp_path)


def test_a_wheel_has_the_console(installed_pylearner, write, tmp_path):
    with Terminal([installed_pylearner, *console_arguments(write)], tmp_path) as terminal:
        check_survives_mistakes(terminal)


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="the sources are not in a git repository")
def test_a_git_url_learns_stack(tmp_path):
    assert_learns_stack(install(f"git+{CHECKOUT.as_uri()}", tmp_path / "venv"), tmp_path)
