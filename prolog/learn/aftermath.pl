:- module(pyl_aftermath,
          [ numbered_case/4,            % ?Case, ?Action, ?Preconditions, ?Outcomes
            outcome_effects/5,          % +Case, +Preconditions, +Outcomes, -Possible, -Effects
            effect_instance/3,          % +Effect, -When, -Fact
            after/3,                    % +Effects, +Body, -Regressed
            survives/3,                 % +Fact, +Deletes, -Condition
            changes/2,                  % +Changes, +Body
            regressed_copy/2            % +Indicator, -Clause
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module('../world/conditions').
:- use_module('../world/domain', [action_case/3, background_clause/2, rests_on/2, tabled_background/1]).
:- use_module('../world/effects').
:- use_module('../world/predicates').
:- use_module(invent).

/** <module> What will hold after an action, as a condition on the state before it

One outcome of one case of an action is effects(Case-Outcome, Adds, Deletes). Each add or delete is
effect(Own, When, Fact): it applies for every binding of the variables Own under which the conditions When hold.
*/

%!  numbered_case(?Case, ?Action, ?Preconditions, ?Outcomes) is nondet.
%
%   As action_case/3, with each case's place in the file.

numbered_case(Case, Action, Preconditions, Outcomes) :-
    findall(case(Head, Conditions, Own), action_case(Head, Conditions, Own), Cases),
    nth1(Case, Cases, case(Action, Preconditions, Outcomes)).

%!  outcome_effects(+Case, +Preconditions:list, +Outcomes:list, -Possible:list, -Effects) is nondet.
%
%   Effects is one of the case's outcomes, which can happen where the conditions Possible hold.

outcome_effects(Case, Preconditions, Outcomes, Possible, effects(Case-Number, Adds, Deletes)) :-
    nth1(Number, Outcomes, outcome(Probability, Added, Deleted)),
    (   number(Probability) -> Probability > 0, Possible = [] ; Possible = [Probability > 0] ),
    exclude(is_test, Preconditions, Binders),
    maplist(maplist(effect(Binders)), [Added, Deleted], [Adds, Deletes]).

effect(Binders, Written, effect(Own, When, Fact)) :-
    effect_parts(Written, Listed, Changed),
    tests_after_bindings(Listed, Ordered),
    term_variables(Written, Variables),
    exclude(occurs_in(Binders), Variables, Free),
    copy_term(Free, Ordered-Changed, Own, When-Fact).

numbered_effects(Action, Effects) :-
    Effects = effects(Case-_, _, _),
    numbered_case(Case, Action, Preconditions, Outcomes),
    outcome_effects(Case, Preconditions, Outcomes, _, Effects).

%!  effect_instance(+Effect, -When:list, -Fact) is det.
%
%   The effect's conditions and fact, with new variables for its own.

effect_instance(effect(Own, When0, Fact0), When, Fact) :-
    copy_term(Own, When0-Fact0, _, When-Fact).

%!  changes(+Changes:list, +Body) is semidet.
%
%   Body rests on the predicate of one of these adds or deletes.

changes(Changes, Body) :-
    rests_on(Body, Indicator),
    indicator(Fact, Indicator),
    memberchk(effect(_, _, Fact), Changes),
    !.

%!  after(+Effects, +Body, -Regressed) is det.
%
%   Regressed holds before the action exactly where Body will hold after it.

after(Effects, Body, Regressed) :-
    map_literals(literal_after(Effects), Body, Regressed).

literal_after(Effects, Literal, Regressed) :-
    Effects = effects(_, Adds, Deletes),
    (   literal_kind(Literal, fluent)
    ->  include(could_be(Literal), Adds, Matching),
        append(Deletes, Matching, Replaced),
        survives(Literal, Replaced, Kept),
        foldl(or_added(Literal), Matching, Kept, Regressed)
    ;   literal_kind(Literal, background), affects(Effects, Literal)
    ->  copy_literal(Effects, Literal, Regressed)
    ;   Regressed = Literal
    ).

affects(effects(_, Adds, Deletes), Body) :-
    ( changes(Adds, Body) ; changes(Deletes, Body) ),
    !.

could_be(Literal, effect(_, _, Fact)) :-
    \+ Literal \= Fact.

or_added(Literal, Add, Otherwise, (Added ; Otherwise)) :-
    applies_to(Literal, Add, Terms, Targets, When),
    all_hold(Terms, Targets, When, Added).

all_hold(Terms, Targets, When, Body) :-
    maplist(unification, Terms, Targets, Unifications),
    append(Unifications, When, Conditions),
    conjunction(Conditions, Body).

unification(Term, Target, Term = Target).

%!  survives(+Fact, +Deletes:list, -Condition) is det.
%
%   Condition holds where Fact does and none of Deletes applies to it.

survives(Fact, Deletes, Condition) :-
    include(could_be(Fact), Deletes, Matching),
    maplist(spares(Fact), Matching, Tests),
    conjunction([Fact|Tests], Condition).

spares(Fact, Delete, Test) :-
    applies_to(Fact, Delete, Terms, Targets, When),
    (   When \== [] -> all_hold(Terms, Targets, When, Applies), Test = (\+ Applies)
    ;   Terms = [Term], Targets = [Target] -> Test = (Term \== Target)
    ;   Test = (Terms \== Targets)
    ).

% The effect is about Literal where Terms are Targets and When holds. Its own variables take Literal's terms.
applies_to(Literal, effect(Own0, When0, Fact0), Terms, Targets, When) :-
    copy_term(Own0, When0-Fact0, Own, When-Fact),
    Literal =.. [_|Arguments],
    Fact =.. [_|Others],
    foldl(take_term, Arguments, Others, Own, _),
    pairs_keys_values(Pairs, Arguments, Others),
    exclude(same_pair, Pairs, Differing),
    pairs_keys_values(Differing, Terms, Targets).

take_term(Term, Target, Open0, Open) :-
    (   select(Variable, Open0, Open), Variable == Target -> Target = Term ; Open = Open0 ).

same_pair(X-Y) :- X == Y.

% The copy of a background predicate takes the terms of the action's effects as its first arguments.
copy_literal(effects(Number, Adds, Deletes), Literal, Copy) :-
    once(numbered_effects(Head, effects(Number, CaseAdds, CaseDeletes))),
    append(CaseAdds, CaseDeletes, Changes),
    term_variables(Changes, Variables),
    maplist(arg(1), Changes, Own),
    exclude(occurs_in(Own), Variables, Parameters),
    CaseAdds-CaseDeletes = Adds-Deletes,
    functor(Head, Action, _),
    Literal =.. [Name|Arguments],
    aggregate_all(count,
                  ( numbered_effects(Sibling, effects(Other, _, _)), Other @=< Number, functor(Sibling, Action, _) ),
                  Count),
    (   Count == 1 -> Words = [Name, after, Action] ; Words = [Name, after, Action, Count] ),
    append(Parameters, Arguments, All),
    invented_literal(Words, All, Copy).

%!  regressed_copy(+Indicator, -Clause) is nondet.
%
%   Clause belongs to a copy of the background predicate Indicator, for an outcome that can change its answers.
%   The copy of a tabled predicate starts with (Head :- @(table)), which is written as the directive.

regressed_copy(Indicator, (Copy :- Simple)) :-
    numbered_effects(_, Effects),
    indicator(Head, Indicator),
    affects(Effects, Head),
    (   tabled_background(Indicator), Body = @(table) ; background_clause(Head, Body) ),
    copy_literal(Effects, Head, Copy),
    after(Effects, Body, Regressed),
    conjuncts(Regressed, Flat),
    conjunction(Flat, Simple).
