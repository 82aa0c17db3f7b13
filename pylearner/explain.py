"""Asking a policy why it takes an action, and why not another."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index

from pylearner.domain import ProblemLike
from pylearner.policy import Policy
from pylearner.problem import Action


def why(policy: Policy, problem: ProblemLike, *, after: Iterable[Action | str] = (), seed: int = 0) -> str:
    """The goals, rules and facts behind the policy's next action or, where it is stuck, what stops each rule.

    The state is the problem's start, or the one that the actions in `after` reach from there. With chance their
    outcomes are drawn from `seed`, as `solve` draws them.
    """
    start = policy.domain.problem(problem).term
    return str(policy.call("explaining", "why_text", start, _prolog_text(policy, after, "after"), index(seed)))


def why_not(
    policy: Policy, problem: ProblemLike, action: Action | str, *, after: Iterable[Action | str] = (), seed: int = 0
) -> str:
    """Why the policy does not take `action`: it is illegal, a condition is false, or another rule wins.

    `action` may have variables, as in `"move(a, _)"`. In a PDDL domain it may also be `"(stack a b)"`.
    """
    start = policy.domain.problem(problem).term
    plan, wanted = _prolog_text(policy, after, "after"), _prolog_text(policy, [action], "action")
    return str(policy.call("explaining", "why_not_text", start, plan, index(seed), wanted))


def _prolog_text(policy: Policy, actions: Iterable[Action | str], source: str) -> str:
    texts = [str(action).strip() for action in actions]
    if policy.domain.pddl and all(text.startswith("(") for text in texts):
        from pylearner.pddl import read_plan

        texts = [term for _, term in read_plan("\n".join(texts), source)]
    return "".join(f"{text.removesuffix('.')}.\n" for text in texts)
