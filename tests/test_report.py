"""What the report says. How it looks and behaves is in test_report_browser.py."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from blocks import learned
from hypothesis import given, settings
from hypothesis import strategies as st
from reports import COVERED, ON, ORCHARD, ORDER, PULL_IN, blocks_run, driving_run, ladder_run, made_up_run, orchard_run

from pylearner import Domain, InputError, Policy, Problem, report
from pylearner.evaluation import evaluated
from pylearner.reporting import policy_html
from pylearner.runs import EpisodeRecord, Event, Repair


@pytest.fixture(scope="module")
def run():
    return blocks_run()


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html.replace("</td>", " "))).split())


def section(html, name):
    return words(re.search(rf'<section id="{name}">(.*?)</section>', html, re.DOTALL)[1])


def header(html):
    return words(re.search(r"<header>(.*?)</header>", html, re.DOTALL)[1])


def test_a_policy_displays_exactly_its_text(run):
    assert unescape(re.sub(r"<[^>]*>", "", policy_html(run.policy))) == ON


def test_descent_follows_parents_whatever_the_variables_are_called(run):
    said = section(report(run), "descent").partition("line 6")[2]
    assert f"covered by episode 1 {COVERED} mutated by episode 2 · kept" in said
    assert "1 other clause from the same parent achieve(clear(_), moveFloor(X)) :- highest(X). lost a race" in said


def test_a_definition_is_not_taken_for_a_rule_from_elsewhere(run):
    defining = replace(run, policy=Policy.from_text("blocks", f"{ON}free(X) :- clear(X).\n"))
    assert "free(X) :- clear(X). This clause defines a condition" in section(report(defining), "descent")


def test_an_older_folder_is_not_believed_about_covered_parents(run):
    history = (Event(1, "cover", COVERED), Event(3, "module", ON.splitlines()[5], COVERED))
    recent, older = (replace(run, history=history, evaluation=(), edited=edited) for edited in (False, None))
    assert "covered by episode 1" in section(report(recent), "descent")
    assert "covered by episode 1" not in section(report(older), "descent")


def test_every_rule_of_a_learned_policy_has_a_descent():
    said = section(report(learned("onAB")), "descent")
    assert "by episode" in said and "history does not hold" not in said


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (PULL_IN, (), "was dropped."),
        (PULL_IN, (PULL_IN,), "was kept."),
        (
            PULL_IN,
            ("achieve(in(me, right), signal).", PULL_IN),
            "was kept, and the repair added achieve(in(me, right), s",
        ),
        ("", (ORDER,), f"in(me, left) The repair added {ORDER}"),
    ],
)
def test_a_repair_says_what_became_of_the_rule(before, after, said):
    repair = Repair(1, ("in(me, left)",), "switchRight", "dead end", before, after)
    assert said in section(report(replace(driving_run(), repairs=(repair,))), "violations")


def test_modules_and_results(run):
    html = report(run)
    assert "on/2 lines 2, 3, 4 takes move; calls clear/1 clear/1 line 6 takes moveFloor" in section(html, "modules")
    assert "5 20 20 2.5 30 20 19 6.2 300 5 5 21.0" in section(html, "results")
    assert "fails on fresh problems" in header(html)


def test_without_an_evaluation_nothing_is_claimed_until_problems_are_given():
    run, problem = orchard_run(), ORCHARD / "training" / "p03.pddl"
    assert "not evaluated on fresh problems" in section(report(run), "results")
    said = section(report(run, problems=[problem]), "results")
    assert f"6 1 1 {len(run.policy.solve(problem))}.0" in said and "not evaluated" not in said


def test_an_older_folder_is_measured_again_since_its_rules_may_have_been_reordered(run):
    html = report(replace(run, edited=None))
    now, then = section(html, "results").split("When learning ended")
    assert "5 10 10" in now and "30 20 19" not in now and "30 20 19" in then
    assert "edited" not in header(html)


def test_an_older_folder_that_lacks_a_kept_clause_was_edited(run):
    shorter = Policy.from_text("blocks", ON.splitlines()[1])
    assert "was edited after this run" in header(report(replace(run, policy=shorter, evaluation=(), edited=None)))


def test_why_learning_ended_and_what_defeats_the_policy(run):
    failed = replace(run, stopped="gave up", advice=("No rule takes pick.",), failures=("p3: stuck",), unseen=(7, 9))
    html = report(replace(failed, successors=12_345))
    assert "gave up" in header(html) and "other successors computed12,345" in header(html)
    assert all(part in section(html, "results") for part in ("7 of 9 problems", "No rule takes pick.", "p3: stuck"))
    assert "budget max_seconds ran out" in header(report(replace(run, stopped="budget", budget="max_seconds")))


def test_messages_name_files_without_their_folders(run):
    log = (EpisodeRecord(1, "check", "on/2", "/home/my name/p1.pl", 1, "stuck"),)
    failures = ("/home/my name/p1.pl: stuck on on/2", "/srv/tasks/p2.pl: stuck", "training/p3.pl: 1 / 2")
    said = section(report(replace(run, log=log, failures=failures)), "results")
    assert "failed: p1.pl: stuck on on/2p2.pl: stucktraining/p3.pl: 1 / 2" in said


def test_costs_numbers_and_conditional_effects():
    domain = Domain.from_text(
        "action(pour, [water(N), N > 0, M is N - 1], [water(M), when([M =:= 0], dry)], [water(N)]).\n"
        "cost(pour, Cost) :- water(Cost).\n"
    )
    problem = Problem(["water(3)"], ["dry"])
    html = report(made_up_run(Policy.from_text(domain, "achieve(dry, pour)."), problem), problems=[problem])
    assert "The goal holds, after 3 steps. In all it costs 6." in section(html, "episode")
    assert re.findall(r"pour costs (\d)", section(html, "episode")) == ["3", "2", "1"]
    assert "The last step: dry water(0) water(1)" in section(html, "episode")
    assert "mean return 0 1 1 3.0 \N{MINUS SIGN}6" in section(html, "results")


def test_with_chance_results_have_intervals():
    run = evaluated(ladder_run(), [])
    first = run.evaluation[0]
    said = section(report(run), "results")
    found = re.search(rf"return {first.size} {first.problems} 100% (\S+)% to 100% \S+ (\S+) (\S+) to (\S+)", said)
    shown = [float(number.replace("\N{MINUS SIGN}", "-")) for number in found.groups()]
    assert shown == pytest.approx([100 * first.share_interval[0], first.mean_return, *first.return_interval], abs=0.06)


@settings(max_examples=8)
@given(st.integers(0, 2**31))
def test_with_chance_the_episode_is_the_run_that_solve_draws(seed):
    run = ladder_run(seed=seed)
    said = section(report(run), "episode")
    steps = len(run.policy.solve(run.example, seed=seed))
    assert f"The goal holds, after {steps} steps. In all it costs {2.5 * steps:g}." in said
    assert (said.count("60%, drawn"), said.count("40%, drawn: nothing changes")) == (6, steps - 6)
    assert said.count("The last step changed nothing.") == steps - 6


def test_with_chance_a_policy_that_failed_is_not_shown_on_a_lucky_run():
    domain = Domain.from_text("action(leap, [here], [outcome(0.8, [there], [here]), outcome(0.2, [], [here])]).")
    run = made_up_run(Policy.from_text(domain, "achieve(there, leap)."), Problem(["here"], ["there"]))
    assert "The goal holds" in section(report(run), "episode")
    said = section(report(replace(run, failures=("stuck",))), "episode")
    assert "Stuck after 1 step" in said and "chosen to show a failure" in said and "20%, drawn" in said


@pytest.mark.parametrize("name", ["driving", "onAB", "orchard"])
def test_a_released_folder_gives_a_true_report(name):
    folder = Path(__file__).parent / "released" / name
    html = report(folder)
    assert "The goal holds" in section(html, "episode") and "edited" not in header(html)
    assert "history does not hold" not in html and str(folder) not in html
    assert "costs" not in section(html, "episode")  # the orchard's example was saved without its paths' lengths


def test_a_learned_model_is_not_passed_off_as_the_simulator():
    html = report(ladder_run(simulator="Ladder-v0"))
    assert "Learned from the simulator Ladder-v0" in header(html)
    assert "in the learned model and not in the simulator" in section(html, "episode")
    assert section(html, "domain").startswith("Learned model") and "cost(climb, 2.5)." in section(html, "domain")
    assert "was given this file" in section(report(ladder_run()), "domain")


def test_a_run_that_learned_nothing(run):
    empty = replace(run, policy=Policy.from_text("blocks", ""), log=(), history=(), evaluation=(), stopped="budget")
    assert "Stuck after 0 steps: no rule fires. Unmet at the end: on(a, b)" in section(report(empty), "episode")


def test_an_error_in_the_episode_is_shown_with_the_rest(run):
    broken = Policy.from_text("blocks", "achieve(on(A, _), moveFloor(A)) :- A > 1.", "/home/me/policy.pl")
    said = section(report(replace(run, policy=broken)), "episode")
    assert "ended in an error. policy.pl" in said


def test_a_long_run_and_a_large_problem_stay_a_small_page(run):
    log = tuple(replace(run.log[number % 31], episode=number + 1) for number in range(20_000))
    rules = [COVERED, *(f"achieve(clear(_), moveFloor(b{number}))." for number in range(1000)), ON.splitlines()[5]]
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
