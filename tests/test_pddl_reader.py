"""PDDL domains, problems and plans, as they come out in Prolog."""

import pickle
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from pylearner.errors import InputError, SetupError
from pylearner.pddl import format_action, plan_cost, read_domain, read_plan, read_problem

ROOT = Path(__file__).parent.parent
ORCHARD = ROOT / "examples" / "pddl" / "orchard"

DOMAIN = """(define (domain garage)
  (:requirements :typing :adl :fluents)
  (:types car van - vehicle bay)
  (:constants street - bay)
  (:predicates (at ?v - vehicle ?b - bay) (shut ?b - bay) (is-clean ?v - vehicle))
  (:functions (distance ?a ?b - bay) (total-cost) - number)
  (:action drive
    :parameters (?car - car ?from ?to-bay - bay)
    :precondition (and (not (shut ?to-bay)) (not (= ?from ?to-bay)) (at ?car ?from))
    :effect (and (at ?car ?to-bay) (not (at ?car ?from)) (increase (total-cost) (distance ?from ?to-bay))))
  (:action wash
    :parameters (?v - (either van car))
    :precondition (at ?v street)
    :effect (and (is-clean ?v) (increase (total-cost) 3))))
"""
PROBLEM = """(define (problem park)
  (:domain garage)
  (:objects mini - car 1 - bay)
  (:init (at mini street) (= (distance street 1) 4))
  (:goal (and (at mini 1) (not (shut 1))))
  (:metric minimize (total-cost)))
"""


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def read(domain=DOMAIN, problem=PROBLEM):
    parsed = read_domain(domain, "d.pddl")
    return parsed, read_problem(parsed, problem, "p.pddl")


def clauses(body):
    return read_domain(f"(define (domain d) {body})", "d.pddl").prolog.splitlines()


def refusal(domain=DOMAIN, problem=PROBLEM):
    with pytest.raises(InputError) as caught:
        read(domain, problem)
    return str(caught.value)


