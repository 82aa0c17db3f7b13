"""What version 0.1.0 wrote still opens whole. The folders under released/ are its own output: never edit them."""

import csv
import json
import shutil
from dataclasses import asdict, replace

import pytest
from installation import CHECKOUT

import pylearner

RELEASED = CHECKOUT / "tests" / "released"
RUNS = sorted(path.parent for path in RELEASED.rglob("summary.json"))


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def as_text(row, columns):
    return {column: "" if row[column] is None else str(row[column]) for column in columns}


@pytest.mark.parametrize("folder", RUNS, ids=lambda folder: str(folder.relative_to(RELEASED)))
def test_a_run_opens_whole_and_its_policy_works(folder, tmp_path):
    run = pylearner.Run.load(folder)
    summary, history = (json.loads((folder / name).read_bytes()) for name in ("summary.json", "history.json"))
    for result, saved in zip(run.evaluation, summary.pop("evaluation"), strict=True):
        assert saved.items() <= asdict(result).items()
    assert summary.items() <= run.summary().items()
    assert [event.text for event in run.history] == [event["text"] for event in history["events"]]
    assert [list(repair.after) for repair in run.repairs] == [repair["after"] for repair in history["repairs"]]
    assert run.policy.text == (folder / "policy.pl").read_text(encoding="utf-8")
    assert run.succeeded and run.policy.solve(run.policy.domain.generate(run.goal, 12) if run.goal else run.example)

    run.save(tmp_path)
    assert rows_of(tmp_path / "episodes.csv") == rows_of(folder / "episodes.csv")
    assert replace(pylearner.Run.load(tmp_path), policy=run.policy) == run


def test_a_run_can_be_reported_and_learned_from(command, tmp_path):
    shutil.copytree(RELEASED / "driving", tmp_path / "run")
    assert command("report", "run").returncode == 0
    assert "no_cutting_off" in (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert pylearner.learn("blocks", goal="onAB", start_from=RELEASED / "onAB" / "policy.pl", evaluate=False).succeeded


def test_a_sweep_opens_with_every_cell_that_it_had():
    results, saved = pylearner.Sweep.load(RELEASED / "sweep"), rows_of(RELEASED / "sweep" / "results.csv")
    assert [as_text(row, saved[0]) for row in results.rows] == saved
    assert list(results.estimates("episodes")) == ["unstack max_episodes=50", "unstack max_episodes=100"]
    assert results.failed == []
