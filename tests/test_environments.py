"""The wrapper, the bundled adapters, and domains as Gymnasium environments."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from installation import CHECKOUT

import pylearner
from pylearner import DomainEnv, FactWrapper, InputError, make_simulator

ORCHARD = CHECKOUT / "examples/pddl/orchard"

pytestmark = pytest.mark.filterwarnings("ignore:.*(not having a spec|different from the unwrapped)")


@pytest.mark.parametrize(
    "make",
    [
        lambda: DomainEnv("blocks", goal="onAB", size=[3, 4]),
        lambda: DomainEnv("river", size=2),
        lambda: DomainEnv(ORCHARD / "domain.pddl", [ORCHARD / "training/p01.pddl"]),
        lambda: make_simulator("Taxi-v4"),
        lambda: make_simulator("gym:FrozenLake-v1"),
        lambda: make_simulator("CliffWalking-v1"),
        lambda: make_simulator("MiniGrid-DoorKey-5x5-v0"),
    ],
    ids=["blocks", "chance", "pddl", "taxi", "lake", "cliff", "minigrid"],
)
def test_gymnasium_accepts_the_environment(make):
    env = make()
    check_env(env, skip_render_check=True)
    observation, _ = env.reset(seed=1)
    assert observation["facts"] and env.action_space.sample() in observation["actions"]


def test_a_policy_plays_a_domain_in_the_users_own_loop():
    policy = pylearner.Policy.from_text("blocks", "achieve(unstack, moveFloor(_)).")
    env = DomainEnv("blocks", goal="unstack", size=6, show=["above/2"])
    observation, _ = env.reset(seed=2)
    raised = sum(fact.startswith("on(") for fact in observation["facts"])
    assert sum(fact.startswith("above(") for fact in observation["facts"]) >= raised > 0
    total, terminated = 0, False
    while not terminated:
        observation, reward, terminated, _, info = env.step(policy.act(observation))
        total += reward
    assert info["is_success"] and total == -raised


def test_an_illegal_action_changes_nothing_and_time_runs_out():
    env = DomainEnv("blocks", goal="stack", size=3, max_steps=2)
    start, _ = env.reset(seed=0)
    assert env.step("move(a, a)") == (start, -1, False, False, {"is_success": False})
    assert env.step("fly")[3]
    with pytest.raises(InputError, match="not one ground Prolog term"):
        env.step("move(a, b)), halt((0")


def test_a_pddl_action_may_be_given_as_a_policy_prints_it():
    env = DomainEnv(ORCHARD / "domain.pddl", [ORCHARD / "training/p01.pddl"])
    start, _ = env.reset(seed=0)
    anything = pylearner.Policy.from_text(ORCHARD / "domain.pddl", "achieve(_, _).")
    action = anything.act(start)
    assert str(action).startswith("(") and env.step(action)[0] != start


def test_only_background_predicates_can_be_shown():
    with pytest.raises(InputError, match="on/2 cannot be shown"):
        DomainEnv("blocks", goal="stack", show=["on/2"])


def test_the_wrapper_checks_its_action_names():
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False)
    with pytest.raises(InputError, match=r"2 different names do not fit the action space Discrete\(4\)"):
        FactWrapper(lake, lambda place: [f"at({place})"], ["left", "down"])
    env = FactWrapper(lake, lambda place: [f"at({place})"], {"go(1,0)": 1}, goal=["at(15)"])
    env.reset(seed=0)
    assert env.step("go(1, 0)")[0] == {"facts": ["at(4)"], "goal": ["at(15)"], "actions": ["go(1,0)"]}
    with pytest.raises(InputError, match="fly is not one of the actions"):
        env.step("fly")


@pytest.mark.parametrize(("name", "cause"), [("CartPole-v1", "no bundled adapter"), ("MiniGrid-Nope-v0", "Nope")])
def test_an_unknown_environment_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        make_simulator(name)
