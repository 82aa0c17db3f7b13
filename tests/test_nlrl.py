"""The 18 blocks tasks of NLRL (Jiang and Luo, ICML 2019), each row trained on its first start alone."""

import pytest
from installation import CHECKOUT

import pylearner

FOLDER = CHECKOUT / "examples" / "nlrl"
OPTIMAL = {"unstack": [3, 3, 2, 4, 5, 6], "stack": [3, 3, 2, 4, 5, 6], "on": [4, 4, 4, 5, 6, 7]}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("goal", OPTIMAL)
def test_all_tasks_are_solved_optimally(goal, seed):
    tasks = sorted((FOLDER / goal).glob("*.pl"))
    policy = pylearner.learn(FOLDER / "domain.pl", tasks[0], seed=seed).policy
    assert policy.plan_lengths(tasks) == OPTIMAL[goal]
    assert pylearner.verify(policy.domain, policy, tasks[:4]).optimal
