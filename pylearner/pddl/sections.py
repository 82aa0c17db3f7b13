"""The outline that domains and problems share: (define (KIND NAME) (:SECTION ...) ...)."""

from __future__ import annotations

from collections.abc import Collection

from pylearner.errors import did_you_mean
from pylearner.pddl.library import Block
from pylearner.pddl.source import Source, quoted

_UNSUPPORTED = {
    ":axiom": "axioms in the form of PDDL 1 (write :derived)",
    ":durative-action": "durative actions",
    ":process": "processes",
    ":event": "events",
    ":constraints": "trajectory constraints",
    ":task": "hierarchical tasks",
    ":method": "hierarchical tasks",
    ":htn": "hierarchical tasks",
}


def read_sections(source: Source, known: Collection[str]) -> dict[str, Block]:
    """The file's sections by keyword, in any order. Actions and rules, which repeat, are left out."""
    sections: dict[str, Block] = {}
    for section in source.root[2:]:
        match section:
            case [str(keyword), *_] if keyword in _UNSUPPORTED:
                raise source.unsupported(section, _UNSUPPORTED[keyword])
            case [str(keyword), *_] if keyword not in known:
                raise source.error(section, f"unknown section {quoted(keyword)}{did_you_mean(keyword, known)}")
            case [":action" | ":derived", *_]:
                pass
            case [str(keyword), *_] if keyword in sections:
                raise source.error(section, f"a second {keyword} section")
            case [str(keyword), *_]:
                sections[keyword] = section
            case _:
                block = section if isinstance(section, list) else source.root
                raise source.error(block, f"expected a section, not {quoted(section)}", section)
    return sections
