"""Adding the rules and modules that a demonstration shows to be missing."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import Any

from pylearner.learning.arena import Actions, Arena, Episode, Start
from pylearner.learning.curriculum import Curriculum
from pylearner.learning.drafts import Clause, Draft
from pylearner.learning.mutants import MutantPool
from pylearner.learning.pregoals import Evidence
from pylearner.learning.specialise import Specialiser
from pylearner.learning.teacher import Teacher
from pylearner.terms import Term, atom

_MOST_BRANCHES = 3
"""How often one module may be sent back to specialisation."""


class Modulariser:
    def __init__(
        self,
        arena: Arena,
        teacher: Teacher,
        evidence: Evidence,
        curriculum: Curriculum,
        rng: random.Random,
        *,
        by_mutation: bool,
    ) -> None:
        """`by_mutation` learns the problems' own goals by specialisation, even where an effect names them."""
        self._arena = arena
        self._workshop = arena.workshop
        self._teacher = teacher
        self._evidence = evidence
        self._curriculum = curriculum
        self._rng = rng
        self._by_mutation = by_mutation
        self._branches: list[str] = []
        self._unfolded: set[str] = set()

    def extended(
        self, draft: Draft, start: Start, prefix: Actions, actions: Actions, *, exactly: bool = False
    ) -> Draft:
        """Give `draft` an answer in each state where `actions` were taken, after `prefix`, and it has none.

        With `exactly`, it gets the rules behind the actions even where it would do something else.
        """
        here = Start(self._arena.state_after(start, prefix), start.modules) if prefix else start
        for derived in ("specialise" if self._by_mutation else "branch", "unfold"):
            answer = self._workshop.vocabulary().call(
                "modules", "explain", self._workshop.context, here.term, actions, atom(derived)
            )
            for step, chain in reversed(list(enumerate(answer["chains"]))):
                links = [answer["links"][index] for index in chain]
                draft = self._with_chain(draft, Episode(here, actions, "solved"), step, links, exactly)
            if not any(link.get("module") in self._unfolded for link in answer["links"]):
                break
        return draft

    def _with_chain(self, draft: Draft, trace: Episode, step: int, links: list[dict[str, Any]], exactly: bool) -> Draft:
        """Add the links from the top down, and stop as soon as the rules already there can take over."""
        judged: Draft | None = None
        for link in links:
            if draft != judged and not _already_has(link, draft):
                judged = draft
                action = self._arena.next_action(draft, trace.start, trace.actions[:step])
                if action == trace.actions[step] or (action and not exactly):
                    break
            if "rules" in link:
                for rule in self._workshop.clauses(link["rules"]):
                    draft = self._with_rule(draft, rule)
            elif link["module"] not in self._unfolded:
                draft = self._branch(draft, trace, step, link)
        return draft

    def _with_rule(self, draft: Draft, rule: Clause) -> Draft:
        """Add `rule`, or generalise the one in its slot so that it serves for both."""
        rival = next((other for other in draft.rules if rule.slot and other.slot == rule.slot), None)
        if rival and rival != rule:
            (rule,) = self._workshop.made("unified", rival.recipe, rule.recipe)
        if rule in draft.rules:
            return draft
        covered = next((c.text for c in self._evidence.general_rules if c.action == rule.action != ""), "")
        self._arena.journal.note("module", rule.text, rival.text if rival else covered)
        return (draft.without(rival) if rival else draft).adding([rule])

    def likely_additions(self, draft: Draft, stuck: Episode) -> Iterator[Draft]:
        """Drafts with one more call to a module that exists, each of which fires where `draft` was stuck."""
        for rule in draft.rules:
            for new in self._workshop.likely_beside(rule):
                if new not in draft.rules and set(new.calls) <= draft.modules:
                    rivals = [other for other in draft.rules if new.slot and other.slot == new.slot]
                    if rivals in ([], [rule]):
                        candidate = draft.without(*rivals).adding([new])
                        if self._arena.next_action(candidate, stuck.start, stuck.actions):
                            yield candidate

    def _branch(self, draft: Draft, trace: Episode, step: int, link: dict[str, Any]) -> Draft:
        """Learn the module for a background predicate on problems of its own, and return with it."""
        module = link["module"]
        self._branches.append(module)
        if self._branches.count(module) > _MOST_BRANCHES:
            self._unfolded.add(module)
            return draft
        self._arena.journal.say(f"learning the module for {module} by specialisation")
        actions = trace.actions[: link["step"]]
        if all(start.goal == module and len(start.problem.goal) == 1 for start in self._curriculum.samples):
            curriculum, example = self._curriculum, Episode(trace.start, actions, "solved")
        else:
            curriculum = Curriculum(self._arena, self._rng, *self._own_starts(trace, step, link))
            example = Episode(curriculum.starts[0], actions[step:], "solved")
        pool = MutantPool(self._arena, self._evidence, module)
        called = curriculum is not self._curriculum
        specialiser = Specialiser(self._arena, self._teacher, pool, curriculum, self._rng, called=called)
        learned, solved = specialiser.learn(draft, example)
        if solved:
            return learned
        self._unfolded.add(module)
        return draft

    def _own_starts(self, trace: Episode, step: int, link: dict[str, Any]) -> tuple[Sequence[Start], Sequence[Start]]:
        """Any goal of the module that came true in an episode is a problem known to have a solution."""

        def start_for(origin: Start, actions: Actions, goal: str) -> Start:
            return Start(self._arena.state_after(origin, actions, [goal]), (link["module"],), required=False)

        found = self._workshop.domain.call(
            "modules", "came_true", trace.start.term, trace.actions, Term(link["module"])
        )
        first = start_for(trace.start, trace.actions[:step], link["goal"])
        others = [start_for(trace.start, (), goal) for goal in found["goals"]]
        return [first], others


def _already_has(link: dict[str, Any], draft: Draft) -> bool:
    """Whether the link has nothing to add, so that asking the policy first would be wasted."""
    texts = {rule.text for rule in draft.rules}
    return "rules" in link and all(answer["text"] in texts for answer in link["rules"])
