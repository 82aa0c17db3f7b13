"""The same task with every name replaced and every unordered list shuffled, to show that neither is relied on."""

from __future__ import annotations

import hashlib
import json
import random
import re
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

_TOKEN = re.compile(r"[()]|-(?![\d.])|[^\s()][^\s()?]*")
_NOT_A_NAME = re.compile(
    r"[()+*/<>=-]+|:.*|[-+]?[\d./]+(e[-+]?\d+)?|define|domain|problem|either|object|number"
    r"|and|or|not|imply|forall|exists|when|oneof|probabilistic|assign|increase|decrease|scale-up|scale-down"
    r"|minimize|maximize|total-cost|total-time|reward"
)
_UNORDERED = (":action", ":derived")


def scramble(text: str, seed: int) -> str:
    """Scrambles PDDL. A name gets the same replacement in every file that is scrambled with `seed`."""

    @cache
    def renamed(token: str) -> str:
        if _NOT_A_NAME.fullmatch(token):
            return token
        digest = hashlib.sha256(f"{seed} {token}".encode()).hexdigest()[:12]
        return f"?v{digest}" if token.startswith("?") else f"n{digest}"

    tokens = map(renamed, _TOKEN.findall(re.sub(r";.*", "", text).lower()))
    # With other brackets, and commas, an s-expression is JSON.
    listed = ",".join({"(": "[", ")": "]"}.get(token) or json.dumps(token) for token in tokens)
    definition = json.loads(listed.replace("[,", "[").replace(",]", "]"))
    return _written(_shuffled(definition, random.Random(f"{seed} {text}")))


def scramble_prolog(text: str, seed: int) -> str:
    """The same for a domain or a problem in Prolog. A generator's goals keep their names."""
    script = str(Path(__file__).with_suffix(".pl"))
    words = ["swipl", "-q", "-f", "none", "-g", f"scramble({seed:d})", "-t", "halt", script]
    return subprocess.run(words, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def _shuffled(expression: Any, rng: random.Random) -> Any:
    if isinstance(expression, str) or not expression:
        return expression
    head, *rest = [_shuffled(part, rng) for part in expression]
    if head in ("and", "or", "oneof", ":init", ":predicates"):
        rng.shuffle(rest)
    elif head == "probabilistic":
        pairs = list(zip(rest[::2], rest[1::2], strict=True))
        rest = [item for pair in rng.sample(pairs, len(pairs)) for item in pair]
    elif head == ":functions":
        rest = [function for function in rng.sample(rest, len(rest)) if isinstance(function, list)]
    elif head in (":objects", ":constants", ":types"):
        rest = _shuffled_declarations(rest, rng)
    elif head == "define":
        actions = [section for section in rest if section[0] in _UNORDERED]
        rest = [section for section in rest if section[0] not in _UNORDERED] + rng.sample(actions, len(actions))
    return [head, *rest]


def _shuffled_declarations(items: list[Any], rng: random.Random) -> list[Any]:
    """Each name is written with its own type, so that it can move. Names without one must stay last."""
    typed: list[list[Any]] = []
    while "-" in items:
        dash = items.index("-")
        typed += [[name, "-", items[dash + 1]] for name in items[:dash]]
        items = items[dash + 2 :]
    rng.shuffle(typed)
    return [word for declaration in typed for word in declaration] + rng.sample(items, len(items))


def _written(expression: Any) -> str:
    return expression if isinstance(expression, str) else f"({' '.join(map(_written, expression))})\n"
