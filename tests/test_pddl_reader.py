"""PDDL domains, problems and plans, as they come out in Prolog."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pddl_tasks import RandomTask

from pylearner.errors import InputError, SetupError
from pylearner.pddl import format_action, read_domain, read_problem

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


def clauses_of(domain):
    return re.findall(r"\S.*?\.(?=\s)", domain.prolog)


def clauses(body):
    return clauses_of(read_domain(f"(define (domain d) {body})", "d.pddl"))


def translated(*texts):
    domain, problem = read(*texts)
    return clauses_of(domain), problem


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
    assert [line for line in clauses_of(domain) if line.startswith("action(")] == [
        "action(drive(Car, From, ToBay), [at(Car, From), car(Car), bay(ToBay), From \\== ToBay, \\+ shut(ToBay)], "
        "[at(Car, ToBay)], [at(Car, From)]).",
        "action(wash(V), [at(V, street), car_or_van(V)], ['is-clean'(V)], []).",
    ]


def test_predicates_and_what_they_imply_are_declared():
    lines = set(clauses_of(read()[0]))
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
    assert sorted(problem.init) == sorted(["at(mini, street)", "distance(street, '1', 4)", *types])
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
    assert "action(go(XY, XY2, V1), ['a-b'(XY), a_b(XY2), 'a-b'(V1)], [], [])." in lines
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
            expected += [f"action({name},[{tests}],[{term}],[])", f":-(dynamic(/({name},{len(arguments)})))"]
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
        lambda text: f'(in-package "PDDL")\n{text}',
        lambda text: DOMAIN + PROBLEM,
        lambda text: text.replace("(:domain garage)", "(:domain p01-domain)"),
        lambda text: text.replace("(total-cost)", "total-cost").replace("total-cost - number", "- number"),
        lambda text: text.replace("1 - bay", "street 1 - bay - van"),
        lambda text: text.replace("(:init", "(:init (at mini street) (not (shut 1)) (= (distance street 1) 4.0)"),
    ],
)
def test_ordinary_spellings_read_alike_and_silently(rewrite, capsys):
    assert translated(rewrite(DOMAIN), rewrite(PROBLEM)) == translated()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(:action wash", "(:durative-action wash", "11: durative actions are not supported"),
        ("(:action wash", "(:process wash", "11: processes are not supported"),
        ("(:action wash", "(:event wash", "11: events are not supported"),
        ("(:action wash", "(:task wash", "11: hierarchical tasks are not supported"),
        ("(:action wash", "(:method wash", "11: hierarchical tasks are not supported"),
        ("(at ?v street)", "(preference p (at ?v street))", "13: action wash: preferences are not supported"),
        ("(is-clean ?v) ", "(forall (?b) (oneof (shut ?b) (and)))", "14: action wash: chance effects inside forall"),
        ("(is-clean ?v) ", "(probabilistic (total-cost) (and))", "14: action wash: probabilities that depend on"),
        ("(is-clean ?v) ", "(probabilistic -0.1 (is-clean ?v))", "14: action wash: the probability -0.1 is negative"),
        ("(is-clean ?v) ", "(probabilistic 3/4 () .5 ())", "14: action wash: the probabilities sum to 1.25, which"),
        ("(is-clean ?v) ", "(probabilistic 1/0 ())", "14: action wash: division by zero"),
        ("(is-clean ?v) ", "(probabilistic 0.5)", "14: action wash: expected (probabilistic PROBABILITY EFFECT"),
        ("(is-clean ?v) ", "(oneof (shut street) ())" * 13, "14: action wash: the action has more than 4,096"),
        ("(is-clean ?v) ", "(or (is-clean ?v) (shut street))", "14: action wash: or has no meaning here"),
        ("(is-clean ?v) ", "(when (is-clean ?v))", "14: action wash: expected (when CONDITION EFFECT)"),
        ("(at ?v street)", "(forall ?b (shut ?b))", "13: action wash: expected a fact or (forall (?VARIABLE"),
        ("(at ?v street)", "(and (exists (?b) (shut ?b)) (shut ?b))", "13: action wash: undefined variable ?b"),
        ("(at ?v street)", "(> (distanse street street) 1)", "13: action wash: undefined function distanse in"),
        ("(at ?v street)", "(distance street street)", "13: action wash: distance is a function, not a predicate"),
        ("(total-cost) 3", "(total-cost) -3", "14: action wash: the cost is negative"),
        ("(total-cost) 3", "(total-cost) (/ 3 (- 1 1))", "14: action wash: division by zero in (/ 3 (- 1 1))"),
        ("(total-cost) 3", "(total-cost) 1e99", "14: action wash: the number 1e99 is too large"),
        ("(increase (total-cost) 3", "(assign (total-cost) 3", "14: action wash: total-cost can only be increased"),
        ("(:action wash", "(:derived (is-clean ?v) (and)) (:action wash", "14: action wash: an effect cannot change"),
        ("(:action wash", "(:derived (open ?b) (and)) (:action wash", "11: derived predicate open: (open ?b) is not"),
        (
            "(:action wash",
            "(:derived (shut ?b) (imply (shut street) (= ?b street))) (:action wash",
            "11: derived predicate shut: a cycle through negation",
        ),
        ("(at ?v street)", "(at v street)", "13: action wash: undefined object v in (at v street) (did you mean ?v?);"),
        ("(at ?v street)", "(and (at ?v street)", "13: this '(' is never closed: (and ...) is still open at :effect"),
        ("(shut ?b - bay)", "(shut ?b - bay", "5: this '(' is never closed: (shut ...) is still open at (is-clean"),
        ("(at ?v street)", "(at ?v street))", "13: the section ends here, but ':effect' follows"),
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
        ("(at mini street)", "(oneof (shut 1) (shut street))", "4: :init: uncertain start states are not supported"),
        ("(at mini street)", "(at mini street", "4: this '(' is never closed: (at ...) is still open at (="),
        ("1) 4)", "1) -4)", "4: :init: the cost is negative"),
        ("1) 4)", "1) far)", "4: :init: undefined function far"),
        ("(at mini 1)", "(preference p (at mini 1))", "5: :goal: preferences are not supported"),
        ("(at mini 1)", "(> (distance 1 1) 0)", "5: :goal: (distance 1 1) has no value in :init"),
        ("(at mini 1)", "(< (total-cost) 9)", "5: :goal: goals about total-cost are not supported"),
        ("(:metric", "(:constraints (and)) (:metric", "6: trajectory constraints are not supported"),
        ("(:metric", "(:htn) (:metric", "6: hierarchical tasks are not supported"),
        ("(total-cost)", "(is-violated p)", "6: :metric: preferences are not supported"),
        ("(total-cost)", "(* (total-cost) (total-time))", "6: :metric: metrics other than weighted sums"),
        pytest.param(PROBLEM, PROBLEM * 2, "7: a second problem follows the first", id="two"),
        ("(:goal (and (at mini 1) (not (shut 1))))", "", "1: the problem has no :goal section"),
        ("minimize", "maximize", "6: :metric: the metric makes a cost negative"),
        pytest.param(PROBLEM, DOMAIN, "1: this file is a PDDL domain, but a problem is expected", id="domain"),
    ],
)
def test_a_problem_is_refused_with_line_and_cause(old, new, message):
    assert refusal(problem=edited(PROBLEM, old, new)).startswith(f"p.pddl:{message}")


def test_a_problem_that_does_not_fit_is_said_to_be_for_another_domain():
    message = refusal(problem=PROBLEM.replace("garage", "harbour").replace("shut", "moored"))
    assert message.endswith("the problem says (:domain harbour), but the domain given is garage")


def test_an_action_may_name_an_object_that_the_problem_declares():
    _, problem = read(edited(DOMAIN, "(:constants street - bay)", ""), edited(PROBLEM, "1 - bay", "street 1 - bay"))
    assert problem == read()[1]


def test_nesting_just_within_the_limit_is_read():
    assert translated(edited(DOMAIN, "(at ?v street)", "(and " * 197 + "(at ?v street)" + ")" * 197)) == translated()
    assert translated(edited(DOMAIN, "(at ?v street)", "(not " * 196 + "(at ?v street)" + ")" * 196)) == translated()


def test_a_missing_parser_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "fast_downward.translate", None)
    with pytest.raises(SetupError, match=r"pylearner\[pddl\]"):
        read()


def test_the_example_is_read():
    domain = read_domain((ORCHARD / "domain.pddl").read_text(), "domain.pddl")
    problems = [read_problem(domain, path.read_text(), path.name) for path in ORCHARD.glob("*/*.pddl")]
    assert len(problems) == 11
    assert all(set(problem.goal) - set(problem.init) for problem in problems)


def test_damaged_files_are_read_or_refused_with_a_place(capsys):
    rng = random.Random(0)
    samples = [(DOMAIN, PROBLEM), RandomTask(rng, ["adl", "derived", "numbers", "costs", "chance"]).texts()]
    messages = []
    for _ in range(500):
        texts = list(rng.choice(samples))
        words = re.findall(r"[^\s()]+", "".join(texts))
        which = rng.randrange(2)
        part = rng.choice([*re.finditer(r"[^\s()]+", texts[which]), *re.finditer(r"\([^()]*\)", texts[which])])
        word = rng.choice(words)
        damage = rng.choice(["", "(", ")", "()", "(())", word, f"({word})", f"({part[0]})", f"{part[0]} {word}"])
        texts[which] = f"{texts[which][: part.start()]} {damage} {texts[which][part.end() :]}"
        try:
            read(*texts)
        except InputError as error:
            messages.append(str(error))
    assert len(messages) > 250
    assert [message for message in messages if not re.match(r"[dp]\.pddl:\d+: .+$", message)] == []
    assert capsys.readouterr() == ("", "")
