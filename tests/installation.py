"""Where the sources under test are."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
