"""The learner's settings. The defaults serve every domain."""

from __future__ import annotations

from dataclasses import dataclass, fields

from pylearner.errors import InputError


@dataclass(frozen=True)
class Settings:
    max_episodes: int = 30_000
    """Stop after this many episodes."""
    max_work: int = 2_500_000
    """Stop after this many steps, counting those reread and those that the teacher tried."""
    max_seconds: float = 110.0
    """Stop after this long. The only limit that can make two runs with one seed differ."""
    settle_after: int = 10
    """A pre-goal is settled after this many unifications that leave it unchanged."""
    patience: int = 6
    """Stop after this many new starts in a row go well, and two more for each clause learned."""
    teacher_states: int = 40_000
    """How many states the teacher's main search may generate."""
    repair: bool = True
    """Repair a rule that breaks a constraint by regression. Otherwise the episode merely fails."""

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            if not isinstance(value, bool) and not value > 0:
                raise InputError(f"the setting {setting.name} must be positive, not {value}")