def prolog_output(program, tmp_path):
    path = tmp_path / "program.pl"
    path.write_text(program)
    done = subprocess.run(["swipl", "-q", "-g", "main", "-t", "halt", path], capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def test_actions_bind_their_parameters_before_testing_them():
    domain, _ = read()
    assert domain.name == "garage"
    assert [line for line in domain.prolog.splitlines() if line.startswith("action(")] == [
        "action(drive(Car, From, ToBay), [at(Car, From), car(Car), bay(ToBay), From \\== ToBay, \\+ shut(ToBay)], "
        "[at(Car, ToBay)], [at(Car, From)]).",
        "action(wash(V), [at(V, street), car_or_van(V)], ['is-clean'(V)], []).",
    ]


def test_predicates_and_what_they_imply_are_declared():
    lines = set(read()[0].prolog.splitlines())
    assert {":- dynamic(('is-clean')/1).", ":- dynamic((car_or_van)/1).", ":- dynamic((at)/2)."} <= lines
    assert {line for line in lines if line.startswith("type_implied_by(vehicle")} == {
        f"type_implied_by(vehicle(X), {fact})."
        for fact in ("car(X)", "van(X)", "car_or_van(X)", "at(X, _)", "'is-clean'(X)")
    }
    assert not any(line.startswith("type_implied_by(car(") for line in lines)


def test_a_problem_lists_objects_under_all_their_types():
    _, problem = read()
    assert problem.name == "park"
    types = ["bay('1')", "bay(street)", "car(mini)", "car_or_van(mini)", "vehicle(mini)"]
    assert sorted(problem.init) == ["at(mini, street)", *types]
    assert problem.goal == ("at(mini, '1')", "\\+ shut('1')")


def test_goals_keep_their_order_without_duplicates():
    goal = "(shut 1) (not (= mini 1)) (and (shut 1) (= 1 1)) (not (not (shut street)))"
    _, problem = read(problem=edited(PROBLEM, "(at mini 1) (not (shut 1))", goal))
    assert problem.goal == ("shut('1')", "mini \\== '1'", "'1' == '1'", "shut(street)")


def test_a_signature_that_an_action_can_break_implies_nothing():
    lines = clauses("""(:types a) (:predicates (p ?x - a))
        (:action spoil :parameters (?x) :effect (p ?x)) (:action use :parameters (?x - a) :precondition (p ?x))""")
    assert "action(spoil(X), [object(X)], [p(X)], [])." in lines
    assert "action(use(X), [p(X), a(X)], [], [])." in lines
    assert "type_implied_by(a(X), p(X))." not in lines


def test_a_type_keeps_clear_of_a_predicate_with_its_name():
    lines = clauses("(:types a a_type) (:predicates (a ?x)) (:action go :parameters (?x - a) :effect (a ?x))")
    assert "action(go(X), [a_type_type(X)], [a(X)], [])." in lines


def test_an_object_of_either_type_has_both():
    _, problem = read(problem=edited(PROBLEM, "mini - car", "mini - (either car van)"))
    assert {"car(mini)", "van(mini)"} <= set(problem.init)


def test_names_that_differ_by_hyphen_and_underscore_stay_apart():
    lines = clauses("""(:predicates (a-b ?x - object) (a_b ?x))
        (:action go :parameters (?x-y ?x_y ?1) :precondition (and (a-b ?x-y) (a_b ?x_y) (a-b ?1)) :effect (and))""")
    assert "action(go(XY, XY_, V1), ['a-b'(XY), a_b(XY_), 'a-b'(V1)], [], [])." in lines
    assert ":- dynamic((object)/1)." not in lines


def test_every_prolog_operator_can_be_a_name(tmp_path):
    listing = "main :- forall((current_op(_, _, Name), atom_chars(Name, [C|_]), char_type(C, alpha)), writeln(Name))."
    names = sorted(set(prolog_output(listing, tmp_path)))
    assert "table" in names
    texts, expected = [], []
    for name in names:
        for arguments in ([], [name], [name, name]):
            fact = format_action(name, arguments)
            condition = f"(and {fact} (= {name} {name}) (not (= {name} {name})) (not {fact}))"
            domain, problem = read(
                f"""(define (domain d) (:constants {name}) (:predicates ({name} {"?x " * len(arguments)}))
                    (:action {name} :precondition {condition} :effect {fact}))""",
                f"(define (problem p) (:domain d) (:init {fact}) (:goal {condition}))",
            )
            texts.append(f"{domain.prolog}[{', '.join(problem.init + problem.goal)}].\n")
            term = f"{name}({','.join(arguments)})" if arguments else name
            tests = f"{term},==({name},{name}),\\==({name},{name}),\\+({term})"
            expected += [f":-(dynamic(/({name},{len(arguments)})))", f"action({name},[{tests}],[{term}],[])"]
            expected += [f"[{term},{tests}]"]
    (tmp_path / "terms.txt").write_text("".join(texts))
    echo = f"""main :- read_file_to_terms('{tmp_path / "terms.txt"}', Terms, []),
                       forall(member(Term, Terms), (write_canonical(Term), nl))."""
    assert prolog_output(echo, tmp_path) == expected


@pytest.mark.parametrize(
    "rewrite",
    [
        str.upper,
        lambda text: text.replace("\n", " ; café (\r\n"),
        lambda text: text.replace("\n", " ; old line ends\r"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace(" - ", " -"),
        lambda text: text.replace("(and ", "(and (and) () (and (and)) "),
        lambda text: text.replace("(:requirements :typing :adl :fluents)", ""),
        lambda text: text.replace("1 - bay", "street 1 - bay - van"),
        lambda text: text.replace("(:init", "(:init (at mini street) (not (shut 1)) (= (distance street 1) 4.0)"),
    ],
)
def test_ordinary_spellings_read_alike_and_silently(rewrite, capsys):
    assert read(rewrite(DOMAIN), rewrite(PROBLEM)) == read()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(at ?v street)", "(or (at ?v street) (shut street))", "13: action wash: disjunctions"),
        ("(at ?v street)", "(imply (at ?v street) (shut street))", "13: action wash: disjunctions"),
        ("(at ?v street)", "(not (and (at ?v street) (shut street)))", "13: action wash: disjunctions"),
        ("(at ?v street)", "(exists (?b) (at ?v ?b))", "13: action wash: existential quantifiers"),
        ("(at ?v street)", "(not (forall (?b) (at ?v ?b)))", "13: action wash: universal quantifiers"),
        ("(at ?v street)", "(> (total-cost) 1)", "13: action wash: numeric fluents"),
        ("(at ?v street)", "(= (total-cost) 1)", "13: action wash: numeric fluents"),
        ("(is-clean ?v) ", "(when (shut street) (is-clean ?v))", "14: action wash: conditional effects"),
        ("(total-cost) 3", "(distance street street) 3", "14: action wash: numeric fluents"),
        ("(total-cost) 3", "(total-cost) (* 2 3)", "14: action wash: numeric expressions"),
        ("(total-cost) 3", "(total-cost) 0.5", "14: action wash: negative or fractional action costs"),
        ("(:action wash", "(:durative-action wash", "11: durative actions"),
        ("(:action wash", "(:derived (shut ?b) (and)) (:action wash", "11: derived predicates"),
        ("- number", "- bay", "6: object fluents"),
        ("(at ?v street)", "(att ?v street)", "13: action wash: undefined predicate att in (att ?v street) (did you"),
        ("(at ?v street)", "(at ?w street)", "13: action wash: undefined variable ?w"),
        ("(at ?v street)", "(at ?v)", "13: action wash: predicate 'at' of arity 2 used with 1"),
        ("(is-clean ?v) ", "(= ?v ?v)", "14: action wash: an effect cannot change equality"),
        ("?car - car", "?car - cars", "8: undefined type cars (did you mean car?)"),
        ("?car - car", "?from - car", "8: action drive: a second parameter called ?from"),
        ("vehicle bay", "vehicle vehicle - car bay", "3: the type car is its own supertype"),
        (":precondition (at", ":preconditions (at", "13: action wash: expected :parameters, :precondition or"),
        ("(:action wash", "(:action drive", "11: a second action called drive"),
        ("(:constants", "(:constant", "4: unknown section :constant (did you mean :constants?)"),
        ("(shut ?b - bay)", "(== ?a ?b)", "5: the name == must start with a letter"),
        ("street - bay)", "street - bay", "4: this '(' is never closed"),
        ("street - bay)", "street - bay))", "4: the definition ends here"),
        ("street - bay", "café - bay", "4: the character 'é' is allowed only in a comment"),
        pytest.param("(at ?v street)", "(and " * 9999 + ")" * 9999, "13: parentheses are nested more", id="deep"),
        pytest.param(DOMAIN, PROBLEM, "1: this file is a PDDL problem, but a domain is expected", id="problem"),
        pytest.param(DOMAIN, "; nothing", " the file holds no PDDL", id="empty"),
    ],
)
def test_a_domain_is_refused_with_line_and_cause(old, new, message):
    assert refusal(domain=edited(DOMAIN, old, new)).startswith(f"d.pddl:{message}")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(at mini street)", "(at mimi street)", "4: :init: undefined object mimi in (at mimi street) (did you mean"),
        ("(at mini street)", "(at 1 street)", "4: :init: 1 is not of type vehicle"),
        ("(at mini street)", "(shut 1) (not (shut 1))", "4: :init: (shut 1) is both true and false"),
        ("(at mini street)", "(at 10 (shut 1))", "4: :init: timed initial literals"),
        ("(at mini street)", "(= (distance street 1) 5)", "4: :init: (distance street 1) is given two values"),
        ("(at mini 1)", "(exists (?v) (at ?v 1))", "5: :goal: existential quantifiers"),
        ("(:goal (and (at mini 1) (not (shut 1))))", "", "1: the problem has no :goal section"),
        ("minimize", "maximize", "6: metrics other than"),
        ("garage", "harbour", "2: the problem says (:domain harbour), but the domain given is garage"),
        pytest.param(PROBLEM, DOMAIN, "1: this file is a PDDL domain, but a problem is expected", id="domain"),
    ],
)
def test_a_problem_is_refused_with_line_and_cause(old, new, message):
    assert refusal(problem=edited(PROBLEM, old, new)).startswith(f"p.pddl:{message}")


