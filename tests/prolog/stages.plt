% The learning stages, on the examples that Sarjant gives for them.

:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module('../../prolog/learn/cover').
:- use_module('../../prolog/learn/features').
:- use_module('../../prolog/learn/mutate').
:- use_module('../../prolog/learn/pregoal').
:- use_module('../../prolog/learn/regression').
:- use_module('../../prolog/learn/repair').
:- use_module('../../prolog/learn/types').
:- use_module('../../prolog/policy/episode').
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/policy/writing').
:- use_module('../../prolog/world/chance').
:- use_module('../../prolog/world/domain').

:- prolog_load_context(directory, Here),
   directory_file_path(Here, '../../prolog/domains/blocks.pl', File),
   assertz(stages_blocks_file(File)).

stages_use_blocks :-
    stages_blocks_file(File),
    read_file_to_string(File, Text, []),
    stages_use(Text).

stages_use(Text) :-
    install_domain(Text, 'domain.pl'),
    install_policy("", 'policy.pl'),
    forget_regressions,
    find_types([]),
    note_constants.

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

described(Towers-move(X, Y), Description) :-
    state(Towers, Facts),
    start_problem(problem(Facts, [stack])),
    index_state,
    description([facts], [X, Y], Description).

pregoal(Examples, PreGoal) :-
    maplist(described, Examples, Descriptions),
    anti_unify(Descriptions, PreGoal).

stack_rule(rule(stack, move(X, Y), [clear(X), clear(Y)])-[]).

% What the mutants add, apart from types and what the rule says already.
added_conditions(PreGoal, Added) :-
    pregoal_facts(PreGoal, Features),
    findall(Condition,
            ( member(Feature, Features), stack_rule(Rule),
              mutant(Rule, [Feature-true], rule(_, move(x, y), [_, _, Condition])-_),
              Condition \= block(_), numbervars(Condition, 0, _)
            ),
            All),
    sort(All, Added).

test(a_covered_rule_takes_its_action_wherever_it_is_legal, forall(towers(Towers))) :-
    state(Towers, Facts),
    start_problem(problem(Facts, [stack])),
    setof(Action, legal(Action), Legal),
    findall(Action, ( covered_rule(stack, _, rule(_, Action, Conditions)-_), maplist(pyl_compile:holds, Conditions) ),
            Taken),
    sort(Taken, Distinct),
    assertion(Distinct == Legal).

test(stack_mutants, Added == [highest(y), onFloor(x), above(y, '$VAR'(0)), on(y, '$VAR'(0))]) :-
    pregoal([[[a, b], [c]]-move(c, b), [[d, c, b, a], [e]]-move(e, a)], PreGoal),
    added_conditions(PreGoal, Some),
    exclude(about_no_term, Some, Added).

test(two_blocks_remove_the_mutants_they_do_not_support, Added == [highest(y), onFloor(x)]) :-
    pregoal([[[a, b], [c]]-move(c, b), [[a], [b]]-move(a, b)], PreGoal),
    added_conditions(PreGoal, Added).

test(a_mutant_may_negate_a_feature, Text == "achieve(stack, move(X, Y)) :- clear(X), clear(Y), \\+ highest(X).") :-
    stack_rule(Rule),
    mutant(Rule, [[highest('$v'(1))]-false], Mutant-_),
    clause_text(Mutant, Text).

test(terms_that_differ_become_anonymous) :-
    pregoal([[[a, b], [c]]-move(b, c), [[a, b], [c, d]]-move(d, b)], PreGoal),
    pregoal_text(achieve(stack, move(X, Y)), [X, Y], PreGoal, Text),
    assertion(sub_string(Text, 0, _, _, "stack by move(X, Y): ")),
    assertion(sub_string(Text, _, _, _, "on(X, _)")),
    assertion(\+ sub_string(Text, _, _, _, "on(Y, _)")).

test(a_pregoal_holds_in_each_of_its_examples, forall(examples(Examples))) :-
    pregoal(Examples, PreGoal),
    assertion(PreGoal \== []),
    forall(( member(Example, Examples), described(Example, _), member(Feature-_, PreGoal) ),
           assertion(shows(Example, Feature))).

test(a_pregoal_has_every_fact_that_its_examples_share, forall(examples([One, Other]))) :-
    pregoal([One, Other], PreGoal),
    described(One, Own),
    described(Other, _),
    forall(( member(Feature-Family, Own), shows(Other, Feature) ), assertion(memberchk(Feature-Family, PreGoal))).

about_no_term(Condition) :-
    \+ ( arg(_, Condition, Term), atom(Term) ).

shows(_-move(X, Y), Feature) :-
    feature_conditions(Feature, [X, Y], Conditions),
    compiled(Conditions, Goal),
    call(Goal).

towers(Towers) :-
    between(1, 40, Seed),
    once(with_chance(seed(Seed), random_towers(Towers))).

examples(Examples) :-
    between(1, 40, Seed),
    Examples = [_, _],
    once(with_chance(seed(Seed), maplist(random_example, Examples))).

random_towers(Towers) :-
    foldl(place, [a, b, c, d, e], [], Towers).

place(Block, Towers0, [Tower|Others]) :-
    random_member(Below, [[]|Towers0]),
    delete(Towers0, Below, Others),
    append(Below, [Block], Tower).

random_example([[f]|Towers]-move(X, Y)) :-
    random_towers(Towers),
    maplist(last, [[f]|Towers], Tops),
    random_member(X, Tops),
    delete(Tops, X, Others),
    random_member(Y, Others).

:- end_tests(stages).

:- begin_tests(repair).

% The actions that the repaired rule takes in a state.
allowed(Domain, Rule, Facts, Actions) :-
    stages_use(Domain),
    once(numbered_constraint(_, _, Constraint)),
    repair_rule(Rule, Constraint, Children),
    start_problem(problem(Facts, [])),
    setof(Action, Children^fires(Children, Action), Actions).

fires(Rules, Action) :-
    member(rule(_, Action, Conditions), Rules),
    compiled(Conditions, Goal),
    call(Goal).

test(a_conditional_effect_is_guarded_by_its_conditions,
     forall(member(Packed-Expected, [map-[carry(hut)], cup-[carry(bog), carry(hut)]]))) :-
    allowed("action(carry(To), [place(To)], [when([packed(X)], lies(X, To))], []).
             constraint(dry, [lies(X, P), paper(X)], [\\+ wet(P)]).",
            rule(done, carry(To), [place(To)]), [place(hut), place(bog), wet(bog), paper(map), packed(Packed)],
            Actions),
    assertion(Actions == Expected).

test(an_outcome_counts_wherever_it_can_happen, Actions == [toss(ball), toss(urn)]) :-
    allowed("action(toss(X), [risk(X, P)], [outcome(0.5, [caught(X)], []), outcome(P, [broken(X)], [])]).
             constraint(whole, [broken(X)], [\\+ dear(X)]).",
            rule(done, toss(X), [risk(X, _)]),
            [risk(ball, 0.5), risk(vase, 0.01), dear(vase), risk(urn, 0), dear(urn)], Actions).

test(a_number_is_regressed_through_its_sum, Actions == [draw(1), draw(3)]) :-
    allowed("action(draw(K), [note(K), cash(N), M is N - K], [cash(M)], [cash(N)]).
             constraint(solvent, [cash(N)], [N >= 0]).",
            rule(done, draw(K), [note(K)]), [note(1), note(3), note(5), cash(3)], Actions).

:- end_tests(repair).
