"""The loop around a simulator: its counts, its trials, and what it says when something is wrong."""

import manual
import pytest
from simulators import TAXI_POLICY, Corridor, Counted, with_policy

import pylearner
from benchmarks.simulators import WORLDS, demonstration, returns, wins
from pylearner import InputError, SimulatorError, make_simulator

AHEAD = "achieve(won, ahead)."


def test_steps_and_episodes_are_the_calls_of_step_and_reset(tmp_path):
    env = Counted(make_simulator("Taxi-v4"))
    run = with_policy(env, TAXI_POLICY)
    assert (run.steps, run.episodes) == (env.steps, env.resets)
    assert run.succeeded and run.steps < 260 and run.successors > run.steps
    assert [record.outcome for record in run.log[-3:]] == ["solved"] * 3
    run.save(tmp_path)
    assert pylearner.Run.load(tmp_path).policy.domain.text == run.policy.domain.text


def test_one_seed_gives_one_run():
    first, second = (with_policy(make_simulator("Taxi-v4"), TAXI_POLICY, seed=3) for _ in range(2))
    assert (first.log, first.policy.domain.text) == (second.log, second.policy.domain.text)


def test_a_demonstration_is_the_first_episode(write):
    for trace in (["ahead"] * 3, write("way.plan", "% to the exit\nahead.\nahead.\nahead.\n")):
        run = with_policy(Corridor(), AHEAD, seed=7, trace=trace)
        first = run.log[0]
        assert (run.demonstrations, first.problem, first.steps, first.outcome) == (1, "seed-7", 3, "solved")


@pytest.mark.parametrize(
    ("trace", "cause"),
    [(["ahead", "fly"], "trace:2: the action fly is not on offer"), (["ahead"], "trace:1: the trace ends before")],
)
def test_a_wrong_demonstration_is_refused(trace, cause):
    with pytest.raises(InputError, match=cause):
        with_policy(Corridor(), trace=trace)


def test_a_policy_that_fails_its_trial_is_no_success():
    run = with_policy(Corridor(), "achieve(won, back). achieve(won, ahead).")
    assert (run.succeeded, run.stopped) == (False, "gave up")
    assert "the policy loops: back returns to an earlier state" in run.failures[0]


class Gated(Corridor):
    """After so many episodes, a cell is closed until it is pushed."""

    def __init__(self, after):
        super().__init__()
        self.left = after

    def reset(self, *, seed=None, options=None):
        self.left -= 1
        self.extra = [f"closed({self.cells[2]})"] if self.left < 0 else []
        return super().reset(seed=seed)

    def move(self, by):
        if self.extra and self.place + by == 2:
            self.extra = []
        else:
            super().move(by)


def test_a_surprise_in_a_trial_repairs_the_model():
    plain = with_policy(Corridor(), AHEAD)
    run = with_policy(Gated(after=sum(record.purpose == "explore" for record in plain.log)), AHEAD)
    assert "closed" not in plain.policy.domain.text and "[closed(After)])." in run.policy.domain.text
    assert run.succeeded and "revised" in {event.fate for event in run.history}


def explode(result):
    raise RuntimeError("the motor burned out")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (explode, r"step \d+, \w+.*: the environment raised RuntimeError: the motor burned out \(.*test_simulators"),
        (lambda r: (r[0] | {"facts": ["at(Here)"]}, *r[1:]), r"'at\(Here\)' is not one ground Prolog term"),
        (lambda r: (r[0] | {"facts": ["a. b"]}, *r[1:]), "'a. b' is not one ground Prolog term"),
        (lambda r: (r[0] | {"facts": [":- halt"]}, *r[1:]), "':- halt' is not one ground Prolog term"),
        (lambda r: (r[0] | {"facts": [3]}, *r[1:]), "'facts' holds 3, which is not Prolog text"),
        (lambda r: (r[0] | {"goal": "won"}, *r[1:]), "'goal' must be a list of texts"),
        (lambda r: ({"facts": [], "goal": []}, *r[1:]), "the observation has no key 'actions'"),
        (lambda r: (17, *r[1:]), "must be a dict of facts, goal and actions, not 17"),
        (lambda r: r[:4], r"must return \(observation, reward, terminated, truncated, info\)"),
        (lambda r: (r[0], None, *r[2:]), "the reward must be a finite number, not None"),
    ],
)
def test_a_fault_in_the_simulator_is_named_and_the_policy_is_kept(spoil, cause):
    last = with_policy(Corridor(), AHEAD).steps
    env = Counted(Corridor(), lambda number, result: spoil(result) if number == last - 4 else result)
    with pytest.raises(SimulatorError, match=cause) as raised:
        with_policy(env, AHEAD)
    run = raised.value.run
    assert (run.policy.text, run.steps, run.succeeded) == (AHEAD, env.steps, False)


