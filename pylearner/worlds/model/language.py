"""The words that a model's rules are made of.

A *role* names an object by how it is found: it is an argument of the action, a constant, or what a look-up gives, as
the cell ahead is what `next(At, Facing, _)` gives. A *pattern* is a fact with roles for some of its arguments. Each
pattern has a bit, so that what holds in a state is a bit mask, and anti-unification is an intersection of masks.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pylearner.worlds.model.vocabulary import Vocabulary
from pylearner.worlds.states import Predicate

# Relations that are worked out rather than looked up. No name that Prolog writes starts with a space.
SAME, PLUS_ONE, LESS, POSITIVE, FORMULA = " same", " plus one", " less", " positive", " formula "
ARITHMETIC, QUANTIFIERS = " arithmetic", " quantifiers"

Extras: TypeAlias = frozenset[str]
"""What a view takes in beyond the plain language: constants, `ARITHMETIC` and `QUANTIFIERS`."""
PLAIN: Extras = frozenset()

MOST_LINKS = 2
"""How many look-ups may lead to a role."""


@dataclass(frozen=True, eq=False)
class Role:
    source: Pattern | None
    """The look-up that gives the object. Without one, the role is a constant or an argument."""
    position: int = 0
    """The object's position in the look-up's fact, or in the action."""
    constant: str | None = None


@dataclass(eq=False)
class Pattern:
    name: str
    roles: tuple[Role | None, ...]
    """None stands for any object."""
    bit: int
    needs: tuple[Pattern, ...]
    """The look-ups behind its roles, each after those that it needs."""
    links: frozenset[Pattern]
    """This pattern and its needs, but for those that hold in every state."""
    constants: frozenset[str]
    extras: Extras
    local: bool
    """It is tied to the action's arguments or to a pointer."""
    weight: float
    gives: tuple[Role, ...] = ()

    def binds(self, role: Role) -> bool:
        """Whether Prolog can find a value for the role by this pattern."""
        return role in self.roles and self.is_fact

    @property
    def predicate(self) -> Predicate:
        return self.name, len(self.roles)

    @property
    def is_fact(self) -> bool:
        return not self.name.startswith(" ")

    def cost(self, given: frozenset[Pattern] = frozenset()) -> float:
        """How unlikely a rule is to use this, where it has `given` already."""
        return sum(link.weight for link in (*self.needs, self) if link not in given)


class Literal(NamedTuple):
    pattern: Pattern
    positive: bool

    def negated(self) -> Literal:
        return Literal(self.pattern, not self.positive)


Conditions: TypeAlias = tuple[Literal, ...]


def holds(conditions: Iterable[Literal], mask: int) -> bool:
    return all(bool(mask & pattern.bit) == positive for pattern, positive in conditions)


def in_full(conditions: Iterable[Literal]) -> Conditions:
    """The conditions without repeats, and with the look-ups that each positive one needs before it."""
    listed = [
        literal
        for pattern, positive in conditions
        for literal in (*(Literal(need, True) for need in pattern.needs if positive), Literal(pattern, positive))
    ]
    return tuple(dict.fromkeys(listed))


def looked_up(conditions: Iterable[Literal]) -> frozenset[Pattern]:
    return frozenset(pattern for pattern, positive in in_full(conditions) if positive)


def extras_of(conditions: Iterable[Literal]) -> Extras:
    return PLAIN.union(*(pattern.extras for pattern, _ in conditions))


