"""Whatever the domain, learning ends with a policy or a clear refusal, and never with a fault of its own."""

import random
from itertools import product

import pytest

from pylearner import Domain, InputError, Problem, Run, Settings, UnsolvedError, learn

OBJECTS = ["a", "b", "c"]


def text(name, arguments):
    return f"{name}({', '.join(arguments)})" if arguments else name


class RandomDomain:
    """A few predicates and actions. A literal is a name and its arguments."""

    def __init__(self, rng, constraints):
        self.rng = rng
        self.arities = {name: rng.choice([0, 1, 1, 2, 2]) for name in "pqrs"[: rng.randint(2, 4)]}
        self.actions = {f"act{number}": self.action() for number in range(rng.randint(2, 4))}
        self.clashes = [self.literals(["X"], 2, 2) for _ in range(constraints)]

    def literals(self, terms, least, most):
        names = self.rng.choices(list(self.arities), k=self.rng.randint(least, most))
        return [(name, tuple(self.rng.choices(terms, k=self.arities[name]))) for name in names]

    def action(self):
        variables = ["X", "Y"][: self.rng.randint(0, 2)]
        terms = [*variables * 4, "a"]
        needs, adds = self.literals(terms, 0, 2), self.literals(terms, 1, 2)
        deletes = [literal for literal in needs if self.rng.random() < 0.7] + self.literals(terms, 0, 1)
        return variables, needs, self.literals(terms, 0, 1), adds, deletes

    def prolog(self, extra):
        clauses = [f":- dynamic {name}/{arity}." for name, arity in self.arities.items()]
        for name, (variables, needs, forbids, adds, deletes) in self.actions.items():
            tests = [*(f"thing({variable})" for variable in variables), *listed(needs), *listed(forbids, "\\+ ")]
            clauses.append(self.clause(text(name, variables), tests, listed(adds), listed(deletes), extra))
        for first, second in self.clashes:
            clauses.append(f"constraint(apart, [thing(X), {text(*first)}], [\\+ {text(*second)}]).")
        return "\n".join(clauses)

    def clause(self, head, tests, adds, deletes, extra):
        """Some actions get an `extra` feature, which the walks to goals know nothing of."""
        extra = extra if self.rng.random() < 0.7 else None
        if extra == "numbers":
            change = self.rng.choice(["N < 3, M is N + 1", "N > 0, M is N - 1"])
            tests, adds, deletes = [*tests, "level(N)", change], [*adds, "level(M)"], [*deletes, "level(N)"]
        if extra == "conditional effects":
            condition, fact = listed(self.literals(["Z", "a"], 2, 2))
            self.rng.choice([adds, deletes]).append(f"when([thing(Z), {condition}], {fact})")
        effects = f"{bracketed(adds)}, {bracketed(deletes)}"
        if extra == "chance":
            effects = f"[outcome(0.6, {effects}), outcome(0.2, [], {bracketed(deletes[: self.rng.randint(0, 1)])})]"
        cost = f"\ncost({head}, {self.rng.randint(0, 5)})." if extra == "costs" else ""
        return f"action({head}, {bracketed(tests)}, {effects}).{cost}"

    def successors(self, state):
        for variables, *lists in self.actions.values():
            for objects in product(OBJECTS, repeat=len(variables)):
                binding = dict(zip(variables, objects, strict=True))
                needs, forbids, adds, deletes = (bound(literals, binding) for literals in lists)
                if needs <= state and not forbids & state:
                    yield state - deletes | adds

    def allows(self, state):
        return not any(bound(clash, {"X": name}) <= state for clash in self.clashes for name in OBJECTS)

    def problem(self):
        """A problem whose goal is some of what a random walk changed, or None."""
        state = start = set(self.literals(OBJECTS, 1, 5))
        for _ in range(6):
            state = self.rng.choice(list(filter(self.allows, self.successors(state))) or [state])
        changes = listed(sorted(state - start)) + listed(sorted(start - state), "\\+ ")
        init = ["level(1)", *(f"thing({name})" for name in OBJECTS), *listed(sorted(start))]
        return Problem(init, self.rng.sample(changes, min(len(changes), 3))) if changes and self.allows(start) else None


def random_task(seed, extra):
    """A domain and three problems. Odd seeds have a constraint."""
    rng = random.Random(seed)
    while True:
        world = RandomDomain(rng, constraints=seed % 2)
        problems = [problem for _ in range(8) if (problem := world.problem())]
        if len(problems) >= 3:
            return world.prolog(extra), problems[:3]


def bound(literals, binding):
    return {(name, tuple(binding.get(term, term) for term in terms)) for name, terms in literals}


def listed(literals, sign=""):
    return [sign + text(*literal) for literal in literals]


def bracketed(items):
    return f"[{', '.join(items)}]"


def learned(seed, extra):
    """The run and its problems, or None where the input is refused with status 1 or 2."""
    clauses, problems = random_task(seed, extra)
    try:
        domain = Domain.from_text(clauses)
        return learn(domain, problems, seed=seed, settings=Settings(max_episodes=150, max_seconds=5)), problems
    except (InputError, UnsolvedError):
        return None


@pytest.mark.parametrize("extra", [None, "numbers", "conditional effects", "costs", "chance"])
def test_learning_never_ends_in_a_fault_or_a_false_success(extra, tmp_path):
    results = {seed: result for seed in range(8 if extra else 24) if (result := learned(seed, extra))}
    assert any(run.succeeded for run, _ in results.values())
    for seed, (run, problems) in results.items():
        run.save(tmp_path / str(seed))
        saved = Run.load(tmp_path / str(seed))
        if saved.succeeded and extra != "chance":
            assert None not in saved.policy.plan_lengths(problems), seed
