"""The Python examples in the README and the manual run, and their links lead somewhere."""

import re

import pytest
from blocks import learned
from installation import CHECKOUT

import pylearner

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/learning.md", "docs/constraints.md"])
def test_python_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL):
        exec(example, {})
    assert re.search(r"move\(|switchLeft", capsys.readouterr().out)


def test_the_readmes_policy_is_one_that_is_learned():
    shown = re.search(r"```prolog\n(.*?)```", PAGES[0].read_text(), re.DOTALL)[1]
    assert any(learned("onAB", seed).policy.text.endswith(shown) for seed in range(5))
    assert pylearner.verify("blocks", pylearner.Policy.from_text("blocks", shown), goal="onAB", size=4).optimal


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_algorithm_page_names_real_files():
    names = {path.name for folder in ("prolog", "pylearner", "tests") for path in (CHECKOUT / folder).rglob("*")}
    named = re.findall(r"(\w+\.p[ly])`", (CHECKOUT / "docs/algorithm.md").read_text())
    assert named and set(named) <= names