class Language:
    """Makes each role and pattern once, and prices it. Rules that stay near the action are the cheapest."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.patterns: list[Pattern] = []
        self.counting = PLAIN | {ARITHMETIC} if vocabulary.has_numbers else PLAIN
        self.widths = list(dict.fromkeys([PLAIN, self.counting, self.counting | vocabulary.constants]))
        """Ever wider languages, which are tried only where the narrower do badly."""
        self._known: dict[tuple[str, tuple[Role | None, ...]], Pattern | None] = {}
        self._roots: dict[int | str, Role] = {}

    def argument(self, position: int) -> Role:
        return self._roots.setdefault(position, Role(None, position))

    def constant(self, name: str) -> Role:
        if name not in self._roots:
            self._roots[name] = Role(None, constant=name)
        return self._roots[name]

    def role_cost(self, role: Role) -> float:
        if role.source:
            return role.source.cost()
        if role.constant is None or role.constant == self.vocabulary.protagonist:
            return 0
        return 0.5 if role.constant in self.vocabulary.attributes else 4 if role.constant in self.widths[-1] else 7

    def pattern(self, name: str, roles: tuple[Role | None, ...]) -> Pattern | None:
        """The pattern, unless it is too far-fetched to be in the language."""
        try:
            return self._known[name, roles]
        except KeyError:
            made = self._known[name, roles] = self._made(name, roles)
            return made

    def _made(self, name: str, roles: tuple[Role | None, ...]) -> Pattern | None:
        words = self.vocabulary
        bound = [role for role in roles if role]
        sources = [role.source for role in bound if role.source]
        own = {role.constant for role in bound if role.constant and role.constant != words.protagonist}
        constants = frozenset(own).union(*(source.constants for source in sources))
        links = frozenset[Pattern]().union(*(source.links for source in sources))
        # Two objects may share an attribute, as a key and a door do a colour.
        most = 2 * MOST_LINKS if len(bound) == len(roles) == 2 and not constants else MOST_LINKS
        if len(links) > most or len(constants) > 1 or any(_repeats(source, name, roles) for source in sources):
            return None

        predicate = (name, len(roles))
        known = tuple(place for place, role in enumerate(roles, 1) if role)
        names_one = len(bound) < len(roles) and (predicate, known) not in words.ambiguous
        rooted = any(role.source.local if role.source else role.constant is None for role in bound)
        about_agent = bool(bound) and all(role.constant and role.constant == words.protagonist for role in bound)
        pointer = (predicate in words.pointers and not bound) or (
            about_agent and names_one and predicate in words.fluents
        )
        local = rooted or pointer or about_agent or predicate in words.pointers
        if pointer:
            weight = 0.0
        elif local or sources or not (roles or name.startswith(FORMULA)):
            # Ties go to a test over a look-up, to the way that a link is written in, and to what is nearer.
            weight = 1 + 0.12 * (None in roles) + 0.03 * (roles[:1] == (None,)) + 0.01 * len(links)
        elif name.startswith(FORMULA):
            weight = 4.8
        else:
            weight = 3.0 if predicate in words.fluents else 3.5
        # An argument that no fact mentions can only be a choice between variants of the action.
        variant = name == SAME and own.isdisjoint(words.constants)
        weight += 0 if variant else sum(self.role_cost(role) for role in bound if role.constant)

        extras = PLAIN.union(*(source.extras for source in sources))
        if not (own <= words.values and len(bound) == len(roles) <= 2 and local) and name != SAME:
            extras |= own
        if name in (PLUS_ONE, LESS, POSITIVE) or name.startswith(FORMULA):
            extras |= {QUANTIFIERS if name.startswith(FORMULA) else ARITHMETIC}
        needs = tuple(dict.fromkeys(need for source in sources for need in (*source.needs, source)))
        made = Pattern(name, roles, 1 << len(self.patterns), needs, links, constants, extras, local, weight)
        self.patterns.append(made)
        if not pointer:
            made.links |= {made}
        turns_back = any(r and r.source and (r.source.name, r.position) == (name, p) for p, r in enumerate(roles, 1))
        is_attribute = predicate in words.properties and roles[0] is not None
        if names_one and len(made.links) <= MOST_LINKS + is_attribute and not turns_back:
            made.gives = tuple(Role(made, place) for place, role in enumerate(roles, 1) if role is None)
        return made


def _repeats(source: Pattern, name: str, roles: tuple[Role | None, ...]) -> bool:
    """Whether a pattern says no more than the look-up that gave one of its roles."""
    return source.predicate == (name, len(roles)) and all(
        role is None or role is given or (role.source is source and role.position == place)
        for place, (role, given) in enumerate(zip(roles, source.roles, strict=True), 1)
    )
