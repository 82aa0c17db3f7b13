"""Types as unary static facts: what each is called, and which other facts make it redundant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pylearner.pddl.model import EQUALS, OBJECT, Action, Declarations, Literal, Rule, Type


class TypeFacts:
    """`names` gives the predicate of each type that problems list their objects under."""

    def __init__(self, declarations: Declarations, actions: Iterable[Action], rules: Iterable[Rule]) -> None:
        self._declarations = declarations
        self._made: dict[str, list[tuple[Literal, dict[str, Type]]]] = {name: [] for name in declarations.predicates}
        for action in actions:
            for change, variables, _ in action.effects:
                if isinstance(change, Literal) and not change.negated:
                    self._made[change.predicate].append((change, dict(action.parameters + variables)))
        for rule in rules:
            self._made[rule.head.predicate].append((rule.head, dict(rule.parameters)))
        self.names: dict[Type, str] = {}
        for name in declarations.ancestors:
            if (name,) != OBJECT:
                self.name((name,))

    def name(self, kind: Type) -> str:
        """The predicate of `kind`. `object` and an `either` get one only once it is asked for."""
        if kind not in self.names:
            predicates, ancestors = self._declarations.predicates, self._declarations.ancestors
            name = "_or_".join(kind)
            while (
                len(predicates.get(name, ())) == 1
                or name in self.names.values()
                or ((name,) != kind and name in ancestors)
            ):
                name += "_type"
            self.names[kind] = name
        return self.names[kind]

    def follows_from(self, facts: Iterable[Literal], variable: str, kind: Type) -> bool:
        """One of the positive `facts` both binds `variable` and gives it that type."""
        return any(
            argument == variable and self._guarantees(fact.predicate, position, kind)
            for fact in facts
            if fact.predicate != EQUALS
            for position, argument in enumerate(fact.arguments)
        )

    def implications(self) -> Iterator[tuple[Literal, Literal]]:
        """Pairs of a type condition on `?x` and a fact that ensures it. `?_` stands for any other argument."""
        for kind, name in self.names.items():
            condition = Literal(name, ("?x",))
            for subtype, subtype_name in self.names.items():
                # Types that include each other imply in one direction only, lest both be dropped as redundant.
                if self._includes(kind, subtype) and (subtype < kind or not self._includes(subtype, kind)):
                    yield condition, Literal(subtype_name, ("?x",))
            for predicate, signature in self._declarations.predicates.items():
                for position in range(len(signature)):
                    if self._guarantees(predicate, position, kind):
                        arguments = tuple("?x" if other == position else "?_" for other in range(len(signature)))
                        yield condition, Literal(predicate, arguments)

    def _includes(self, kind: Type, subtype: Type) -> bool:
        return all(not self._declarations.ancestors[member].isdisjoint(kind) for member in subtype)

    def _guarantees(self, predicate: str, position: int, kind: Type) -> bool:
        """Problems are checked against the signature, but an action or a rule may make a fact that breaks it."""
        signature = self._declarations.predicates.get(predicate, ())
        return (
            position < len(signature)
            and self._includes(kind, signature[position])
            and all(self._has_type(types, fact.arguments[position], kind) for fact, types in self._made[predicate])
        )

    def _has_type(self, variables: dict[str, Type], term: str, kind: Type) -> bool:
        if term in variables:
            return self._includes(kind, variables[term])
        return not self._declarations.constants.get(term, frozenset(OBJECT)).isdisjoint(kind)
