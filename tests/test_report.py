import re
import shutil
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

from pylearner import Domain, InputError, Policy, Problem, Run, learn, report
from pylearner.reporting import policy_html, run_html
from pylearner.runs import EpisodeRecord, Event, Repair, SizeResult

ORCHARD = Path(__file__).parents[1] / "examples" / "pddl" / "orchard"
SCRIPT = "'<script>'"
MARKUP = "</script><img src=x onerror=alert(1)>$^$"
ON = """% Clear both blocks, then move.
achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
achieve(on(A, _), Action) :- achieve(clear(A), Action).
achieve(on(_, B), Action) :- achieve(clear(B), Action).

achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).
"""
CARRY = """achieve(lying(B, Place), 'set-down'(_, B, Place)).
achieve(lying(B, Place), Action) :- carrying(P, B), achieve(standing(P, Place), Action).
achieve(lying(B, _), Action) :- 'empty-handed'(P), achieve(carrying(P, B), Action).
achieve(carrying(P, B), lift(P, B, _)).
achieve(carrying(P, B), Action) :- lying(B, Place), achieve(standing(P, Place), Action).
achieve(standing(P, To), walk(P, From, Next)) :- standing(P, From), toward(path, From, To, Next).
"""
COVERED = "achieve(clear(_), moveFloor(X)) :- clear(X)."


def made_up_run(policy, example, **changes):
    log = tuple(
        EpisodeRecord(number, purpose, "on/2", "p1", number % 7, "solved" if number % 4 else "stuck")
        for number, purpose in enumerate(["demonstration", *["race", "race", "check"] * 10], 1)
    )
    return replace(Run(policy, 0, None, 1.25, 12, "settled", (), log, (), (), example), **changes)


@pytest.fixture(scope="module")
def run():
    policy = Policy.from_text("blocks", ON)
    facts = f"block(a) block(b) block({SCRIPT}) on({SCRIPT},a) onFloor(a) onFloor(b) clear(b) clear({SCRIPT})"
    history = (
        Event(1, "cover", COVERED),
        Event(1, "pregoal", f"clear(A): [on({SCRIPT}, A)]"),
        Event(2, "mutate", "achieve(clear(_), moveFloor(X)) :- highest(X).", COVERED, "lost a race"),
        Event(2, "mutate", "achieve(clear(G), moveFloor(B)) :-\n    above(B, G), clear(B).", COVERED),
        Event(9, "select", "achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).", fate="won a race"),
    )
    return made_up_run(
        policy,
        policy.domain.problem(Problem(facts.split(), ["on(a, b)"])),
        goal="onAB",
        history=history,
        evaluation=(SizeResult(5, 20, 20, 2.5), SizeResult(30, 20, 19, 6.25), SizeResult(300, 5, 5, 21.0)),
    )


@pytest.fixture(scope="module")
def pddl_run():
    policy = Policy.from_text(ORCHARD / "domain.pddl", CARRY)
    return made_up_run(policy, policy.domain.problem(ORCHARD / "training" / "p03.pddl"))


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        pytest.skip("no chromium on PATH to open the report in")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, write):
    """Open HTML from a file, offline. The page must fetch nothing, and raise no error or dialog."""
    context = browser.new_context(offline=True)
    page, surprises = context.new_page(), []
    page.on("request", lambda request: request.url.endswith("/page.html") or surprises.append(request.url))
    page.on("console", lambda message: surprises.append(message.text))
    page.on("pageerror", lambda error: surprises.append(error))
    page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))

    def open_page(html):
        page.goto(write("page.html", html).as_uri())
        return page

    yield open_page
    context.close()
    assert not surprises


def section(html, name):
    """The words of one section of a report."""
    inner = re.search(rf'<section id="{name}">(.*?)</section>', html, re.DOTALL)[1]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", inner.replace("</td>", " "))).split())


def towers(page):
    columns = [column.locator(".cell").all_inner_texts() for column in page.locator(".column:visible").all()]
    return sorted(filter(None, columns))


def test_stepping_through_blocks_in_a_browser(run, visit):
    page = visit(report(run))
    frame = page.locator(".frame:visible")
    assert towers(page) == [["a", "<script>"], ["b"]]
    top, bottom = (page.locator(f'.cell[title="{name}"]:visible').bounding_box() for name in ("<script>", "a"))
    assert top["x"] == bottom["x"] and top["y"] < bottom["y"]
    assert frame.locator(".action").inner_text() == f"moveFloor({SCRIPT})"
    assert frame.locator(".clause").all_inner_texts() == [ON.splitlines()[2], ON.splitlines()[5]]
    assert f"line 6, with A = a, X = {SCRIPT}" in frame.inner_text()

    page.get_by_role("button", name="Next").click()
    assert towers(page) == [["<script>"], ["a"], ["b"]]
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert towers(page) == [["<script>"], ["b", "a"]]
    assert "The goal holds, after 2 steps." in frame.inner_text()
    page.get_by_role("button", name="Back").click()
    assert frame.locator(".action").inner_text() == "move(a, b)"
    page.get_by_role("slider").fill("0")
    assert towers(page) == [["a", "<script>"], ["b"]]
    assert page.locator("figure svg:visible").count() == 3


