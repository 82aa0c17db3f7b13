"""PDDL into the Prolog domain form, and plans back out."""

from pylearner.pddl.costs import plan_cost
from pylearner.pddl.domain import read_domain
from pylearner.pddl.model import PddlDomain, PddlProblem
from pylearner.pddl.plans import format_action, read_plan
from pylearner.pddl.problem import read_problem

__all__ = ["PddlDomain", "PddlProblem", "format_action", "plan_cost", "read_domain", "read_plan", "read_problem"]
