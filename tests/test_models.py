"""Models that are learned from simulators predict them, on larger levels too."""

import random
import re

import gymnasium
import pytest
from simulators import Corridor, model_of

from pylearner import DomainEnv, FactWrapper, Problem, make_simulator


def assert_predicts(model, env, *, episodes=3, steps=40, show=()):
    """Walk at random in the environment and in the model together."""
    rng = random.Random(0)
    for seed in range(episodes):
        real, _ = env.reset(seed=100 + seed)
        facts = [fact for fact in real["facts"] if not fact.startswith(tuple(name[:-2] for name in show))]
        twin = DomainEnv(model, [Problem(facts, real["goal"] or ["won"])], show=show)
        twin.reset()
        for _ in range(steps):
            action = rng.choice(real["actions"])
            real, reward, terminated, truncated, info = env.step(action)
            imagined, _, ended, _, expected = twin.step(action)
            assert set(imagined["facts"]) == set(real["facts"]), (action, model.text)
            assert (ended, expected["is_success"]) == (terminated, info.get("is_success", reward > 0)), model.text
            if terminated or truncated:
                break


@pytest.mark.parametrize("goal", ["stack", "unstack", "onAB"])
def test_blocks_are_learned_as_a_black_box(goal):
    show = ["above/2", "highest/1"]
    model = model_of(DomainEnv("blocks", goal=goal, size=4, show=show))
    for size in (3, 7):
        larger = DomainEnv("blocks", goal=goal, size=size, show=show)
        assert_predicts(model, larger, steps=15, show=show)
        start, _ = larger.reset(seed=0)
        facts = [fact for fact in start["facts"] if not fact.startswith(("above", "highest"))]
        assert DomainEnv(model, [Problem(facts, start["goal"])]).reset()[0]["actions"] == start["actions"]


def test_a_key_must_match_its_door_though_every_key_seen_did():
    model = model_of(make_simulator("MiniGrid-DoorKey-5x5-v0"))
    assert_predicts(model, make_simulator("MiniGrid-DoorKey-6x6-v0"), episodes=2, steps=100)
    scene = ["at(a)", "facing(east)", "next(a, east, b)", "door(d)", "lies(d, b)", "locked(d)", "colour(d, red)"]
    for colour, opens in (("red", True), ("blue", False)):
        facts = [*scene, "key(k)", "carrying(k)", f"colour(k, {colour})", "clockwise(east, south)"]
        assert ("toggle" in DomainEnv(model, [Problem(facts, ["won"])]).reset()[0]["actions"]) == opens


def test_a_fall_has_its_cost_and_a_hole_is_a_dead_end():
    cliff = model_of(make_simulator("CliffWalking-v1"))
    assert_predicts(cliff, make_simulator("CliffWalking-v1"))
    assert re.search(r"^cost\(move\(X\), 100\) :- .*cliff\(Next\)\.$", cliff.text, re.M)
    lake = model_of(make_simulator("FrozenLake-v1", is_slippery=False))
    assert_predicts(lake, make_simulator("FrozenLake8x8-v1", is_slippery=False), episodes=5)


def taxi_in_other_words():
    """Actions have no arguments, one predicate places both the cab and its fare, and no goal is given."""
    env = gymnasium.make("Taxi-v4")
    world = env.unwrapped
    roads = {
        f"way(p{world.decode(state)[:2]}, {direction}, p{world.decode(after)[:2]})"
        for state, actions in world.P.items()
        for direction, [(_, after, _, _)] in zip("snew", actions.values(), strict=False)
        if after != state
    }
    fixed = [*roads, *(f"depot(p{place})" for place in world.locs)]

    def facts(state):
        row, column, fare, wish = world.decode(state)
        where = "seated(ann)" if fare == 4 else f"spot(ann, p{world.locs[fare]})"
        return [f"spot(cab, p{row, column})", where, f"wish(ann, p{world.locs[wish]})", *fixed]

    return FactWrapper(env, facts, ["a0", "a1", "a2", "a3", "a4", "a5"])


def test_the_learner_does_not_depend_on_the_adapter():
    model = model_of(taxi_in_other_words())
    assert_predicts(model, taxi_in_other_words(), steps=60)
    assert "p(" not in model.text and "default_goal([won])" in model.text


class Slippery(Corridor):
    def move(self, by):
        super().move(by if self.np_random.random() < 0.7 else -by)


def test_chance_becomes_outcomes_with_their_probabilities():
    text = model_of(Slippery(5)).text
    [case] = re.findall(r"^action\(ahead,.*?\)\.$", text, re.S | re.M)
    assert sorted(map(float, re.findall(r"outcome\(([\d.]+)", case))) == pytest.approx([0.3, 0.7], abs=0.08)
    assert re.search(r"when\(\[after\((\w+), At\)\], at\(\1\)\)", case), text


class Counting(Corridor):
    def observed(self):
        return {
            "facts": [f"count({self.place})", f"top({len(self.cells) - 1})"],
            "goal": [],
            "actions": ["back", "ahead"],
        }


def test_numbers_are_counted_rather_than_named():
    assert_predicts(model_of(Counting(12)), Counting(30), steps=100)


class Announced(Corridor):
    """Reaching the exit wins only when the agent then says so."""

    def step(self, action):
        won = action == "done" and self.place == len(self.cells) - 1
        if action != "done":
            self.place = min(max(0, self.place + (1 if action == "ahead" else -1)), len(self.cells) - 1)
        return self.observed(), float(won), won, False, {}

    def observed(self):
        return super().observed() | {"actions": ["back", "ahead", "done"]}


def test_a_win_that_the_facts_do_not_show_is_an_effect():
    assert "action(done, [at(At), exit(At)], [won], [])." in model_of(Announced(4)).text


def test_facts_stay_data(tmp_path):
    extra = ["halt", f"shell('touch {tmp_path}/made')", "won", "table(t)", "action(a, b, c, d)", "cost(ahead, x)"]
    extra += [
        "+(a, b)",
        "'it''s \\n here'(\"text\", [1, 2.5])",
        "member(a, b)",
        "dynamic(a)",
        "table",
        "\\(-)",
        "goal(g)",
        "é(ü)",
    ]
    model = model_of(Corridor(extra=extra, name="). :- halt. %"))
    start, _ = Corridor(6, extra=extra).reset()
    assert DomainEnv(model, [Problem(start["facts"], ["won_"])]).reset()[0]["actions"] == ["ahead"]
    assert not (tmp_path / "made").exists()


def test_each_direction_has_its_own_slips():
    text = model_of(make_simulator("FrozenLake-v1"), max_steps=1500).text
    assert set(re.findall(r"^action\(move\((\w+)\)", text, re.M)) == {"east", "north", "south", "west"}
