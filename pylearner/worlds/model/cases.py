"""An action's cases, fitted to a table of its steps: by covering where it is sure, and by counting where it is not."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pylearner.worlds.model.covering import cost_of, cover
from pylearner.worlds.model.effects import Effect, StepTable
from pylearner.worlds.model.language import Conditions, Literal, Pattern, Role, in_full
from pylearner.worlds.model.splitting import share_misfit, split

_MOST_EFFECTS = 24
_MOST_UNSEEN_CASES = 32
_MOST_UNSEEN_CONDITIONS = 12
_NATS_PER_COST = 2
_PRICE_OF_CHANCE = 15
"""In nats. A world is taken to be sure until the rules for that grow this much longer than those with chance."""


@dataclass(frozen=True)
class Case:
    conditions: Conditions
    outcomes: tuple[tuple[float, Effect], ...]
    """Probability that is left over changes nothing."""


class Possibility(NamedTuple):
    conditions: Conditions
    probability: float
    effect: Effect


class Fit(NamedTuple):
    length: float
    """The description length of the cases and of the steps given them, in nats."""
    cases: list[Case]
    chance: bool
    mixtures: tuple[tuple[Possibility, ...], ...] = ()
    """The same as the cases, more briefly, where each effect has one probability wherever it can happen at all."""


def sure_fit(table: StepTable) -> Fit | None:
    """Cases with one outcome each, unless no conditions tell apart the steps that went differently."""
    cases: list[Case] = []
    cost = 0.0
    effects = table.effects(table.everything)
    if len(effects) > _MOST_EFFECTS:
        return None
    for effect, good in effects:
        given = _taken_for_granted(table, effect, good)
        rules = cover(table, good, table.everything & ~table.reach(effect).explains, given)
        if rules is None:
            return None
        cost += table.cost(effect) + cost_of(rules, given)
        # A fixed fact that one of an effect's cases needs is kept in the others, where it has always held there too.
        fixed = [
            one for rule in rules for one in rule if one.pattern.predicate not in table.language.vocabulary.fluents
        ]
        fixed = [one for one in fixed if not one.positive and one.pattern.is_fact]
        rules = [in_full((*r, *(f for f in fixed if not good & table.matching([*r, f.negated()])))) for r in rules]
        cases += [Case(_tied(table, rule, good & table.matching(rule)), ((1, effect),)) for rule in rules]
    return Fit(_NATS_PER_COST * cost, cases, chance=False)


def _taken_for_granted(table: StepTable, effect: Effect, rows: int) -> Conditions:
    """An effect's roles must name something, and what it deletes must be there."""
    deleted = [table.language.pattern(name, roles) for added, name, roles in effect.facts if not added]
    literals = [Literal(pattern, True) for pattern in deleted if pattern]
    return in_full((*effect.needs, *(literal for literal in literals if not rows & ~table.matching([literal]))))


def _tied(table: StepTable, rule: Conditions, rows: int) -> Conditions:
    """The rule, with an unchanging tie that has always held between an object nearby and one from elsewhere.

    No step can show that a key must have the door's colour while every key has it, so that is kept until one does not.
    """
    # A rule may ask that the hand is not free, where it means whatever the hand holds.
    flags = {table.matching([literal]) for literal in rule if not literal.pattern.local} - {table.everything}
    meant = [pattern for pattern in table.shared(rows) if table.columns[pattern] in flags and not pattern.needs]
    used = [role for pattern in (*(p for p, positive in rule if positive), *meant) for role in pattern.gives]
    placed = {role for pattern, positive in rule if positive and pattern.local for role in pattern.roles}
    near = {role for role in used if role in placed or (role.source and role.source.local)}
    words = table.language.vocabulary
    changing = words.fluents - words.properties
    fixed = [p for p in table.shared(rows) if p.is_fact and len(p.roles) == 2 and p.predicate not in changing]

    def owner(role: Role | None) -> Role | None:
        """The role itself where the rule has it, or the one whose attribute it is."""
        return role.source.roles[0] if role and role not in used and role.source in fixed and role.source else role

    for loose in (role for role in used if role not in near):
        ties = [pattern for pattern in fixed if loose in (ends := set(map(owner, pattern.roles))) and ends & near]
        if ties:
            rule = in_full((*rule, Literal(min(ties, key=Pattern.cost), True)))
    return rule


