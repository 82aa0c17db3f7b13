"""The model of a whole simulator: its actions, what it offers, and what wins and loses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pylearner.worlds.model.actions import ActionModel, Example
from pylearner.worlds.model.concepts import Ending
from pylearner.worlds.model.language import Language
from pylearner.worlds.model.offers import Offer
from pylearner.worlds.model.views import Viewer
from pylearner.worlds.model.vocabulary import Survey
from pylearner.worlds.simulator import Observation, Step
from pylearner.worlds.states import Change, Fact, Predicate, State, predicate_of

WON: Fact = (" won",)
LOST: Fact = (" lost",)
"""Facts that a step is taken to add, where the state after it does not show that it has won or lost."""


class Model:
    def __init__(self) -> None:
        self.survey = Survey()
        self.viewer = Viewer(Language(self.survey.vocabulary()))
        self.starts: dict[State, Observation] = {}
        self.steps: list[Step] = []
        self.menu_is_fixed = True
        """Each episode has offered the same actions throughout, whether or not they do anything."""
        self.marks: set[Fact] = set()
        self.revisions = 0
        self.successors = 0
        self._observations: dict[State, Observation] = {}
        self.refit()

    def see_start(self, start: Observation) -> None:
        self.survey.see_start(start.state)
        self.starts.setdefault(start.state, start)
        if self._see_offers(start) | self._outgrown():
            self._revise()

    def see_step(self, step: Step) -> bool:
        """Learn from a step, and say whether it was a surprise."""
        self.steps.append(step)
        self.survey.see_step(step.change, step.after.state)
        action, example = self.action(step.action), self._example(step)
        endings = self._file_endings(step)
        wrong: list[Ending | ActionModel] = [
            ending for ending, (state, arguments, answer) in endings if ending.holds(state, arguments) != answer
        ]
        if action.expects(example):
            action.confirm(example)
        else:
            action.add(example)
            wrong.append(action)
        offers_changed = not step.over and self._see_offers(step.after)
        if self.menu_is_fixed and not step.over and step.after.actions.keys() != step.before.actions.keys():
            self.menu_is_fixed = False
            self.refit()
        elif wrong or offers_changed:
            self._revise(wrong)
        else:
            return False
        return True

    def _outgrown(self) -> bool:
        return self.survey.vocabulary() != self.viewer.language.vocabulary

    def _revise(self, wrong: Iterable[Ending | ActionModel] = ()) -> None:
        self.revisions += 1
        outgrown = self._outgrown()
        for part in () if outgrown else wrong:
            part.fit()
        if outgrown or self._unmarked():
            self.refit()

    def _unmarked(self) -> set[Fact]:
        concepts = [(LOST, self.loss), *((WON, concept) for concept in self.wins.values())]
        return {mark for mark, concept in concepts if not concept.consistent} - self.marks

    def refit(self) -> None:
        """Fit every part afresh to all that has been seen, in the language that the states now call for."""
        self.revisions += 1
        vocabulary = self.survey.vocabulary()
        if vocabulary != self.viewer.language.vocabulary:
            self.viewer = Viewer(Language(vocabulary))
        self.actions: dict[Predicate, ActionModel] = {}
        self.offers: dict[Predicate, Offer] = {}
        self.wins: dict[tuple[Predicate, ...], Ending] = {}
        self.loss = Ending(self.viewer)
        self.derived = {definition.head: definition for definition in vocabulary.derived}
        for step in self.steps:
            self._file_endings(step)
        for concept in (self.loss, *self.wins.values()):
            concept.fit()
        self.marks |= self._unmarked()
        for step in self.steps:
            self.action(step.action).add(self._example(step))
        for action in self.actions.values():
            action.fit()
        observations, self._observations = self._observations, {}
        for observation in observations.values():
            self._see_offers(observation)

    def action(self, action: Fact) -> ActionModel:
        if predicate_of(action) not in self.actions:
            self.actions[predicate_of(action)] = ActionModel(self.viewer)
        return self.actions[predicate_of(action)]

    def _example(self, step: Step) -> Example:
        added, removed = (frozenset(f for f in facts if predicate_of(f) not in self.derived) for facts in step.change)
        added |= self.marks & {mark for mark, happened in ((WON, step.won), (LOST, step.lost)) if happened}
        return Example(step.before.state, step.action[1:], Change(added, removed), None if step.won else -step.reward)

    def _file_endings(self, step: Step) -> list[tuple[Ending, tuple[State, Fact, bool]]]:
        """Give the concepts of winning and losing the step's example."""
        state = step.after.state
        filed: list[tuple[Ending, tuple[State, Fact, bool]]] = []
        if LOST not in self.marks:
            filed.append((self.loss, (state, (), step.lost)))
        if (hidden := self.hidden_goal(state)) is not None and WON not in self.marks:
            if hidden not in self.wins:
                self.wins[hidden] = Ending(self.viewer)
            filed.append((self.wins[hidden], (state, self.goal_arguments(state), step.won)))
        for concept, example in filed:
            concept.add(*example)
        return filed

    def _see_offers(self, observation: Observation) -> bool:
        if observation.state in self._observations:
            return False
        self._observations[observation.state] = observation
        if self.menu_is_fixed:
            return False
        offered: defaultdict[Predicate, dict[Fact, None]] = defaultdict(dict)
        for action in observation.actions:
            offered[predicate_of(action)][action[1:]] = None
        for predicate in sorted(offered.keys() - self.offers.keys()):
            self.offers[predicate] = Offer(self.viewer, predicate[1])
            for earlier in self._observations.values():
                if earlier is not observation:
                    self.offers[predicate].see(earlier.state, ())
        return sum(offer.see(observation.state, offered[predicate]) for predicate, offer in self.offers.items()) > 0

    def hidden_goal(self, state: State) -> tuple[Predicate, ...] | None:
        """None where the facts show whether the goal holds. Otherwise the goal's predicates that they never show."""
        wanted = {predicate_of(fact) for positive, fact in state.goal if positive}
        hidden = tuple(sorted(wanted - self.survey.predicates))
        return hidden if hidden or not state.goal else None

    def goal_arguments(self, state: State) -> Fact:
        """What a goal such as `served(ann)` is about, where it is the only one."""
        return state.goal[0].fact[1:] if len(state.goal) == 1 else ()

    def has_won(self, state: State) -> bool:
        hidden = self.hidden_goal(state)
        if hidden is None:
            return all(self._shows(state, fact) == positive for positive, fact in state.goal)
        if WON in self.marks:
            return WON in state
        return hidden in self.wins and self.wins[hidden].holds(state, self.goal_arguments(state))

    def _shows(self, state: State, fact: Fact) -> bool:
        if definition := self.derived.get(predicate_of(fact)):
            state = State.of(frozenset(definition.facts(state) or ()), ())
        return bool(state.matching(fact))

    def knows_how_to_win(self, state: State) -> bool:
        """Whether a win has been seen, or else some step has changed each kind of fact that the goal still lacks."""
        if self.hidden_goal(state) is not None:
            return any(step.won for step in self.steps)
        fluents = self.viewer.language.vocabulary.fluents
        return all(predicate_of(f) in fluents or self._shows(state, f) == positive for positive, f in state.goal)

    @property
    def has_chance(self) -> bool:
        return any(action.chance for action in self.actions.values())

    def has_uncertain_ending(self, state: State) -> bool:
        """Whether a visit to the state would test the rules for winning or losing."""
        hidden = self.hidden_goal(state)
        win = None if hidden is None else self.wins.get(hidden)
        return self.loss.is_uncertain(state) or bool(win and win.is_uncertain(state, self.goal_arguments(state)))

    def has_lost(self, state: State) -> bool:
        return LOST in state or self.loss.holds(state)

    def offered(self, state: State, menu: Iterable[Fact]) -> Iterator[Fact]:
        """The actions on offer in a state of the episode that has `menu` on offer now."""
        if self.menu_is_fixed:
            yield from menu
        for (name, arity), offer in self.offers.items():
            if offer.consistent:
                yield from ((name, *arguments) for arguments in offer.instances(state))
            else:
                yield from (action for action in menu if predicate_of(action) == (name, arity))

    def outcomes(self, state: State, action: Fact) -> list[tuple[State, float]]:
        """The states that may follow, with their probabilities."""
        changes = self.action(action).outcomes(state, action[1:])
        self.successors += len(changes)
        return [(state.after(change), probability) for change, probability in changes.items()]
