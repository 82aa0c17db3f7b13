"""Where clauses are made, and drafts are printed as policies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from textwrap import fill
from typing import Any

from pylearner.domain import Domain
from pylearner.learning.drafts import Clause, Draft
from pylearner.policy import Policy
from pylearner.problem import CheckedProblem
from pylearner.terms import Term, Value, compound, encode


@dataclass(frozen=True)
class Printed:
    policy: Policy
    owners: tuple[Clause, ...]
    """The draft's rule behind each rule of the text. A repaired rule stands for several."""


class Workshop:
    """Holds what printing needs beside a draft: invented predicates, and the lessons of broken constraints."""

    def __init__(self, domain: Domain, samples: Sequence[CheckedProblem]) -> None:
        self.domain = domain
        survey = domain.call("modules", "survey", [problem.term for problem in samples])
        self.context = Term(survey["context"])
        self.constraints: list[str] = domain.call("editing", "constraint_names")
        self._every_guard = tuple(range(1, len(self.constraints) + 1))
        self._definitions: dict[str, list[Clause]] = {}
        self._define(survey["definitions"])
        self._always_printed: list[str] = []
        self._lessons: dict[str, set[int]] = {}
        self._audited = False
        self.printed = lru_cache(maxsize=64)(self._print)
        self._children = cache(self._repair)
        self._made = cache(self._make)
        self.sequences = cache(self._in_sequence)

    def adopt(self, policy: Policy) -> Draft:
        """The user's policy as a draft. Its own predicates are kept whether or not a rule uses them."""
        answers = policy.call("modules", "policy_clauses")
        definitions = [answer for answer in answers if answer["kind"] == "definition"]
        self._always_printed = [answer["module"] for answer in definitions]
        for name in self._always_printed:
            self._definitions.pop(name, None)
        self._define(definitions)
        clauses = [Clause.from_answer(answer, given=True) for answer in answers]
        return Draft(*(tuple(dict.fromkeys(c for c in clauses if c.kind == kind)) for kind in ("rule", "order")))

    def _define(self, answers: Iterable[dict[str, Any]]) -> None:
        known = set(self._definitions)
        for answer in answers:
            if answer["module"] not in known:
                self._definitions.setdefault(answer["module"], []).append(Clause.from_answer(answer))

    def clauses(self, answers: Iterable[dict[str, Any]]) -> list[Clause]:
        """Prolog's answers as clauses, noting the predicates that they invent."""
        clauses = []
        for answer in answers:
            self._define(answer.get("definitions", ()))
            clauses.append(Clause.from_answer(answer))
        return clauses

    def made(self, name: str, *arguments: Value) -> list[Clause]:
        """The rules of one recipe in prolog/api/modules.pl."""
        return self._made("modules", "made", compound(name, map(encode, arguments)))

    def edited(self, edit: str, *arguments: Value) -> list[Clause]:
        """The rules of one edit in prolog/learn/edits.pl."""
        return self._made("editing", "edited", compound(edit, map(encode, arguments)))

    def likely_beside(self, rule: Clause) -> list[Clause]:
        return self._made("modules", "likely_beside", rule.recipe) if rule.recipe else []

    def narrowed(self, order: Clause) -> list[Clause]:
        return self._made("editing", "narrowed", Term(order.text.removesuffix(".")))

    def foreseen(self, rule: Clause) -> list[Clause]:
        return self._made("modules", "foreseen", rule.recipe) if rule.recipe else []

    def _in_sequence(self, rule: Clause) -> list[tuple[list[Clause], list[Clause]]]:
        """A finishing rule's subgoal rules in each order, with rules that their modules could start from."""
        answers = self.domain.call("modules", "in_sequence", self.context, rule.recipe) if rule.recipe else []
        return [(self.clauses(answer["rules"]), self.clauses(answer["means"])) for answer in answers]

    def errands(self, problems: Sequence[Term], goals: Sequence[str]) -> list[Clause]:
        return self.clauses(self.domain.call("modules", "errands", self.context, problems, list(map(Term, goals))))

    def _make(self, service: str, call: str, request: Term) -> list[Clause]:
        return self.clauses(self.domain.call(service, call, self.context, request))

    def learn_lesson(self, rule: Clause, constraint: str) -> bool:
        """Guard every rule with this one's action against the constraint. False where they already are."""
        numbers = {number for number, name in enumerate(self.constraints, 1) if name == constraint}
        if numbers <= set(self._guards_for(rule)):
            return False
        self._lessons.setdefault(rule.action, set()).update(numbers)
        self.printed.cache_clear()
        return True

    def audit(self) -> None:
        """Guard every rule against every constraint, including those that it has yet to break."""
        self._audited = True
        self.printed.cache_clear()

    def _guards_for(self, rule: Clause) -> tuple[int, ...]:
        if self._audited:
            return self._every_guard
        return tuple(sorted(self._lessons.get(rule.action, ())))

    def guarded(self, rule: Clause) -> list[Clause]:
        """The rules that stand for `rule` in a policy, given the lessons so far."""
        guards = self._guards_for(rule)
        return self._children(rule, guards) if guards else [rule]

    def _repair(self, rule: Clause, guards: tuple[int, ...]) -> list[Clause]:
        return self.clauses(self.domain.call("editing", "repaired", rule.text, guards))

    def vocabulary(self) -> Policy:
        """A policy of nothing but the invented predicates, for calls that match conditions."""
        return self._joined(())

    def any_safe_action(self) -> Policy:
        """A policy that allows every legal action that keeps the constraints."""
        anything = Clause("achieve(_, _).", "rule", "any", "", (), (), (), 0)
        return self._joined(self._children(anything, self._every_guard))

    def with_vocabulary(self, draft: Draft) -> Policy:
        """The draft's policy, with all the invented predicates rather than those that it uses."""
        return self._joined([*(child for rule in draft.rules for child in self.guarded(rule)), *draft.orders])

    def _joined(self, clauses: Iterable[Clause]) -> Policy:
        definitions = [clause for definition in self._definitions.values() for clause in definition]
        return Policy(self.domain, "\n".join(clause.text for clause in (*clauses, *definitions)))

    def _print(self, draft: Draft, groups: tuple[int, ...] = ()) -> Printed:
        """`groups` are the positions of the rules that get a blank line before them."""
        pairs = [(child, rule) for rule in draft.rules for child in self.guarded(rule)]
        clauses = [child for child, _ in pairs] + list(draft.orders)
        definitions = self._definitions_for(clauses)
        facts = sorted({fact for clause in clauses + definitions for fact in clause.facts})
        cuts = [0, *groups, len(draft.rules)]
        sections = [
            _declaration(facts),
            *(
                "\n".join(child.text for rule in draft.rules[start:end] for child in self.guarded(rule))
                for start, end in pairwise(cuts)
            ),
            "\n".join(order.text for order in draft.orders),
            "\n".join(clause.text for clause in definitions),
        ]
        text = "\n\n".join(section for section in sections if section) + "\n"
        return Printed(Policy(self.domain, text), tuple(rule for _, rule in pairs))

    def _definitions_for(self, clauses: list[Clause]) -> list[Clause]:
        wanted = [name for clause in clauses for name in clause.uses] + self._always_printed
        found: dict[str, list[Clause]] = {}
        for name in wanted:
            if name in self._definitions and name not in found:
                found[name] = self._definitions[name]
                wanted.extend(used for clause in found[name] for used in clause.uses)
        return [clause for definition in found.values() for clause in definition]


def _declaration(facts: list[str]) -> str:
    if not facts:
        return ""
    # Lines may break only between two indicators, since a quoted name can hold a space.
    unbroken = ", ".join(fact.replace(" ", "\0") for fact in facts)
    lines = fill(
        f":- dynamic {unbroken}.", 100, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
    )
    return lines.replace("\0", " ")
