:- use_module(library(plunit)).
:- use_module('../../prolog/policy/episode').
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/verify/lookups').
:- use_module('../../prolog/verify/ties').
:- use_module('../../prolog/world/domain').

:- begin_tests(ties).

tree(Policy, Tree) :-
    install_domain(":- dynamic icy/1. action(go(Y), [at(X), road(X, Y)], [at(Y)], [at(X)]).", roads),
    install_policy(Policy, policy),
    Goals = [at(b), at(c)],
    start_problem(problem([at(a), road(a, b), road(a, c), icy(b), icy(c)], Goals)),
    watching_lookups(Goals, tie_tree(Action, decision(Action, _), Tree)).

test(facts, Tree == tie([fact(road(a, b))-answer(go(b)), fact(road(a, c))-answer(go(c))])) :-
    tree("achieve(at(b), go(_)).", Tree).

test(goals, Tree == tie([open(at(b))-answer(go(b)), open(at(c))-answer(go(c))])) :-
    tree("achieve(at(Y), go(Y)).", Tree).

test(a_later_alternative_loses_in_every_order, Tree == answer(go(c))) :-
    tree("achieve(at(b), go(Y)) :- ( Y = c ; Y = b ).", Tree).

test(a_lookup_that_changes_nothing_is_no_tie, Tree == answer(go(c))) :-
    tree("achieve(at(b), go(c)) :- icy(_).", Tree).

test(a_list, Tree == tie([any-answer(go(b)), any-answer(go(c))])) :-
    tree("achieve(at(b), go(Y)) :- findall(Z, icy(Z), Zs), member(Y, Zs).", Tree).

test(the_clauses_are_put_back, After =@= Before) :-
    tree("achieve(at(Y), go(Y)) :- icy(Y).", _),
    findall(Body, clause(decision(_, _), Body), Before),
    catch(watching_lookups([], throw(stop)), stop, true),
    findall(Body, clause(decision(_, _), Body), After),
    assertion(\+ ( sub_term(Term, After), Term == pyl_lookups )).

:- end_tests(ties).
