"""pylearner as a user installs it: in a fresh virtual environment, outside the checkout."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent


def install(requirement, folder):
    """Install into a new environment in `folder`, and return the path of the command."""
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [folder / "bin" / "python", "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], cwd=folder, check=True)
    return folder / "bin" / "pylearner"


@pytest.fixture(scope="session")
def installed_pylearner(tmp_path_factory):
    """The path of the command, installed with no extras from a wheel that was built from the sdist."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], cwd=folder, check=True)
    [wheel] = folder.glob("*.whl")
    return install(wheel, folder / "venv")
