"""A repaired rule never breaks its constraint, and still fires wherever its parent did so safely.

Each case is a generated domain, rule and state. An independent model, written here in Python, says which of the
parent's actions are safe, and each action in turn is then put to the repaired rules.
"""

import itertools

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pylearner

OBJECTS = "abc"
ARITY = {"p": 1, "q": 1, "r": 2}
FACTS = [(name, *objects) for name, arity in ARITY.items() for objects in itertools.product(OBJECTS, repeat=arity)]
# Background predicates: one that more facts can only make true, and one that they can make false.
BACKGROUND = "linked(X, Y) :- r(X, Y).\nlinked(X, Y) :- r(X, Z), r(Z, Y).\nlone(X) :- thing(X), \\+ r(X, _).\n"


def with_background(state):
    pairs = {fact[1:] for fact in state if fact[0] == "r"}
    linked = pairs | {(x, y) for x, z in pairs for w, y in pairs if z == w}
    lone = {x for x in OBJECTS if all(first != x for first, _ in pairs)}
    return state | {("linked", *pair) for pair in linked} | {("lone", x) for x in lone}


def atoms(terms, arity=ARITY):
    return st.one_of(*(st.tuples(st.just(name), *[st.sampled_from(terms)] * n) for name, n in arity.items()))


def literals(terms, arity=ARITY):
    return st.tuples(st.booleans(), atoms(terms, arity))


def text(atom):
    return f"{atom[0]}({', '.join(atom[1:])})"


def conditions(signed):
    return [("" if positive else "\\+ ") + text(atom) for positive, atom in signed]


def ground(atom, binding):
    return (atom[0], *(binding.get(term, term) for term in atom[1:]))


def true(signed, binding, state):
    return all((ground(atom, binding) in state) == positive for positive, atom in signed)


def keeps(constraint, state):
    relevance, satisfaction = constraint
    full = with_background(state)
    bindings = [dict(zip("UV", pair, strict=True)) for pair in itertools.product(OBJECTS, repeat=2)]
    return all(true(satisfaction, binding, full) for binding in bindings if true(relevance, binding, full))


def changed(effects, binding, state):
    """A conditional effect applies for every Z that meets its conditions in the state before."""
    bindings = [binding | {"Z": z} for z in OBJECTS]
    full = with_background(state)
    return {ground(fact, each) for when, fact in effects for each in bindings if true(when, each, full)}


def successors(cases, binding, state):
    """The first case that applies counts. Deletes come before adds."""
    for preconditions, outcomes in cases:
        if true(preconditions, binding, state):
            return [
                (state - changed(deletes, binding, state)) | changed(adds, binding, state)
                for probability, adds, deletes in outcomes
                if probability
            ] or [state]
    return []


ACTION_TERMS = ["X", "Y", "a"]
EFFECT_TERMS = [*ACTION_TERMS, "Z", "Z"]
EFFECTS = st.one_of(
    st.tuples(st.just([]), atoms(ACTION_TERMS)),
    st.tuples(st.lists(literals(EFFECT_TERMS, ARITY | {"lone": 1}), min_size=1, max_size=2), atoms(EFFECT_TERMS)),
)
OUTCOMES = st.tuples(
    st.sampled_from([0.5, 0.5, 0.25, 0]), st.lists(EFFECTS, min_size=1, max_size=2), st.lists(EFFECTS, max_size=2)
)
CASES = st.tuples(st.lists(literals(ACTION_TERMS), max_size=1), st.lists(OUTCOMES, min_size=1, max_size=2))
CONSTRAINT_LITERALS = literals(["U", "V", "b"], ARITY | {"linked": 2, "lone": 1})
CONSTRAINTS = st.tuples(*[st.lists(CONSTRAINT_LITERALS, min_size=1, max_size=2)] * 2)


def effects_text(effects):
    return ", ".join(
        f"when([{', '.join([*conditions(when), 'thing(Z)'])}], {text(fact)})" if when else text(fact)
        for when, fact in effects
    )


def domain_text(cases, constraints):
    lines = [":- dynamic p/1, q/1, r/2, done/0.", BACKGROUND]
    for preconditions, outcomes in cases:
        written = [f"outcome({p}, [{effects_text(adds)}], [{effects_text(deletes)}])" for p, adds, deletes in outcomes]
        lists = (["thing(X)", "thing(Y)", *conditions(preconditions)], written)
        lines.append("action(act(X, Y), [{}], [{}]).".format(*map(", ".join, lists)))
    for number, (relevance, satisfaction) in enumerate(constraints):
        lists = (["thing(U)", "thing(V)", *conditions(relevance)], conditions(satisfaction))
        lines.append("constraint(c{}, [{}], [{}]).".format(number, *map(", ".join, lists)))
    return "\n".join(lines)


@settings(max_examples=150)
@given(
    cases=st.lists(CASES, min_size=1, max_size=2),
    constraints=st.lists(CONSTRAINTS, min_size=1, max_size=2),
    body=st.lists(literals(["X", "Y"]), max_size=1),
    states=st.lists(st.frozensets(st.sampled_from(FACTS)), min_size=6, max_size=6),
)
def test_repaired_rules_fire_exactly_where_the_parent_is_safe(cases, constraints, body, states):
    states = [state for state in states if all(keeps(constraint, state) for constraint in constraints)]
    assume(states)
    domain = pylearner.Domain.from_text(domain_text(cases, constraints))
    rule = f"achieve(done, act(X, Y)) :- {', '.join(['thing(X)', 'thing(Y)', *conditions(body)])}."
    repaired = pylearner.repair(domain, pylearner.Policy.from_text(domain, rule))
    unconstrained = pylearner.Domain.from_text(domain_text(cases, []))
    for x, y in itertools.product(OBJECTS, repeat=2):
        only_this = repaired.text.replace(":-\n", ":- ").replace("achieve(done,", "fires(")
        probe = pylearner.Policy.from_text(
            unconstrained,
            f":- dynamic thing/1.\n{only_this}\nachieve(done, act({x}, {y})) :- once(fires(act({x}, {y}))).",
        )
        binding = {"X": x, "Y": y}
        for state in states:
            following = successors(cases, binding, state)
            safe = bool(following) and all(keeps(each, after) for each in constraints for after in following)
            assert fires(probe, state) == (safe and true(body, binding, state)), (repaired.text, x, y, sorted(state))


def fires(policy, state):
    problem = pylearner.Problem([*(f"thing({x})" for x in OBJECTS), *map(text, sorted(state))], ["done"])
    return policy.act(problem) is not None