def test_nesting_just_within_the_limit_is_read():
    assert read(edited(DOMAIN, "(at ?v street)", "(and " * 197 + "(at ?v street)" + ")" * 197)) == read()


def test_a_missing_parser_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "fast_downward.translate", None)
    with pytest.raises(SetupError, match=r"pylearner\[pddl\]"):
        read()


def test_costs_add_up_after_pickling():
    domain, problem = pickle.loads(pickle.dumps(read()))
    assert plan_cost(domain, problem.costs, [("wash", ["mini"]), ("drive", ["mini", "street", "1"])]) == 7
    assert plan_cost(domain, problem.costs, []) == 0
    with pytest.raises(InputError, match=re.escape("p.pddl: :init: no value for (distance 1 street)")):
        plan_cost(domain, problem.costs, [("drive", ["mini", "1", "street"])])
    with pytest.raises(InputError, match="did you mean wash"):
        plan_cost(domain, problem.costs, [("wish", ["mini"])])


def test_a_domain_without_costs_reports_none():
    domain, problem = read(re.sub(r"\(increase \(total-cost\) (3|\(.*?\))\)", "", DOMAIN))
    assert problem.costs is None
    assert plan_cost(domain, problem.costs, [("wash", ["mini"])]) is None


def test_plans_are_read_with_their_lines():
    text = f"; a plan\r\n\r\n0.0: (PICK-UP A 1) [1.0]\r\n( wait ) ; rest\r\n{format_action('stack', ['a', 'b'])}"
    assert read_plan(text, "plan") == [(3, "'pick-up'(a, '1')"), (4, "wait"), (5, "stack(a, b)")]


