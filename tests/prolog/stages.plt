% The learning stages, on the examples that Sarjant gives for them.

:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module('../../prolog/learn/antiunify').
:- use_module('../../prolog/learn/cover').
:- use_module('../../prolog/learn/pregoal').
:- use_module('../../prolog/learn/specialise').
:- use_module('../../prolog/policy/writing').
:- use_module('../../prolog/world/chance').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/state').

:- prolog_load_context(directory, Here),
   directory_file_path(Here, '../../prolog/domains/blocks.pl', File),
   assertz(stages_blocks_file(File)).

stages_use_blocks :-
    stages_blocks_file(File),
    read_file_to_string(File, Text, []),
    install_domain(Text, 'blocks.pl').

:- begin_tests(stages, [setup(stages_use_blocks)]).

% Towers read from the bottom up.
state(Towers, Facts) :-
    findall(Fact,
            ( member(Tower, Towers),
              (   member(X, Tower), Fact = block(X)
              ;   Tower = [X|_], Fact = onFloor(X)
              ;   last(Tower, X), Fact = clear(X)
              ;   nextto(Y, X, Tower), Fact = on(X, Y)
              )
            ),
            Facts).

covered(Covers, States) :-
    maplist(state, [[[a, b, c], [d]], [[a], [b], [c], [d]], [[a, b], [c, d, e]]], States),
    foldl([Facts, Covers0, Covers1]>>( load_state(Facts), cover_state(Covers0, Covers1) ), States, [], Covers).

settled(Goal, [First|Rest], PreGoal) :-
    described(Goal, First, Start),
    foldl([Example, Known, Unified]>>( described(Goal, Example, New), unify_pregoals(Known, New, Unified) ),
          Rest, Start, PreGoal).

described(Goal, Towers-Action, PreGoal) :-
    state(Towers, Facts),
    load_state(Facts),
    pregoal(Goal, Action, PreGoal).

added_conditions(Goal, PreGoal, Added) :-
    covered(Covers, _),
    Parent = rule(Goal, move(X, Y), [clear(X), clear(Y), X \== Y]),
    mutants(Parent, PreGoal, Covers, Mutants),
    findall(Condition, ( member(rule(_, move(x, y), [_, _, _, Condition]), Mutants), numbervars(Condition, 0, _) ),
            All),
    msort(All, Added).

test(three_states_give_the_general_rules, Texts == [ "achieve(_, move(X, Y)) :- clear(X), clear(Y), X \\== Y.",
                                                     "achieve(_, moveFloor(X)) :- clear(X), on(X, _)." ]) :-
    covered(Covers, States),
    general_rules(Covers, States, Rules),
    assertion(maplist(maximally_general, Rules)),
    maplist(clause_text, Rules, Unsorted),
    msort(Unsorted, Texts).

test(stack_mutants, Added == [highest(y), onFloor(x), above(y, '$VAR'(0)), on(y, '$VAR'(0))]) :-
    settled(stack, [[[a, b], [c]]-move(c, b), [[d, c, b, a], [e]]-move(e, a)], PreGoal),
    added_conditions(stack, PreGoal, Added).

test(two_blocks_remove_the_mutants_they_do_not_support, Added == [highest(y), onFloor(x)]) :-
    settled(stack, [[[a, b], [c]]-move(c, b), [[a], [b]]-move(a, b)], PreGoal),
    added_conditions(stack, PreGoal, Added).

test(a_final_action_that_never_varies_is_fixed) :-
    settled(on(a, b), [[[a], [c, b]]-move(a, b), [[c, d, a], [b]]-move(a, b)], PreGoal),
    pregoal_text(PreGoal, Text),
    assertion(sub_string(Text, 0, _, _, "on(A, B) by move(A, B): ")),
    assertion(sub_string(Text, _, _, _, "clear(A), clear(B)")).

test(terms_that_fail_to_unify_become_anonymous, General == [on(action(1), ?)]) :-
    anti_unify([on(action(1), action(2)), red(action(1))], [on(action(1), goal(1))], General).

test(anonymous_facts_are_not_counted, Description == [clear(?)]) :-
    abstract_facts([], [clear(a), clear(b), clear(c)], Description).

% The laws of anti-unification, on seeded random descriptions.

description(Description) :-
    random_between(0, 8, Count),
    length(Facts, Count),
    maplist(random_fact, Facts),
    abstract_facts([a-action(1), b-action(2), c-goal(1)], Facts, Description).

random_fact(Fact) :-
    random_member(Fact, [p(_), q(_), r(_, _), s(_, _), t(_, _, _)]),
    term_variables(Fact, Arguments),
    maplist([Object]>>random_member(Object, [a, b, c, d, e]), Arguments).

descriptions(A, B, C) :-
    between(1, 300, Seed),
    once(with_chance(seed(Seed), maplist(description, [A, B, C]))).

follows_from(Specific, General) :-
    maplist(entails(Specific), General).

test(idempotent, [forall(descriptions(A, _, _)), true(Same == A)]) :-
    anti_unify(A, A, Same).

test(commutative, [forall(descriptions(A, B, _)), true(AB == BA)]) :-
    anti_unify(A, B, AB),
    anti_unify(B, A, BA).

test(associative, [forall(descriptions(A, B, C)), true(Left == Right)]) :-
    foldl(anti_unify, [B, C], A, Left),
    foldl(anti_unify, [B, A], C, Right).

test(more_general_than_both, forall(descriptions(A, B, _))) :-
    anti_unify(A, B, General),
    follows_from(A, General),
    follows_from(B, General).

test(least_general, forall(descriptions(A, B, C))) :-
    anti_unify(A, B, General),
    include(entails(A), C, OfA),
    include(entails(B), OfA, OfBoth),
    follows_from(General, OfBoth).

:- end_tests(stages).