def chance_fit(table: StepTable, groups: list[Conditions]) -> Fit | None:
    """Cases with outcomes. Each effect's probability is estimated by itself, so that all cases share the evidence.

    `groups` divide the steps, and each has its own effects.
    """
    cases: list[Case] = []
    mixtures: list[tuple[Possibility, ...]] = []
    length = _PRICE_OF_CHANCE + _NATS_PER_COST * cost_of(groups)
    for group in groups:
        rows = table.matching(group)
        effects = table.effects(rows)
        if len(effects) > _MOST_EFFECTS:
            return None
        possibilities = []
        for effect, hits in effects:
            reach = table.reach(effect)
            # Where it would change nothing, or just what another effect does, a step says nothing about it.
            telling = rows & reach.alters & (hits | ~reach.explains)
            given = _taken_for_granted(table, effect, hits)
            leaves = split(table, telling & table.matching(given), given, share_misfit(hits))
            length += _NATS_PER_COST * (table.cost(effect) + cost_of([leaf for leaf, _ in leaves], given))
            for conditions, part in leaves:
                if part & hits:
                    possibilities.append(Possibility(conditions, (part & hits).bit_count() / part.bit_count(), effect))
        found = list(_combined(table, possibilities, group))
        if len(found) > _MOST_UNSEEN_CASES:
            found = [case for case in found if table.matching(case.conditions)]
        cases += found
        for case in found:
            if len(case.outcomes) == len(possibilities) == len(effects):
                pairs = zip(possibilities, case.outcomes, strict=True)
                mixtures.append(tuple(Possibility((*group, *one.conditions), *outcome) for one, outcome in pairs))
                break
    length += sum(_surprisal(table, case) for case in cases)
    return Fit(length, cases, chance=True, mixtures=tuple(mixtures) if len(mixtures) == len(groups) else ())


def _combined(table: StepTable, possibilities: list[Possibility], decided: Conditions) -> Iterator[Case]:
    """A case for each way in which the possibilities' conditions can turn out."""
    truth = dict(decided)

    def value(literal: Literal) -> bool | None:
        known = False if any(truth.get(need) is False for need in literal.pattern.needs) else truth.get(literal.pattern)
        return None if known is None else known == literal.positive

    live = [one for one in possibilities if all(value(literal) is not False for literal in one.conditions)]
    unknown = [literal.pattern for one in live for literal in one.conditions if value(literal) is None]
    if unknown:
        for positive in (True, False):
            further = in_full((*decided, Literal(unknown[0], positive)))
            # Another level may combine fixed facts in new ways. Fluents that were never seen together may well clash.
            fluents = [literal for literal in further if literal.pattern.predicate in table.language.vocabulary.fluents]
            seen = table.matching(in_full([*(Literal(need, True) for need in unknown[0].needs), further[-1]]))
            if seen and table.matching(fluents if len(decided) < _MOST_UNSEEN_CONDITIONS else further):
                yield from _combined(table, live, further)
    elif live:
        rows = table.matching(decided)
        total = sum(one.probability for one in live)
        idle = rows & ~table.changed
        for one in live:
            idle &= table.reach(one.effect).alters
        if idle:
            wanted = min(total, 1 - idle.bit_count() / (2 * rows.bit_count()))
        else:  # The estimates were made apart, and rarely sum to just 1.
            wanted = 1 if total > 0.95 or total ** rows.bit_count() < 0.02 else total
        yield Case(decided, tuple((one.probability * wanted / total, one.effect) for one in live))


def _surprisal(table: StepTable, case: Case) -> float:
    """The negative log-likelihood of the case's steps."""
    parts = {table.matching(case.conditions): 0.0}
    left_over = 1 - sum(probability for probability, _ in case.outcomes)
    explained = [(probability, table.reach(effect).explains) for probability, effect in case.outcomes]
    for probability, hits in (*explained, (left_over, ~table.changed)):
        parts = {
            part: total + more
            for rows, total in parts.items()
            for part, more in ((rows & hits, probability), (rows & ~hits, 0))
            if part
        }
    return -sum(rows.bit_count() * math.log(max(total, 1e-3)) for rows, total in parts.items())