def test_a_domain_with_no_picture_is_shown_as_facts_with_changes_marked(pddl_run, visit):
    page = visit(report(pddl_run))
    page.get_by_role("button", name="Next").click()
    assert page.locator(".removed:visible").all_inner_texts() == ["standing(picker1, shed1)"]
    assert page.locator(".added:visible").inner_text().startswith("standing(picker1, tree")
    assert page.locator(".action:visible").inner_text().startswith("lift(picker1, basket")


def test_markup_stays_text_everywhere(visit):
    name = f"'{MARKUP}'"
    domain = Domain.from_text(f"action({name}(X), [off(X)], [{name}(X)], [off(X)]).", "<img src=x>.pl")
    rule = f"achieve({name}(X), {name}(X))."
    run = made_up_run(
        Policy.from_text(domain, f"% {MARKUP}\n{rule}"),
        domain.problem(Problem([f"off({name})"], [f"{name}({name})"], MARKUP)),
        failures=(MARKUP,),
        log=(EpisodeRecord(1, "check", MARKUP, MARKUP, 1, "solved"),),
        history=(Event(1, "cover", MARKUP, fate=MARKUP), Event(1, "pregoal", MARKUP)),
        repairs=(Repair(1, (MARKUP,), MARKUP, MARKUP, MARKUP, (rule,)),),
    )
    page = visit(report(run))
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert page.locator("#policy code").inner_text() == run.policy.text
    assert "</script>" in page.locator("#modules svg").text_content()
    page = visit(run_html(run))
    assert page.locator("script, img").count() == 0


def test_a_run_displays_itself_in_a_notebook(run, visit):
    page = visit(run_html(run))
    assert "31 episodes" in page.inner_text("body") and ON.strip() in page.inner_text("pre")
    page.get_by_text("The whole report").click()
    inner = page.frame_locator("iframe")
    inner.get_by_role("button", name="Next").click()
    assert inner.locator(".action:visible").inner_text() == "move(a, b)"


def test_a_policy_displays_exactly_its_text(run):
    assert unescape(re.sub(r"<[^>]*>", "", policy_html(run.policy))) == ON


def test_descent_follows_parents_whatever_the_variables_are_called(run):
    words = section(report(run), "descent").partition("line 6")[2]
    assert re.search(rf"covered after episode 1 {re.escape(COVERED)} mutated after episode 2 · won a race", words)
    assert "1 other clause from the same parent achieve(clear(_), moveFloor(X)) :- highest(X). lost a race" in words


def test_every_rule_of_a_learned_policy_has_a_descent():
    words = section(report(learn("blocks", goal="onAB", evaluate=False)), "descent")
    assert "covered after episode" in words and "history does not hold" not in words


def test_modules_and_results(run):
    html = report(run)
    assert "on/2 3 move clear/1 clear/1 1 moveFloor" in section(html, "modules")
    assert "5 20 20 2.5 30 20 19 6.2 300 5 5 21.0" in section(html, "results")


def test_without_an_evaluation_nothing_is_claimed_until_problems_are_given(pddl_run):
    assert "not evaluated on fresh problems" in section(report(pddl_run), "results")
    problem = ORCHARD / "training" / "p03.pddl"
    words = section(report(pddl_run, problems=[problem]), "results")
    assert f"6 1 1 {len(pddl_run.policy.solve(problem))}.0" in words and "not evaluated" not in words


def test_a_run_that_learned_nothing(run):
    empty = replace(run, policy=Policy.from_text("blocks", ""), log=(), history=(), evaluation=(), stopped="budget")
    assert "Stuck: no rule fires." in section(report(empty), "episode")


def test_a_long_run_and_a_large_problem_stay_a_small_page(run):
    log = tuple(replace(run.log[number % 31], episode=number + 1) for number in range(20_000))
    rules = [COVERED, *(f"achieve(clear(_), moveFloor(b{number}))." for number in range(3000)), ON.splitlines()[5]]
    history = tuple(Event(number, "mutate", rule, rules[number // 40]) for number, rule in enumerate(rules))
    repairs = tuple(Repair(number, ("clear(a)",), "moveFloor(a)", "dead end", COVERED, ()) for number in range(1000))
    problem = run.policy.domain.generate("towers", 300)
    assert len(report(replace(run, log=log, history=history, repairs=repairs), episode=problem)) < 600_000


def test_the_same_run_gives_the_same_page(run):
    assert report(run) == report(run)


def test_only_a_report_is_ever_replaced(run, write, tmp_path):
    notes = write("notes.html", "mine")
    with pytest.raises(InputError, match="is not a report"):
        report(run, notes)
    assert notes.read_text() == "mine"
    report(run, tmp_path / "report.html")
    page = report(replace(run, seed=7), tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == page


def test_the_command(run, command, tmp_path):
    run.save(tmp_path / "run")
    assert command("report", "run").returncode == 0
    assert "blocks: onAB" in (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    missing = command("report", "nowhere")
    assert missing.returncode == 2 and "nowhere" in missing.stderr and not (tmp_path / "nowhere").exists()
