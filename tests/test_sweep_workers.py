"""A sweep gives the same results wherever it runs, and whatever stops it on the way."""

import contextlib
import csv
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import psutil
import pytest

import pylearner
from pylearner.sweeping import sweep, workers

GOALS, SEEDS = ["clearA", "stack"], 2
COMMAND = [sys.executable, "-m", "pylearner", "sweep", "blocks", "--goal", *GOALS, "--seeds", str(SEEDS)]


def results_in(folder):
    """The table and every file, but for the times."""
    files = [path for path in Path(folder).glob("goal=*/*/*") if path.name != "summary.json"] + [folder / "plot.svg"]
    with (folder / "results.csv").open(newline="") as table:
        rows = [row | {"seconds": None} for row in csv.DictReader(table)]
    return rows, {path.relative_to(folder): path.read_bytes() for path in files}


def finished_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("goal=*/*/summary.json")}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    results = sweep("blocks", goals=GOALS, seeds=SEEDS, out=tmp_path_factory.mktemp("one-worker"), jobs=1)
    assert len(results.rows) == len(GOALS) * SEEDS
    return results_in(results.folder)


@contextlib.contextmanager
def under_way(folder, jobs):
    """The command, in a process group of its own, just after its first run has finished."""
    words = [*COMMAND, "--jobs", str(jobs), "--out", folder]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, start_new_session=True, **pipes) as process:
        try:
            assert any(line.startswith("[1/") for line in process.stderr)
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("jobs", [1, 2])
def test_workers_give_the_same_results_even_if_one_is_killed(expected, tmp_path, jobs):
    with under_way(tmp_path, jobs) as process:
        children = psutil.Process(process.pid).children()
        next(child for child in children if "LokyProcess" in str(child.cmdline())).kill()
        assert process.wait(120) == 0, process.stderr.read()
    assert results_in(tmp_path) == expected


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGKILL, 2)])
def test_a_stopped_sweep_keeps_its_finished_runs_and_resumes(expected, tmp_path, stop, jobs):
    with under_way(tmp_path, jobs) as process:
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)  # Ctrl-C reaches the workers too.
        process.communicate(timeout=120)  # The pipe closes only when every worker has gone.
        assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    kept = finished_in(tmp_path)
    assert 0 < len(kept) < len(GOALS) * SEEDS

    sweep("blocks", goals=GOALS, seeds=SEEDS, out=tmp_path, jobs=1)
    assert kept.items() < finished_in(tmp_path).items()
    assert results_in(tmp_path) == expected


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler and two worker processes on loopback. The workers' folder holds none of the sweep's files."""
    folder = tmp_path_factory.mktemp("workers")
    private = {"host": "127.0.0.1", "dashboard": False}
    scheduler = {"cls": distributed.Scheduler, "options": {**private, "port": 0, "dashboard_address": "127.0.0.1:0"}}
    worker = {"cls": distributed.Nanny, "options": {**private, "nthreads": 2, "local_directory": str(folder)}}
    with (
        distributed.SpecCluster({"a": worker, "b": worker}, scheduler) as running,
        distributed.Client(running, set_as_default=False) as client,
    ):
        client.wait_for_workers(2)
        client.run(os.chdir, str(folder))
        yield client


def test_dask_gives_the_same_results_even_if_a_worker_is_killed(expected, cluster, tmp_path):
    victim, _ = cluster.run(os.getpid).values()

    def kill_after_first_run(line):
        if line.startswith("[1/"):
            os.kill(victim, signal.SIGKILL)

    address = cluster.scheduler.address
    sweep("blocks", goals=GOALS, seeds=SEEDS, out=tmp_path, scheduler=address, progress=kill_after_first_run)
    assert results_in(tmp_path) == expected


def test_dask_workers_need_none_of_the_files(cluster, tmp_path):
    domain, problem = tmp_path / "lamp.pl", tmp_path / "dark.pl"
    domain.write_text("action(press(X), [off(X)], [lit(X)], [off(X)]).")
    problem.write_text("init([off(a), off(b)]). goal([lit(a)]).")

    def remove_files(_):
        domain.unlink(missing_ok=True)
        problem.unlink(missing_ok=True)

    address = cluster.scheduler.address
    results = sweep(domain, [problem], seeds=2, out=tmp_path / "out", scheduler=address, progress=remove_files)
    assert [row["failures"] for row in results.rows] == [0, 0]


def test_workers_with_other_code_are_refused(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "code_version", lambda: "another")
    with pytest.raises(pylearner.SetupError, match="another version"):
        sweep("blocks", goals="stack", seeds=1, out=tmp_path, scheduler=cluster.scheduler.address)


def test_an_address_with_no_scheduler_is_bad_input(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(pylearner.InputError, match="cannot reach a Dask scheduler"):
            sweep("blocks", goals="stack", out=tmp_path, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
