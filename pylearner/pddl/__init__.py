"""PDDL into the Prolog domain form, and plans back out."""

from pylearner.pddl.domain import PddlDomain, read_domain
from pylearner.pddl.plans import format_action, read_plan
from pylearner.pddl.problem import PddlProblem, read_problem

__all__ = ["PddlDomain", "PddlProblem", "format_action", "read_domain", "read_plan", "read_problem"]