@pytest.mark.parametrize("line", ["stack(a, b).", "()", "(stack a", "(a) (b)"])
def test_a_line_that_is_no_action_is_refused(line):
    with pytest.raises(InputError, match=r"^plan:2: expected one \(ACTION"):
        read_plan(f"(wait)\n{line}", "plan")


def test_the_example_is_read():
    domain = read_domain((ORCHARD / "domain.pddl").read_text(), "domain.pddl")
    problems = [read_problem(domain, path.read_text(), path.name) for path in ORCHARD.glob("*/*.pddl")]
    assert len(problems) == 11
    assert all(problem.costs and set(problem.goal) - set(problem.init) for problem in problems)


def test_damaged_files_are_read_or_refused_with_a_place(capsys):
    rng = random.Random(0)
    words = re.findall(r"[^\s()]+", DOMAIN + PROBLEM)
    messages = []
    for _ in range(1000):
        texts = [DOMAIN, PROBLEM]
        which = rng.randrange(2)
        part = rng.choice([*re.finditer(r"[^\s()]+", texts[which]), *re.finditer(r"\([^()]*\)", texts[which])])
        word = rng.choice(words)
        damage = rng.choice(["", "()", "(())", word, f"({word})", f"({part[0]})", f"{part[0]} {word}"])
        texts[which] = f"{texts[which][: part.start()]} {damage} {texts[which][part.end() :]}"
        try:
            read(*texts)
        except InputError as error:
            messages.append(str(error))
    assert len(messages) > 500
    assert [message for message in messages if not re.match(r"[dp]\.pddl:\d+: .+$", message)] == []
    assert capsys.readouterr() == ("", "")


def random_task(rng):
    """One action of two parameters, whose types and facts are drawn without regard to the signatures."""
    types = ["a", "b", "c", "object", "(either b c)"]
    members = {"a": "ij", "b": "j", "c": "k", "object": "ijk", "(either b c)": "jk"}
    first, second = rng.choices(types, k=2)

    def literals(predicates):
        facts = [f"({rng.choice(predicates)} {' '.join(rng.choices(['?x', '?y', 'k'], k=2))})" for _ in range(2)]
        return " ".join(fact if rng.random() < 0.6 else f"(not {fact})" for fact in facts)

    domain = f"""(define (domain d) (:types b - a c) (:constants k - c) (:predicates (p ?x - {first} ?y - {second}))
        (:action go :parameters (?x - {rng.choice(types)} ?y - {rng.choice(types)})
          :precondition (and {literals("ppp=")}) :effect (and {literals("p")})))"""
    init = " ".join(f"(p {x} {y})" for x in members[first] for y in members[second] if rng.random() < 0.7)
    return domain, f"(define (problem p) (:domain d) (:objects i - a j - b) (:init {init}) (:goal (and)))"


def test_prolog_and_the_validator_agree_on_which_plans_are_legal(tmp_path):
    validator = runpy.run_path(str(ROOT / "benchmarks" / "validator.py"))
    paths = [tmp_path / name for name in ("domain", "problem", "plan")]

    def is_legal(plan):
        paths[2].write_text("\n".join(format_action("go", step) for step in plan))
        try:
            return validator["validate"](*paths) == len(plan)
        except validator["InvalidPlan"]:
            return False

    program = r"""
        holds(_, X == Y) :- !, X == Y.
        holds(_, X \== Y) :- !, X \== Y.
        holds(State, \+ Fact) :- !, \+ member(Fact, State).
        holds(State, Fact) :- member(Fact, State).
        step(Action, X-Y, State, Next) :-
            copy_term(Action, action(go(X, Y), Conditions, Adds, Deletes)),
            maplist(holds(State), Conditions), subtract(State, Deletes, Kept), append(Adds, Kept, Next).
        main :- forall(( task(N, Action, Init), step(Action, X-Y, Init, Next), step(Action, Z-W, Next, _) ),
                       format("~w ~w~w ~w~w~n", [N, X, Y, Z, W])).
    """
    rng = random.Random(0)
    steps = [x + y for x in "ijk" for y in "ijk"]
    legal = set()
    for number in range(60):
        texts = random_task(rng)
        domain, problem = read(*texts)
        action = next(line for line in domain.prolog.splitlines() if line.startswith("action("))
        program += f"task({number}, {action[:-1]}, [{', '.join(problem.init)}]).\n"
        for path, text in zip(paths, texts, strict=False):
            path.write_text(text)
        legal |= {f"{number} {one} {two}" for one in steps if is_legal([one]) for two in steps if is_legal([one, two])}
    assert len(legal) > 50
    assert set(prolog_output(program, tmp_path)) == legal
