"""Random PDDL tasks, whose types and formulas are drawn without regard to sense."""

TYPES = ["a", "b", "c", "object", "(either b c)"]
MEMBERS = {"a": "ij", "b": "j", "c": "k", "object": "ijk", "(either b c)": "jk"}


class RandomTask:
    """`features` are among adl, derived, numbers, costs and chance. With none, the task is STRIPS."""

    def __init__(self, rng, features):
        self._rng = rng
        self._features = features
        self._signature = rng.choices(TYPES, k=2)

    def texts(self):
        return self._domain(), self._problem()

    def _domain(self):
        first, second = self._signature
        actions = [
            f"""(:action {name} :parameters (?x - {self._rng.choice(TYPES)} ?y - {self._rng.choice(TYPES)})
                  :precondition (and {self._some(self._condition, ["?x", "?y", "k"], 2)})
                  :effect (and {self._some(self._effect, ["?x", "?y", "k"], 2)} {self._effect(["?x", "?y"], 0)}))"""
            for name in ("go", "stay", "turn")
        ]
        if "costs" in self._features:
            actions.append("(:action pay :effect (increase (total-cost) 3))")
        return f"""(define (domain d) (:types b - a c) (:constants k - c)
            (:predicates (p ?x - {first} ?y - {second}) (q ?x) (fixed ?x ?y) (on) (low ?x - a) (high ?x))
            (:functions (f ?x) (g) (size ?x) (price ?x) (tally))
            {self._rules() if "derived" in self._features else ""}
            {" ".join(actions)})"""

    def _rules(self):
        """`low` may recur, even through forall, and `high` may negate it."""

        def plain(*terms):
            return self._condition([*terms, "k"], 1, derived=())

        recurring = self._rng.choice(["(exists (?z) (and {} (low ?z)))", "(forall (?z - a) (imply {} (low ?z)))"])
        return f"""(:derived (low ?x) {plain("?x")}) (:derived (low ?x - a) {recurring.format(plain("?x", "?z"))})
                   (:derived (high ?x - {self._rng.choice(TYPES)}) {self._condition(["?x"], 2, derived=["low"])})"""

    def _problem(self):
        rng = self._rng
        first, second = self._signature
        facts = [f"(p {x} {y})" for x in MEMBERS[first] for y in MEMBERS[second]]
        facts += ["(on)", *(f"(q {x})" for x in "ijk"), *(f"(fixed {x} {y})" for x in "ijk" for y in "ijk")]
        values = [f"(= ({name} {x}) {rng.choice([0, 1, 2, 3, 0.5])})" for name in ("f", "size") for x in "ijk"]
        init = [fact for fact in facts if rng.random() < 0.6] + [value for value in values if rng.random() < 0.9]
        goal = self._condition(["i", "j", "k"], 3, in_goal=True)
        metrics = [
            "",
            "(:metric minimize (total-time))",
            "(:metric minimize (+ (* 2 (total-time)) (total-cost) (tally)))",
        ]
        return f"""(define (problem p) (:domain d) (:objects i - a j - b)
            (:init (= (g) 1) (= (tally) 0) (= (price i) 0) (= (price j) 4) (= (price k) 5) {" ".join(init)})
            (:goal {goal})
            {rng.choice(metrics) if "costs" in self._features else ""})"""

    def _some(self, make, terms, depth):
        return " ".join(make(terms, depth) for _ in range(self._rng.randint(1, 2)))

    def _fact(self, terms, names):
        name = self._rng.choice(names)
        arity = 2 if name in ("p", "fixed", "=") else name != "on"
        return f"({' '.join([name, *self._rng.choices(terms, k=arity)])})"

    def _quantified(self, terms):
        """The variable may hide another of its name."""
        variable = self._rng.choice(["?u", "?v", "?x"])
        return f"({variable} - {self._rng.choice(TYPES)})", [*terms, variable, variable]

    def _condition(self, terms, depth, derived=("low", "high"), in_goal=False):
        rng = self._rng

        def inner(scope=terms):
            return self._condition(scope, depth - 1, derived, in_goal)

        if depth and "adl" in self._features and rng.random() < 0.6:
            keyword = rng.choice(["and", "or", "imply", "not", "forall", "exists"])
            if keyword in ("forall", "exists"):
                variables, scope = self._quantified(terms)
                return f"({keyword} {variables} {inner(scope)})"
            return f"(not {inner()})" if keyword == "not" else f"({keyword} {inner()} {inner()})"
        if "numbers" in self._features and rng.random() < 0.4:
            # A goal about a value that the start lacks is refused, unless it is only an alternative.
            sides = f"{self._expression(terms, 1)} {self._expression(terms, 1)}"
            atom = (
                f"({rng.choice(['<', '<=', '>', '>='])} {sides})"
                if rng.random() < 0.8
                else f"(= (g) {rng.randint(0, 2)})"
            )
        else:
            names = ["q", "fixed", "on", "=", *(derived if "derived" in self._features else ())]
            # A goal's facts must fit their signatures.
            atom = self._fact(terms, [name for name in names if name != "low"] if in_goal else [*names, "p", "p"])
        return atom if rng.random() < 0.65 else f"(not {atom})"

    def _expression(self, terms, depth):
        rng = self._rng
        if depth and rng.random() < 0.3:
            return f"({rng.choice('+-*/')} {self._expression(terms, depth - 1)} (f {rng.choice(terms)}))"
        return rng.choice(["1", "-2", "0.5", "(g)", f"(f {rng.choice(terms)})", f"(size {rng.choice(terms)})"])

    def _effect(self, terms, depth, may_be_chance=True):
        rng, features = self._rng, self._features

        def inner():
            return self._effect(terms, depth - 1, may_be_chance)

        if depth and "chance" in features and may_be_chance and rng.random() < 0.4:
            return rng.choice(["(oneof {} {} (and))", "(probabilistic 1/3 {} 0.5 {})"]).format(inner(), inner())
        if depth and "adl" in features and rng.random() < 0.5:
            if rng.random() < 0.5:
                return f"(when {self._condition(terms, 1)} (and {inner()} {inner()}))"
            variables, scope = self._quantified(terms)
            return f"(forall {variables} {self._effect(scope, depth - 1, False)})"
        if "costs" in features and rng.random() < 0.3:
            amount = rng.choice(["2", "0.5", f"(price {rng.choice(terms)})", f"(* 2 (size {rng.choice(terms)}))"])
            return f"(increase ({rng.choice(['total-cost', 'tally'])}) {amount})"
        if "numbers" in features and rng.random() < 0.6:
            keyword = rng.choice(["increase", "increase", "decrease", "decrease", "assign", "scale-down"])
            return f"({keyword} {rng.choice(['(g)', *(f'(f {term})' for term in terms)])} {self._expression(terms, 0)})"
        fact = self._fact(terms, ["p", "q", "on"])
        return fact if rng.random() < 0.6 else f"(not {fact})"
