:- use_module(library(plunit)).
:- use_module('../../prolog/world/chance').
:- use_module('../../prolog/world/compile').
:- use_module('../../prolog/world/conditions').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/limits').
:- use_module('../../prolog/world/state').

:- begin_tests(world).

start(Facts) :-
    install_domain("action(go(X, Y), [\\+ shut(Y), at(X), road(X, Y)], [at(Y), seen(Y)], [at(X)]). road(home, a).",
                   roads),
    load_state(Facts).

test(tests_wait_for_their_variables, Actions == [go(a, c)]) :-
    start([at(a), road(a, b), road(a, c), shut(b)]),
    legal_actions(Actions).

test(only_real_changes_are_reported, Added-Removed == [seen(a)]-[]) :-
    start([at(a), road(a, a)]),
    perform(go(a, a), Added, Removed).

test(an_illegal_action_changes_nothing, Fluents == [at(a)]) :-
    start([at(a)]),
    \+ perform(go(a, b), _, _),
    current_fluents(Fluents).

test(successor_agrees_with_perform, Next == Reached) :-
    start([at(a), road(a, b)]),
    outcomes(go(a, b), [Outcome]),
    outcome_fluents([at(a)], Outcome, Next),
    perform(go(a, b), _, _),
    current_fluents(Reached).

test(added_facts_are_found_first, Places == [b, z]) :-
    start([at(a), seen(z), road(a, b)]),
    perform(go(a, b), _, _),
    findall(Place, holds(seen(Place)), Places).

test(a_state_replaces_the_last, forall(member(Roads, [[], [road(a, b)], [road(b, a)]]))) :-
    start([at(a), road(a, b)]),
    load_state([at(b)|Roads]),
    current_facts(Facts),
    assertion(Facts == [at(b), road(home, a)|Roads]).

test(facts_hide_a_builtin_only_while_they_are_loaded) :-
    start([succ(1, 5)]),
    \+ holds(succ(1, 2)),
    load_state([]),
    holds(succ(1, 2)).

test(literals_are_found_inside_constructs, Literals =@= [p(X), q(X), r(_)]) :-
    Body = ( p(X), \+ findall(X, q(X), List), maplist(r, List) ),
    findall(Literal, body_literal(Body, Literal), Found),
    Found = [p(X), q(X), _],
    Literals = Found.

test(a_seed_repeats_its_choices, First == Second) :-
    with_chance(seed(7), random_permutation([a, b, c, d, e], First)),
    with_chance(seed(7), random_permutation([a, b, c, d, e], Second)).

test(an_exhaustive_run_gives_every_choice, Count == 6) :-
    aggregate_all(count, with_chance(exhaustive, random_permutation([a, b, c], _)), Count).

test(a_runaway_is_refused, throws(pylearner_error(roads, runaway(work)))) :-
    start([]),
    within_limits(roads, 1000, ( repeat, fail )).

:- end_tests(world).
