"""Plans as VAL and the common planners have them."""

import pytest

from pylearner.errors import InputError
from pylearner.pddl import format_action, read_plan

PLANS = {
    "competition": "(pick-up a 1)\n(wait)\n; cost = 2 (unit cost)\n",
    "one line": "(pick-up a 1) (wait)",
    "wrapped": "(pick-up\n  a 1)\n(wait)",
    "times out of order": "10.0: (wait) [1]\n9.5 : (PICK-UP A 1) [D:1.00; C:0.1]",
    "equal times": "0: (pick-up a 1)\n0: (wait)",
    "FF": "step    0: PICK-UP A 1\n        1: WAIT\n",
    "FF, whole": "ff: parsing domain file\n ... done.\n\nff: found legal plan as follows\n\nstep    0: PICK-UP A 1\n"
    "        1: WAIT\n        2: REACH-GOAL\n     \n\ntime spent:    0.00 seconds instantiating (2 easy)\n",
    "Fast Downward, whole": "[t=0.1s, 9 KB] Solution found!\n[t=0.1s, 9 KB] Actual search time: 0.1s\n"
    "pick-up a 1 (1)\nwait  (0)\n[t=0.1s, 9 KB] Plan length: 2 step(s).\n[t=0.1s, 9 KB] Plan cost: 1\n",
    "ENHSP, whole": "Problem Solved\n\nFound Plan:\n0.0: (pick-up a 1)\n1.0: (wait)\n\nPlan-Length:2\n",
    "Madagascar": "STEP 0: pick-up(a,1) wait()\n",
}


@pytest.mark.parametrize("text", PLANS.values(), ids=PLANS)
def test_every_planners_format_gives_the_same_actions(text):
    assert [action for _, action in read_plan(text, "plan")] == ["'pick-up'(a, '1')", "wait"]


def test_plans_are_read_with_their_lines():
    text = f"; a plan\r\n\r\n0.0: (PICK-UP A 1) [1.0]\r\n( wait ) ; rest\r\n{format_action('stack', ['a', 'b'])}"
    assert read_plan(text, "plan") == [(3, "'pick-up'(a, '1')"), (4, "wait"), (5, "stack(a, b)")]
    assert [line for line, _ in read_plan(PLANS["FF, whole"], "plan")] == [6, 7]


@pytest.mark.parametrize("line", ["stack(a, b).", "()", "(stack a", "(a (b))", "stack a b", "3:"])
def test_a_line_that_is_no_action_is_refused(line):
    with pytest.raises(InputError, match=r"^plan:2: expected \(ACTION"):
        read_plan(f"(wait)\n{line}", "plan")
