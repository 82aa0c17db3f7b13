"""Types as unary static facts: what each is called, and which other facts make it redundant."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from pylearner.pddl.model import EQUALS, OBJECT, Action, Declarations, Literal, Type


class TypeFacts:
    """`names` gives the predicate of each type that problems list their objects under."""

    def __init__(self, declarations: Declarations, actions: Collection[Action]) -> None:
        self._declarations = declarations
        self._actions = actions
        plain = [(name,) for name in declarations.ancestors if (name,) != OBJECT]
        needed = [kind for action in actions for _, kind in self.conditions(action)]
        self.names = self._named(dict.fromkeys(plain + needed))

    def conditions(self, action: Action) -> list[tuple[str, Type]]:
        """The parameters, with their types, that no positive precondition both binds and gives that type."""
        facts = [fact for fact in action.preconditions if not fact.negated and fact.predicate != EQUALS]
        return [
            (variable, kind)
            for variable, kind in action.parameters.items()
            if not any(
                argument == variable and self._guarantees(fact.predicate, position, kind)
                for fact in facts
                for position, argument in enumerate(fact.arguments)
            )
        ]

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
        """Problems are checked against the signature, but an action may add a fact that breaks it."""
        return self._includes(kind, self._declarations.predicates[predicate][position]) and all(
            self._has_type(action, effect.arguments[position], kind)
            for action in self._actions
            for effect in action.effects
            if effect.predicate == predicate and not effect.negated
        )

    def _has_type(self, action: Action, term: str, kind: Type) -> bool:
        if term in action.parameters:
            return self._includes(kind, action.parameters[term])
        return not self._declarations.constants[term].isdisjoint(kind)

    def _named(self, kinds: Collection[Type]) -> dict[Type, str]:
        taken = {name for name, signature in self._declarations.predicates.items() if len(signature) == 1}
        names = {}
        for kind in kinds:
            name = "_or_".join(kind)
            while name in taken or ((name,) != kind and name in self._declarations.ancestors):
                name += "_type"
            taken.add(name)
            names[kind] = name
        return names
