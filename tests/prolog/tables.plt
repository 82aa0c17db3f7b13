:- use_module(library(plunit)).
:- use_module(library(ugraphs)).
:- use_module('../../prolog/policy/episode').
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/world/compile').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/state').

:- begin_tests(tables).

wiring("action(join(A, B), [pin(A), pin(B)], [wire(A, B)], []). action(cut(A, B), [wire(A, B)], [], [wire(A, B)]). ").

start(Rules, Facts) :-
    wiring(Actions),
    string_concat(Actions, Rules, Domain),
    install_domain(Domain, test),
    load_state(Facts).

closure(":- table linked/2. linked(A, B) :- linked(A, C), wire(C, B). linked(A, B) :- wire(A, B).").
closure(":- table linked/2. linked(A, B) :- wire(A, C), linked(C, B). linked(A, B) :- wire(A, B).").
closure(":- table linked/2. linked(A, B) :- linked(A, C), linked(C, B). linked(A, B) :- wire(A, B).").
closure(":- table linked/2. linked(A, B) :- wire(A, C), ( C = B ; on(C, B) ). on(C, B) :- linked(C, B).").
closure(":- table linked/2, on/2. linked(A, B) :- on(A, C), wire(C, B). on(A, A) :- pin(A). on(A, B) :- linked(A, B).").

random_change :-
    random_between(1, 6, A),
    random_between(1, 6, B),
    (   perform(cut(A, _), _, _), maybe -> true ; perform(join(A, B), _, _) ).

agrees_with_closure :-
    findall(A-B, holds(wire(A, B)), Wires),
    vertices_edges_to_ugraph([], Wires, Graph),
    transitive_closure(Graph, Closure),
    edges(Closure, Edges),
    random_between(1, 6, X),
    random_between(1, 6, Y),
    random_permutation([X-Y, X-_, _-Y, _-_], Questions),
    forall(member(From-To, Questions),
           ( findall(From-To, holds(linked(From, To)), Found), findall(From-To, member(From-To, Edges), Found) )).

test(a_closure_follows_the_state, forall(closure(Rules))) :-
    set_random(seed(1)),
    start(Rules, [pin(1), pin(2), pin(3), pin(4), pin(5), pin(6), wire(1, 2), wire(2, 3), wire(3, 1), wire(4, 5)]),
    forall(between(1, 40, _),
           ( random_change, forall(between(1, 2, _), snapshot(( random_change, agrees_with_closure ))),
             agrees_with_closure
           )).

test(recursion_may_pass_through_for_all, Safe == [a, b, c]) :-
    start(":- table safe/1. safe(A) :- pin(A), \\+ ( wire(A, B), \\+ safe(B) ).",
          [pin(a), pin(b), pin(c), pin(d), pin(e), wire(a, b), wire(a, c), wire(b, c), wire(d, e), wire(e, d)]),
    findall(Pin, holds(safe(Pin)), Safe).

test(a_cycle_through_negation_is_refused, throws(pylearner_error(test:1, cycle_through_negation(win/1, win/1)))) :-
    start(":- table win/1. win(A) :- wire(A, B), \\+ win(B).", []).

test(a_policy_may_table_its_own, Actions == [cut(a, b), cut(b, a)]) :-
    start("", []),
    install_policy(":- table live/1. live(a). live(B) :- live(A), wire(A, B).
                    achieve(_, cut(A, B)) :- live(A), wire(A, B).", policy),
    start_problem(problem([wire(c, d), wire(a, b), wire(b, a)], [wire(d, d)])),
    findall(Action, decision(Action, _), Actions).

test(a_helper_waits_for_its_arguments, [forall(differ(Rules)), Actions == [pair(a, b), pair(b, a)]]) :-
    string_concat("action(pair(A, B), [differ(A, B), pin(A), pin(B)], [], []). ", Rules, Domain),
    start(Domain, [pin(a), pin(b)]),
    findall(pair(A, B), legal(pair(A, B)), Actions).

differ("differ(X, X) :- !, fail. differ(_, _).").
differ("differ(X, Y) :- X \\= Y.").
differ("differ(X, Y) :- apart(X, Y). apart(X, Y) :- \\+ X = Y.").
differ("differ(X, Y) :- ( X = Y -> fail ; true ).").
differ("differ(X, Y) :- not(X = Y).").

test(a_sum_waits_for_its_inputs, Actions == [raise(3)]) :-
    start("action(raise(M), [M < 4, M is N + 1, pin(N)], [], []).", [pin(2), pin(3)]),
    findall(raise(Level), legal(raise(Level)), Actions).

test(a_route_follows_the_fluents_of_its_link, Hops == [b, c]) :-
    start("", []),
    install_policy("step(at(A), at(B)) :- wire(A, B).", policy),
    start_problem(problem([pin(a), wire(a, b), wire(b, z), wire(a, c), wire(c, d), wire(d, z)], [wire(z, z)])),
    findall(Next, ( member(Action, [join(a, a), cut(b, z)]), advance(Action),
                    policy_holds(toward(step, at(a), at(z), at(Next))) ), Hops).

test(a_cheapest_route_has_the_fewest_hops_among_equals, Hops == [a-b-2, b-z-1, c-z-1]) :-
    start("", []),
    install_policy("toll(a, z, 9). toll(a, b, 1). toll(b, c, 0). toll(c, b, 0). toll(b, z, 1). toll(c, z, 1).", policy),
    findall(From-Next-Cost, ( member(From, [a, b, c, z]), policy_holds(toward(toll, From, z, Next, Cost)) ), Hops).

test(a_policy_keeps_its_own_toward) :-
    start("", []),
    install_policy("toward(a, b, c, d, e).", policy),
    once(policy_holds(toward(a, b, c, d, e))).

test(a_cache_whose_entries_were_all_deleted_can_be_freed) :-
    pyl_caches:cache(emptied, [], Cache),
    forall(member(Key, [one, two]), trie_insert(Cache, Key, true)),
    forall(member(Key, [one, two]), trie_delete(Cache, Key, _)),
    pyl_caches:forget_caches(emptied),
    assertion(\+ pyl_caches:up_to_date(emptied, [])).

:- end_tests(tables).