def test_a_fault_before_anything_is_learned_keeps_no_run():
    with pytest.raises(SimulatorError) as raised:
        with_policy(Counted(Corridor(), lambda _, result: explode(result)))
    assert raised.value.run is None


def test_ctrl_c_keeps_the_run_so_far():
    def interrupt(number, result):
        if number == 10:
            raise KeyboardInterrupt
        return result

    with pytest.raises(pylearner.LearningInterrupted) as raised:
        with_policy(Counted(Corridor(), interrupt))
    assert (raised.value.run.stopped, raised.value.run.steps) == ("interrupted", 10)


class Endless(Corridor):
    def step(self, action):
        self.place = min(max(0, self.place + (1 if action == "ahead" else -1)), len(self.cells) - 1)
        return self.observed(), 0.0, False, False, {}


def test_an_episode_that_never_ends_is_cut_off():
    run = with_policy(Endless(), max_steps=1500)
    assert (run.stopped, run.budget, run.steps, run.succeeded) == ("budget", "max_steps", 1500, False)
    assert "no episode ever ended in 1,500 steps" in run.failures[0]


class Limping(Corridor):
    """Every other step does nothing, and no fact says which."""

    tired = False

    def move(self, by):
        self.tired = not self.tired
        super().move(0 if self.tired else by)


def test_facts_that_leave_something_out_are_told_from_chance():
    run = with_policy(Limping(5), AHEAD)
    assert (run.policy.text, run.succeeded) == (AHEAD, False)
    assert "the facts do not determine what" in run.failures[0]


def test_the_benchmark_judges_by_the_real_environment():
    taxi = make_simulator("Taxi-v4")
    model = with_policy(taxi, TAXI_POLICY).policy.domain
    got, best = returns(taxi, pylearner.Policy.from_text(model, TAXI_POLICY))
    assert got == pytest.approx(best) == pytest.approx(7.93)
    assert returns(taxi, pylearner.Policy.from_text(model, "achieve(_, move(north))."))[0] < -199
    assert len(demonstration(make_simulator("CliffWalking-v1"), 0)) == 13


def test_the_manuals_commands_and_code_run(tmp_path):
    page = manual.DOCS / "simulators.md"
    manual.check_commands(manual.run_commands(page, tmp_path))
    for code in manual.blocks(page, "python"):
        exec(code, {})


@pytest.mark.parametrize("name", ["onAB", "Taxi", "CliffWalking", "RainyTaxi", "FrozenLake"])
def test_a_learned_policy_meets_the_benchmarks_aim(name):
    world = WORLDS[name]
    run = pylearner.learn(world.make(), trace=demonstration(world.make(), 0) if world.demonstrated else None)
    assert run.succeeded and run.steps <= world.most_steps
    met, result = world.judge(run.policy)
    assert met, result


def test_a_small_level_teaches_a_large_one():
    small = WORLDS["DoorKey"].make
    run = pylearner.learn(small(), trace=demonstration(small(), 0))
    large = make_simulator("MiniGrid-DoorKey-16x16-v0")
    assert run.steps <= 1000 and all(wins(large, run.policy, seed) for seed in range(5))


def test_a_slippery_policy_carries_over_to_another_map():
    run = pylearner.learn(make_simulator("FrozenLake-v1"), seed=1)
    got, best = returns(make_simulator("FrozenLake8x8-v1"), run.policy)
    assert got > 0.9 * best


SAILING = """
:- dynamic odds/5.
action(sail(Way), [at(Here), odds(Here, Way, _, _, There)], [at(There)], [at(Here)]).
"""
SUREST = "achieve(at(To), sail(Way)) :- at(From), toward(odds, From, To, Way, Chance, Cost), {}."


def sails(odds, test="true"):
    policy = pylearner.Policy.from_text(pylearner.Domain.from_text(SAILING), SUREST.format(test))
    action = policy.act({"facts": ["at(a)", *(f"odds({hop})" for hop in odds)], "goal": ["at(z)"]})
    return action and action.arguments[0]


def test_toward_takes_the_surest_way_and_then_the_cheapest():
    risky = ["a, reef, 1, 0.9, z", "a, reef, 1, 0.1, wreck"]
    slow = ["a, drift, 1, 0.25, z"]
    dear = ["a, tow, 5, 1, z"]
    assert sails(risky, "abs(Chance - 0.9) < 0.001") == "reef"
    assert sails(risky + dear) == "tow"
    assert sails(risky + dear + slow, "Chance =:= 1, abs(Cost - 4) < 0.001") == "drift"
    assert sails(["a, back, 0, 1, b", "b, back, 0, 1, a", "a, on, 0, 1, z"]) == "on"
    assert sails(["a, reef, 1, 1, wreck"]) is None


@pytest.mark.parametrize("hop", ["a, tow, -1, 1, z", "a, tow, 1, -0.5, z", "a, tow, 1, often, z"])
def test_toward_refuses_bad_odds(hop):
    with pytest.raises(InputError):
        sails([hop])
