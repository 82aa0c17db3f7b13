"""Each named goal of blocks world, over several seeds. `make bench-learning` runs fifty."""

import json
import random
import re
import statistics

import pytest
from blocks import fewest_moves, learned, problem

import pylearner

SEEDS = range(3)
MOST_EPISODES = {"stack": 30, "unstack": 30, "clearA": 30, "onAB": 50, "clearAB": 30, "highestA": 100}
CLASHING_RULE = "achieve(clear(A), move(X, Y)) :- above(X, A), clear(X), clear(Y)."
CLEARING_RULE = "achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X)."


def distinct_policies(goal, seeds=SEEDS):
    return {learned(goal, seed).policy for seed in seeds}


def median_episodes(runs):
    return statistics.median(run.episodes for run in runs)


@pytest.mark.parametrize("goal", MOST_EPISODES)
def test_optimal_from_every_small_state_under_any_binding(goal):
    for policy in distinct_policies(goal):
        verdict = pylearner.verify("blocks", policy, goal=goal, size=5)
        assert verdict.correct and verdict.optimal, policy


@pytest.mark.parametrize("goal", MOST_EPISODES)
def test_optimal_on_large_states(goal):
    problems = pylearner.Domain.load("blocks").sample(goal, [6, 20, 60, 200] * 5, random.Random(1))
    for policy in distinct_policies(goal):
        assert policy.plan_lengths(problems) == [fewest_moves(each) for each in problems], policy


@pytest.mark.parametrize("seed", SEEDS)
def test_a_block_becomes_highest_in_one_move_where_that_is_enough(seed):
    policy = learned("highestA", seed).policy
    assert len(policy.solve(problem("a bc defg hi", "highest(a)"))) == 1


@pytest.mark.parametrize(("goal", "most"), MOST_EPISODES.items())
def test_few_episodes(goal, most):
    assert median_episodes(learned(goal, seed) for seed in SEEDS) <= most


def test_unstack_is_one_rule():
    assert {policy.text.count("achieve(") for policy in distinct_policies("unstack")} == {1}


def test_stack_is_a_covered_rule_with_a_condition_from_its_pregoal():
    history = learned("stack").history
    assert any(event.stage == "pregoal" and "highest(Y)" in event.text for event in history)
    assert [event for event in history if event.fate == "kept" and "highest(Y)" in event.text]


@pytest.mark.parametrize("goal", [*MOST_EPISODES, "towers"])
def test_the_history_has_every_rule_after_its_parent(goal):
    run = learned(goal)
    made = {event.text: event.episode for event in run.history}
    assert all(made[event.parent] <= event.episode <= run.episodes for event in run.history if event.parent)
    kept = [event.text for event in run.history if event.fate == "kept"]
    assert all(text in run.policy.text for text in kept)
    assert sum(text.startswith("achieve(") for text in kept) == len(re.findall(r"(?m)^achieve\(", run.policy.text))


def test_on_ab_calls_the_clear_module():
    for policy in distinct_policies("onAB"):
        assert re.search(r"achieve\(clear\(\w\), Action\)", policy.text)


def test_a_supplied_module_is_reused_and_saves_episodes():
    module = pylearner.Policy.from_text("blocks", CLEARING_RULE)
    runs = [pylearner.learn("blocks", goal="onAB", seed=seed, start_from=module, evaluate=False) for seed in SEEDS]
    assert median_episodes(runs) < median_episodes(learned("onAB", seed) for seed in SEEDS)
    for policy in {run.policy for run in runs}:
        assert policy.text.count("achieve(clear(A), move") == 1
        assert pylearner.verify("blocks", policy, goal="onAB", size=4).optimal


