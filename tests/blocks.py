"""Blocks problems for tests, and what is optimal on them, worked out without pylearner."""

from functools import cache
from itertools import pairwise

import pylearner


def towers_of(problem):
    """Each tower from the bottom up."""
    facts = [fact.replace("(", " ").replace(",", " ").replace(")", " ").split() for fact in problem.init]
    upon = {below: block for name, *rest in facts if name == "on" for block, below in [rest]}
    towers = [[rest[0]] for name, *rest in facts if name == "onFloor"]
    for tower in towers:
        while tower[-1] in upon:
            tower.append(upon[tower[-1]])
    return towers


def fewest_moves(problem):
    """For a goal of stack, unstack, clear facts, one on fact or one highest fact."""
    towers = towers_of(problem)
    goals = [fact.replace("(", " ").replace(",", " ").replace(")", " ").split() for fact in problem.goal]
    home = {block: tower for tower in towers for block in tower}

    def covering(*blocks):
        return {above for block in blocks for above in home[block][home[block].index(block) + 1 :]}

    match goals:
        case [["stack"]]:
            return len(home) - max(map(len, towers))
        case [["unstack"]]:
            return len(home) - len(towers)
        case [["on", a, b]]:
            return 0 if f"on({a}, {b})" in problem.init else len(covering(a, b)) + 1
        case [["highest", a]]:
            others = [len(tower) for tower in towers if a not in tower]
            return len(covering(a)) + (home[a].index(a) + 1 < max(others, default=0))
        case _:
            return len(covering(*(block for _, block in goals)))


def problem(towers, *goal):
    """`towers` reads bottom to top, as in "ab c"."""
    init = []
    for tower in towers.split():
        init += [f"block({block})" for block in tower]
        init += [f"onFloor({tower[0]})", f"clear({tower[-1]})"]
        init += [f"on({upper}, {lower})" for lower, upper in pairwise(tower)]
    return pylearner.Problem(init, goal)


def learned(goal, seed=0):
    return _learned(goal, seed)


@cache
def _learned(goal, seed):
    return pylearner.learn("blocks", goal=goal, seed=seed, evaluate=False)
