"""The Makefile and its scripts, on a copy of them, with stand-ins for the programs that they would install with."""

import shutil
import subprocess

import pytest
from installation import CHECKOUT

TOOLS = ("sh", "make", "cat", "cmp", "sed", "mkdir", "cp")
RECORD = 'printf "%s\\n" "${0##*/} $*" >>"$LOG"'


class Machine:
    def __init__(self, folder):
        self.bin, self.checkout, self.log = folder / "bin", folder / "a checkout's path", folder / "log"
        self.bin.mkdir()
        for tool in TOOLS:
            (self.bin / tool).symlink_to(shutil.which(tool))
        shutil.copytree(CHECKOUT / "scripts", self.checkout / "scripts")
        for name in ("Makefile", "pyproject.toml"):
            shutil.copy(CHECKOUT / name, self.checkout)
        self.provide("id", "echo 0")
        self.provide("swipl", "echo SWI-Prolog version 9.0.4")
        self.provide("apt-get", RECORD)
        self.provide(
            "python3",
            f"""{RECORD}
            case "$*" in
                *ensurepip*) [ -z "$NO_ENSUREPIP" ] ;;
                "-m venv"*) mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
                *"pip install"*) [ -z "$PIP_FAILS" ] ;;
                scripts/*) printf "%s\\n" "$GOAL" ;;
            esac""",
        )

    def provide(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def make(self, *words, **variables):
        """The result, and the commands that the stand-ins were given."""
        self.log.write_text("")
        environment = {"PATH": str(self.bin), "LOG": str(self.log), **variables}
        result = subprocess.run(
            ["make", *words], cwd=self.checkout, env=environment, input="", capture_output=True, text=True
        )
        return result, self.log.read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_packages_are_installed_once_and_again_when_the_project_changes(machine):
    assert ".[pddl]" in machine.make("experiment")[1]
    assert "pip install" not in machine.make("experiment")[1]
    assert ".[gym,dask,dev]" in machine.make("test")[1]
    with (machine.checkout / "pyproject.toml").open("a") as project:
        project.write("\n")
    assert ".[pddl]" in machine.make("experiment")[1]


def test_a_simulator_brings_its_extra(machine):
    assert ".[pddl,gym]" in machine.make("experiment", "DOMAIN=gym:Taxi-v4")[1]


def test_fedora_gets_prolog_without_its_graphical_tools(machine):
    (machine.bin / "swipl").unlink()
    (machine.bin / "apt-get").rename(machine.bin / "dnf")
    assert "dnf install -y swi-prolog-nox" in machine.make("experiment")[1]


def test_an_install_that_failed_is_done_again(machine):
    result, commands = machine.make("experiment", PIP_FAILS="yes")
    assert result.returncode != 0 and "experiment.py" not in commands
    assert ".[pddl]" in machine.make("experiment")[1]


def test_a_half_made_environment_is_made_again(machine):
    (machine.checkout / ".venv" / "bin").mkdir(parents=True)
    assert "-m venv --clear .venv" in machine.make("experiment")[1]


def test_missing_system_packages_are_installed(machine):
    (machine.bin / "swipl").unlink()
    machine.provide("apt-get", f'{RECORD}; cp "$0" "${{0%/*}}/swipl"')
    result, commands = machine.make("experiment", NO_ENSUREPIP="yes")
    assert result.returncode == 0, result.stderr
    assert "swi-prolog-nox" in commands and "python3-venv" in commands


def test_without_the_rights_the_command_to_run_is_given(machine):
    (machine.bin / "swipl").unlink()
    machine.provide("id", "echo 1000")
    result, commands = machine.make("experiment")
    assert result.returncode != 0 and commands == ""
    assert "sudo apt-get install -y --no-install-recommends swi-prolog-nox" in result.stderr


def test_an_old_prolog_is_named(machine):
    machine.provide("swipl", "echo SWI-Prolog version 8.4.2")
    result, _ = machine.make("experiment")
    assert result.returncode != 0 and "8.4.2 is too old" in result.stderr


def test_variables_stay_text(machine):
    goal = """it's "a" $(shell echo b) `echo c`; $HOME *"""
    assert machine.make("experiment", f"GOAL={goal}")[0].stdout == f"{goal}\n"