@pytest.mark.parametrize("seed", range(2))
def test_clearing_one_goal_block_never_covers_the_other(seed):
    clashing = pylearner.Policy.from_text("blocks", CLASHING_RULE)
    start = problem("b ac", "clear(a)", "clear(b)")
    assert not pylearner.verify("blocks", clashing, [start]).optimal
    policy = pylearner.learn("blocks", goal="clearAB", seed=seed, start_from=clashing, evaluate=False).policy
    assert [str(action) for action in policy.solve(start)] == ["moveFloor(c)"]
    # Covering a goal block always costs a move, so an optimal policy never does it.
    assert pylearner.verify("blocks", policy, goal="clearAB", size=5).optimal


def without_above():
    text = pylearner.Domain.load("blocks").text
    return pylearner.Domain.from_text(text[: text.index("% Consistency")].replace("\nabove(", "\n% above("))


def test_on_ab_is_optimal_without_above():
    domain = without_above()
    policy = pylearner.learn(domain, goal="onAB", evaluate=False).policy
    assert pylearner.verify(domain, policy, goal="onAB", size=5).optimal


def test_towers():
    policy = learned("towers").policy
    assert len(policy.solve(problem("ac b", "on(a, b)", "on(b, c)", "onFloor(c)"))) == 3
    assert None not in policy.plan_lengths(policy.domain.sample("towers", [10, 50, 200, 500], random.Random(0)))
    verdict = pylearner.verify("blocks", policy, policy.domain.sample("towers", [6] * 25, random.Random(0)))
    assert verdict.correct and verdict.policy_moves <= 1.05 * verdict.optimal_moves


def only_on(task):
    return pylearner.Problem(task.init, [goal for goal in task.goal if goal.startswith("on(")])


def test_towers_solves_goals_that_leave_places_open():
    policy = learned("towers").policy
    assert len(policy.solve(problem("ac b", "on(a, b)", "on(b, c)"))) == 3
    assert len(policy.solve(problem("cb a", "on(a, b)"))) == 1
    rng = random.Random(0)
    whole = policy.domain.sample("towers", [4, 6, 10, 40] * 10, rng)
    halved = [pylearner.Problem(task.init, rng.sample(task.goal, len(task.goal) // 2)) for task in whole]
    assert None not in policy.plan_lengths([*map(only_on, whole), *halved])


def test_partial_goals_are_learned_from_problem_files_and_without_above():
    blocks = without_above()
    training = [only_on(task) for task in blocks.sample("towers", [3, 4, 5, 6, 7] * 5, random.Random(0))]
    policy = pylearner.learn(blocks, training).policy
    assert None not in policy.plan_lengths(map(only_on, blocks.sample("towers", [10, 40] * 10, random.Random(1))))


@pytest.mark.parametrize("goal", ["stack", "towers"])
def test_a_seed_gives_the_same_run_in_another_process_and_after_other_runs(goal, command, tmp_path):
    def learn():
        settings = pylearner.Settings(max_episodes=400)
        return pylearner.learn("blocks", goal=goal, seed=1, settings=settings, evaluate=False)

    here = learn()
    pylearner.learn("driving", evaluate=False)
    again = learn()
    assert (here.policy, here.log) == (again.policy, again.log)
    words = ("--goal", goal.upper(), "--seed", 1, "--max-episodes", 400, "--out", "run")
    assert command("learn", "blocks", *words).stdout == here.policy.text
    summary = json.loads((tmp_path / "run" / "summary.json").read_text())
    assert (summary["episodes"], summary["steps"], summary["seed"]) == (here.episodes, here.steps, 1)


def test_a_domain_with_every_name_changed_learns_the_same():
    names = {"on": "rests", "onFloor": "low", "clear": "bare", "highest": "peak", "moveFloor": "drop", "stack": "pile"}
    text = re.sub(r"\w+", lambda word: names.get(word.group(), word.group()), pylearner.Domain.load("blocks").text)
    domain = pylearner.Domain.from_text(text)
    assert pylearner.verify(domain, pylearner.learn(domain, goal="pile").policy, goal="pile", size=5).optimal
