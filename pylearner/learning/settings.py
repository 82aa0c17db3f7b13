"""The learner's settings, and every other number that it could be tuned by. The defaults serve every domain."""

from __future__ import annotations

from dataclasses import dataclass, fields

from pylearner.errors import InputError

STAGES = (
    "modularise",
    "cover",
    "pregoal",
    "mutate",
    "routes",
    "orders",
    "drafts",
    "shortcuts",
    "hard-starts",
    "exact-labels",
)
FAMILIES = ("regression", "facts", "goals", "joins", "measures")


@dataclass(frozen=True)
class Settings:
    max_episodes: int = 200_000
    """Stop after this many episodes."""
    max_work: int = 20_000_000
    """Stop after this many steps and successors together."""
    max_seconds: float = 110.0
    """Stop after this much processor time. The only limit that can make two runs with one seed differ."""
    settle_after: int = 3
    """A pre-goal is settled after this many good examples."""
    patience: int = 6
    """Stop after this many new starts in a row go well, and two more for each clause learned."""
    teacher_states: int = 8_000
    """How many states one search of the teacher's may generate."""
    repair: bool = True
    """Repair a rule that breaks a constraint by regression. Otherwise the step is only a bad example."""
    max_steps: int = 20_000
    """Stop after this many steps in a simulator."""
    without: tuple[str, ...] = ()
    """Stages and families of features to switch off, for measuring what each is worth."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "without", (self.without,) if isinstance(self.without, str) else tuple(self.without))
        for setting in fields(self):
            value = getattr(self, setting.name)
            if not isinstance(value, bool | tuple) and not value > 0:
                raise InputError(f"the setting {setting.name} must be positive, not {value}")
        if unknown := set(self.without) - {*STAGES, *FAMILIES}:
            raise InputError(f"cannot switch off {min(unknown)}; the choices are {', '.join(STAGES + FAMILIES)}")

    def uses(self, part: str) -> bool:
        return part not in self.without


# Starts
GENERATED_SIZES = (4, 5, 3, 6, 5, 9, 4, 5, 2, 7, 20, 6, 3, 10, 4, 8, 5, 12)
"""Tiny problems show rules that cannot fire, and large ones tell good rules from lucky ones."""
SMALL_SIZE = 10
KEPT_BACK = 0.2
"""The share of the given problems, the largest, that is met only once the others are solved."""
CAUTION = 5
"""A policy that the teacher cannot confirm to be optimal must pass this many times as many new starts."""
LONGEST_STREAK = 100
MOST_NEW_STARTS = 400
DRAWS = 3
"""How often a start is played where actions have chance."""
FAILURES_A_ROUND = 5
LARGE_FAILURE = 0.15
"""The teacher is slow on a large problem, so a failure there counts for this much, and play goes on for a small one."""
WORK_FOR_HARD_STARTS = 300_000
"""After this many steps and successors since setting out, new starts are only shuffled or generated."""
SUITE_SIZE = 24
"""Candidates are compared on every counterexample so far, and on other starts up to this number."""
MOST_DISCARDS = 3
"""A kind of hard start is no longer made once this many had no solution that the teacher could find."""

# Playing
LEAST_STEPS = 100
STEPS_A_FACT = 20
"""An episode is cut off after the least, this many more for each fact, and twice the longest lesson for each goal."""
UNDONE_CREDIT = 0.75
"""A goal that was reached and undone counts as this much of one that holds."""

# Teaching
INFERENCES_A_STATE = 8_000
"""In a large problem one state can cost as much as hundreds do in a small one, so a search is limited in both."""
EXACT_STATES = 5_000
"""The teacher labels every action where a problem has no more states than this, and has chance or few goals."""
FEW_GOALS = 2
SURVEYED_STATES = 30
FEW_EXAMPLES = 60
"""With fewer exact examples than this, waste that resists is met with more of them."""
LARGEST_LABELLED = 200
MOST_EXACT_EXAMPLES = 400

# Mutation
BEAM_WIDTH = 8
MOST_NEW_CONDITIONS = 3
MUTANTS_TRIED = 5
MOST_EXAMPLES = 60
"""The examples in one table."""

# Selection
LITERAL_COST = 0.002
"""The share of all plans' cost that one literal of the policy must save."""
PATCH_COST = 0.15
"""The share of a failure that one literal, fitted to examples, must mend."""
GUESS_COST = 4
"""A rule whose action no chain of subgoals explains counts as this many more such literals."""
TIME_COST = 0.02
"""The share of all plans' cost that doubling the inferences of choosing must save."""
IMPERFECTION = 6
"""Where labels are exact, a literal must save one correction. Needing none at all is worth this many more."""
PLAIN_ENOUGH = 4.5
MOST_PATCHWORK = 14
"""A policy with more patchwork than is plain enough gets rivals. With more than the most, the loop sets out again."""
MOST_INVENTION = 7.5
"""A policy that needs more mutated conditions than this to be optimal on the examples only fits those examples."""
MOST_TUNED_SIZE = 40
"""In literals. A longer policy is not mutated to save steps: among so many rules, some condition fits by luck."""
MOST_FITTED_SIZE = 90
"""A policy that is longer than this and has any mutated condition no longer aims to be optimal."""

# The search for a program that fails nowhere. A delay is in failures.
CHILDREN_KEPT = 3
DELAY_A_PLACE = 0.1
DELAY_FOR_FILLING = 0.05
DELAY_FOR_NO_GAIN = 0.2
DELAY_BEFORE_FITTING = 0.45
DELAY_A_LESSON = 0.3
PATIENT_LESSONS = 15
"""The loop sets out again after this many lessons in a row that leave as many failures, and later waits longer."""
SUCCESSORS_A_LESSON = 4_000
"""A lesson counts once more for each time that the teacher computes this many."""
ATTEMPTS_AT_WASTE = 4
MOST_RETURNS = 4
"""Corrections of waste that lead back to one policy more often than this go round in a circle."""
ATTEMPTS_AT_HARDENING = 2
GAINS_A_LOSS = 4
"""A condition fitted to a made-up start must solve this many fresh ones for each that it loses."""
MOST_RESTARTS = 7
ORDERS_KEPT = 3
MOST_RIVALS = 2
WORK_FOR_RIVALS = 150_000
"""No rival is learned after this many steps and successors."""

# Shortening
MOST_SHORTENINGS = 6
WORTHWHILE_SAVING = 0.03
"""The share of all plans' cost that a batch of shortcuts must save, or going to the nearest place first."""
MOST_SLOWING = 8
"""Going to the nearest place may take this many times the inferences."""
LONGEST_SHORTCUT = 4
MOST_PROMOTED = 16
MOST_TRIALS = 6_000
"""Of a rule in an example, to find the conditions that say nothing, or the gaps in a module."""
PROBES_IN_SUITE = 4
PROBES = 120
"""A shorter policy must solve those of this many larger starts that the longer one does."""
