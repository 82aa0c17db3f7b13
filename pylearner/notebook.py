"""Values that Jupyter shows as HTML."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

VIEWS: dict[str, Callable[[Any], str]] = {}
"""The HTML of a value, by the name of its class. The package fills this in, so that values need not know the report."""


class Displayed:
    def _repr_html_(self) -> str | None:
        view = VIEWS.get(type(self).__name__)
        return view(self) if view else None
