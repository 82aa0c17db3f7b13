"""Simulators: worlds that give no model, so that one is learned from their steps.

`simulator.py` is the counted interface, `episodes.py` and `exploration.py` choose the steps, `model/` learns from them,
and `loop.py` has a policy learned on the model. Only `environments.py` and `adapters.py` need Gymnasium.
"""

from pylearner.worlds.loop import is_simulator, learn_from_simulator
from pylearner.worlds.simulator import Environment, SimulatorError

__all__ = ["Environment", "SimulatorError", "is_simulator", "learn_from_simulator"]
