"""The report in a real browser: on a phone in the dark theme, unless a test says otherwise."""

import re
import shutil
from dataclasses import replace

import pytest
from reports import (
    NOBODY_BEHIND,
    ON,
    ORCHARD,
    ORDER,
    PULL_IN,
    PULL_OUT,
    SCRIPT,
    SIGNALLED,
    blocks_run,
    driving_run,
    ladder_run,
    made_up_run,
    orchard_run,
)

from pylearner import Domain, Policy, Problem, report
from pylearner.reporting import run_html
from pylearner.runs import EpisodeRecord, Event, Repair

MARKUP = "</script><img src=x onerror=alert(1)>$^$"
# The smallest height on screen of any text, and the least contrast, as WCAG defines it, with what lies behind it.
LEGIBILITY = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (level) => (level <= 10 ? level / 3294 : ((level / 255 + 0.055) / 1.055) ** 2.4);
  const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, w, i) => sum + w * linear(channels(colour)[i]), 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? behind(element.parentElement) : colour;
  };
  const texts = [...document.body.querySelectorAll("*")].filter((element) => element.getBoundingClientRect().height
    && [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
  const contrasts = texts.map((element) => {
    const style = getComputedStyle(element);
    const ratio = light(element instanceof SVGElement ? style.fill : style.color) / light(behind(element));
    return Math.max(ratio, 1 / ratio);
  });
  return {
    height: Math.min(...texts.map((element) => element.getBoundingClientRect().height)),
    contrast: Math.min(...contrasts),
    dark: light(behind(document.body)) < 0.1,
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}"""


@pytest.fixture(scope="module")
def tab():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        pytest.skip("no chromium on PATH to open the report in")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page, surprises = playwright.chromium.launch(executable_path=chromium).new_page(offline=True), []
        page.set_default_timeout(120_000)
        page.on("request", lambda request: request.url.endswith("/page.html") or surprises.append(request.url))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        yield page, surprises


@pytest.fixture
def visit(tab, write):
    """Open HTML from a file, offline. The page must fetch nothing, and raise no error or dialog."""
    page, surprises = tab
    surprises.clear()

    def open_page(html, width=360, theme="dark"):
        page.set_viewport_size({"width": width, "height": 700})
        page.emulate_media(color_scheme=theme)
        page.goto(write("page.html", html).as_uri())
        return page

    yield open_page
    assert not surprises


def flat(text):
    return " ".join(text.split())


def towers(page):
    columns = [column.locator(".cell").all_inner_texts() for column in page.locator(".column:visible").all()]
    return sorted(filter(None, columns))


def cell(page, name):
    return page.locator(f'.cell[title="{name}"]:visible').bounding_box()


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (360, "light"), (1040, "dark")])
def test_everything_can_be_read_and_reached(visit, width, theme):
    page = visit(report(replace(driving_run(), evaluation=blocks_run().evaluation, edited=True)), width, theme)
    page.get_by_role("button", name="Next").click()
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    seen = page.evaluate(LEGIBILITY)
    assert seen["height"] >= 12 and seen["contrast"] >= 4.5
    assert (seen["dark"], seen["overflow"]) == (theme == "dark", 0)
    assert page.get_by_role("slider").bounding_box()["width"] >= 240
    on_top = page.evaluate(
        """[...document.querySelectorAll("nav a")].map((link) => {
             link.click();
             const box = document.querySelector(link.hash + " h2").getBoundingClientRect();
             return document.elementFromPoint(box.x + 2, box.y + 2).textContent;
           })"""
    )
    assert on_top == page.locator("h2").all_inner_texts() and "Violations and repairs" in on_top


def test_stepping_through_blocks(visit):
    page = visit(report(blocks_run()))
    frame = page.locator(".frame:visible")
    assert towers(page) == [["a", "<script>"], ["b"]]
    top, bottom = cell(page, "<script>"), cell(page, "a")
    assert top["x"] == bottom["x"] and top["y"] < bottom["y"]
    assert frame.locator(".action").inner_text() == f"moveFloor({SCRIPT})"
    assert frame.locator(".clause").all_inner_texts() == [ON.splitlines()[2], ON.splitlines()[5]]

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


def test_a_student_is_told_how_to_read_a_rule_and_can_follow_a_line_number(visit):
    page = visit(report(blocks_run()))
    guide = flat(page.inner_text(".guide"))
    assert "line 2 reads: to achieve on(A, B), take move(A, B) if clear(A) and clear(B)." in guide
    assert "achieve(Subgoal, Action)" in guide and "toward" not in guide
    page.locator(".frame:visible").get_by_role("link", name="line 6").click()
    assert page.inner_text(":target") == ON.splitlines()[5] and 0 <= page.locator(":target").bounding_box()["y"] < 600
    assert page.evaluate("[...document.links].every((link) => document.querySelector(link.hash))")


def test_facts_changes_and_the_variables_that_a_body_binds(visit, tmp_path):
    orchard_run().save(tmp_path / "run")
    assert str(tmp_path) not in report(tmp_path / "run")
    html = report(tmp_path / "run", episode=ORCHARD / "training" / "p03.pddl")
    page = visit(html)
    assert "The policy on p03.pddl." in page.inner_text("#episode") and str(ORCHARD) not in html
    assert re.search(r"line 3, with B = basket\d, P = picker1\n", page.inner_text(".frame:visible"))
    assert re.search(r"line 5, with P = picker1, B = basket\d, Place = tree\d", page.inner_text(".frame:visible"))
    page.get_by_role("button", name="Next").click()
    assert page.locator(".removed:visible").all_inner_texts() == ["standing(picker1, shed1)"]
    assert page.locator(".added:visible").inner_text().startswith("standing(picker1, tree")


@pytest.mark.parametrize("old", [False, True])
def test_repairs_ancestry_and_the_road(visit, old):
    text = Domain.load("driving").text
    if old:  # with a picture that has neither lanes nor levels
        text = text[: text.index("% Picture")] + "picture_columns([All]) :- findall(Vehicle, in(Vehicle, _), All)."
    page = visit(report(driving_run(Domain.from_text(text, "driving.pl"), old=old)))

    first, second, third = map(flat, page.locator("details.repair").all_inner_texts())
    assert f"{PULL_OUT} was replaced by {NOBODY_BEHIND}" in first and "were replaced by" in second
    assert third.endswith(f"{PULL_IN} was kept, and the repair added {ORDER}")
    assert "Wherever in(me, left), it must be that signalling." in second
    for place, rule in enumerate(SIGNALLED):
        line = page.locator(".descent").nth(place).locator("li > .clause").all_inner_texts()
        assert list(map(flat, line)) == [PULL_OUT, flat(rule).replace(", signalling", ""), flat(rule)]
    assert PULL_IN not in page.locator(".descent").last.text_content()

    me, bus, car1, car2 = (cell(page, name) for name in ("me", "bus", "car1", "car2"))
    assert bus["y"] < me["y"] < min(car1["y"], car2["y"]) and car1["x"] == car2["x"] < me["x"] == bus["x"]
    assert all(part in page.inner_text(".frame:visible") for part in ("left lane", "moves up", "behind(car1, me)"))
    assert page.get_by_text("faster(car2, me)", exact=True).is_visible()


def test_the_curve_breaks_where_nothing_of_its_kind_ran(visit):
    kinds = ["check"] * 30 + ["race"] * 340 + ["check"] * 30
    log = tuple(EpisodeRecord(number, kind, "on/2", "p", 1, "solved") for number, kind in enumerate(kinds, 1))
    chart = visit(report(replace(blocks_run(), log=log))).locator("#learning svg").first
    whole = chart.bounding_box()["width"]
    lines = chart.locator('[data-name="check"] line').evaluate_all("(all) => all.map((line) => line.getBBox().width)")
    assert sum(lines) / whole == pytest.approx(60 / 400, abs=0.03)


def test_an_edited_policy_is_not_credited_with_the_old_scores(visit, tmp_path):
    blocks_run().save(tmp_path / "run")
    assert "edit" not in visit(report(tmp_path / "run")).inner_text("#results")
    (tmp_path / "run" / "policy.pl").write_text(ON.splitlines()[2])
    page = visit(report(tmp_path / "run"))
    assert "policy.pl was edited after this run" in page.inner_text("header")
    assert page.locator("#results tr:visible td.bad").count() == page.locator("#results tr:visible").count() - 1 > 0
    assert "30 20 19" in " ".join(page.locator("#recorded td").all_text_contents())


def test_a_cut_episode_gives_its_length_and_outcome(visit):
    domain = Domain.from_text("action(count, [at(N), N < 1234, M is N + 1], [at(M)], [at(N)]).")
    run = made_up_run(Policy.from_text(domain, "achieve(at(_), count)."), Problem(["at(0)"], ["at(5000)"]))
    page = visit(report(run))
    assert "Stuck after 1,234 steps: no rule fires. Only the first 200 steps" in flat(page.inner_text("#episode"))
    page.get_by_role("slider").fill("200")
    assert "goes on for 1,034 more steps. Stuck after 1,234 steps" in flat(page.inner_text(".frame:visible"))


def test_the_drawn_outcome_is_what_happens_next(visit):
    page = visit(report(ladder_run()))
    for _ in range(4):
        assert page.locator(".outcome:visible").count() == 2
        drawn = page.locator(".drawn:visible .removed").all_inner_texts()
        page.keyboard.press("ArrowRight")
        assert page.locator(".frame:visible > div:first-child .removed").all_inner_texts() == drawn


def test_markup_stays_text_everywhere(visit):
    name = f"'{MARKUP}'"
    text = (
        f"action({name}(X), [off(X)], [outcome(0.5, [{name}(X)], [off(X)])]).\n"
        f"constraint({name}, [off({name})], [off(_)]).\n"
        f"picture_columns([[{name}]]).\npicture_legend([{name}], {name}).\n"
    )
    rule = f"achieve({name}(X), {name}(X))."
    run = made_up_run(
        Policy.from_text(Domain.from_text(text, "<img src=x>.pl"), f"% {MARKUP}\n{rule}"),
        Problem([f"off({name})"], [f"{name}({name})"], MARKUP),
        **dict.fromkeys(["failures", "advice"], (MARKUP,)),
        **dict.fromkeys(["simulator", "stopped"], MARKUP),
        log=(EpisodeRecord(1, f'">{MARKUP}', MARKUP, MARKUP, 1, MARKUP),),
        history=(Event(1, "cover", MARKUP, fate=MARKUP), Event(1, "pregoal", MARKUP)),
        repairs=(Repair(1, (MARKUP,), MARKUP, MARKUP, MARKUP, (rule,)),),
    )
    page = visit(report(run))
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert page.inner_text("#policy .listing") == run.policy.text
    assert "</script>" in page.locator("#modules svg").text_content()
    assert visit(run_html(run)).locator("script, img").count() == 0


def test_a_run_displays_itself_in_a_notebook(visit):
    page = visit(run_html(blocks_run()), width=900, theme="light")
    assert "31 episodes" in page.inner_text("body") and ON.strip() in page.inner_text("pre")
    page.get_by_text("The whole report").click()
    inner = page.frame_locator("iframe")
    inner.get_by_role("button", name="Next").click()
    assert inner.locator(".action:visible").inner_text() == "move(a, b)"
    inner.locator(".frame:visible").get_by_role("link", name="line 2").click()
    assert inner.locator(":target").inner_text() == ON.splitlines()[1]
