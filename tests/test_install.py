import subprocess

import pytest
from installation import CHECKOUT, install

TWO_TOWERS = """
init([block(a), block(b), block(c), on(a, b), onFloor(b), onFloor(c), clear(a), clear(c)]).
goal([stack]).
"""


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


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="the sources are not in a git repository")
def test_a_git_url_learns_stack(tmp_path):
    assert_learns_stack(install(f"git+{CHECKOUT.as_uri()}", tmp_path / "venv"), tmp_path)
