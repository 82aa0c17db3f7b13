:- module(pyl_regression,
          [ regress/4,                  % ?Goal, -Action, -Conditions, -Deletes
            reaches/3,                  % +Action, +Goal, -Deletes
            always_needs/2,             % +Goal, -Fluents
            regress_definition/2,       % ?Goal, -Conditions
            branch/2,                   % +Conditions0, -Conditions
            plain_literal/1,            % +Condition
            changeable/1,               % +Condition
            varying_positions/2,        % +Fact, -Positions
            replaced_fact/4,            % +Fact, +Conditions, +Deletes, -Old
            forget_regressions/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/predicates').
:- use_module(matching).

/** <module> Regression: what has to hold for a goal to come true

Conditional effects, outcomes and disjunctions all end here, as one flat list of conditions.

    ?- regress(clear(A), Action, Conditions, _).
    Action = moveFloor(X), Conditions = [clear(X), on(X, A)].
*/

:- dynamic achiever/4, varies/2, changes/2.

%!  forget_regressions is det.
%
%   Read the installed domain's actions afresh.

forget_regressions :-
    maplist(retractall, [achiever(_, _, _, _), varies(_, _), changes(_, _)]),
    findall(achiever(Goal, Action, Conditions, Deletes), effect(Goal, Action, Conditions, Deletes), Achievers),
    forall(( member(Achiever, Achievers), \+ ( copy_term(Achiever, Copy), call(Copy), Copy =@= Achiever ) ),
           assertz(Achiever)).

effect(Goal, Action, Conditions, Deletes) :-
    action_case(Action, Preconditions, Outcomes),
    member(outcome(_, Adds, Removals), Outcomes),
    (   member(Effect, Adds), Goal = Fact ; member(Effect, Removals), Goal = (\+ Fact) ),
    effect_parts(Effect, When, Fact),
    maplist(effect_fact, Removals, Deletes),
    append(Preconditions, When, All),
    list_to_set(All, Conditions).

effect_fact(Effect, Fact) :-
    effect_parts(Effect, _, Fact).

%!  regress(?Goal, -Action, -Conditions:list, -Deletes:list) is nondet.
%
%   Where Conditions hold, an outcome of Action makes the fact or negated fact Goal true, and deletes Deletes.

regress(Goal, Action, Conditions, Deletes) :-
    achiever(Goal, Action, Listed, Deletes),
    branch(Listed, Conditions).

%!  reaches(?Action, ?Goal, -Deletes:list) is semidet.
%
%   A rule's Action makes its Goal true, whatever their terms are.

reaches(Action, Goal, Deletes) :-
    nonvar(Action),
    nonvar(Goal),
    term_variables(Goal-Action, Variables),
    once(( regress(Goal, Action, _, Deletes), all_distinct(Variables) )).

%!  always_needs(+Goal, -Fluents:list) is semidet.
%
%   Every way to reach Goal needs Fluents, which have no variable but Goal's. Fails where no action reaches it.

always_needs(Goal, Fluents) :-
    findall(Goal-Own, ( regress(Goal, _, Needed, _), include(is_about(Goal), Needed, Own) ), [Goal-First|Ways]),
    include(in_every_way(Goal, Ways), First, Fluents).

is_about(Goal, Condition) :-
    is_fluent(Condition),
    bound_by(Goal, Condition).

in_every_way(Goal, Ways, Condition) :-
    forall(member(Goal-Needed, Ways), identical_member(Needed, Condition)).

%!  regress_definition(?Goal, -Conditions:list) is nondet.
%
%   Conditions prove the background goal Goal. A clause that cuts or collects answers gives none.

regress_definition(Goal, Conditions) :-
    background_clause(Goal, Body),
    branch([Body], Conditions),
    forall(member(Condition, Conditions), transparent(Condition)).

transparent(Condition) :-
    (   Condition = (\+ _) -> true
    ;   plain_literal(Condition), Condition \== !, \+ literal_kind(Condition, builtin)
    ).

%!  branch(+Conditions0:list, -Conditions:list) is multi.
%
%   Conditions has no conjunction inside, and one side of each disjunction.

branch(Conditions0, Conditions) :-
    foldl(branch, Conditions0, Conditions, []).

branch(true) --> { \+ literal_kind(true, _) }, !.
branch((First, Rest)) --> !, branch(First), branch(Rest).
branch((Left ; Right)) --> { Left \= (_ -> _) }, !, ( branch(Left) ; branch(Right) ).
branch(\+ Negation) --> { Negation = (\+ Condition) }, !, branch(Condition).
branch(forall(Each, Holds)) --> { \+ literal_kind(forall(_, _), _) }, !, [\+ (Each, \+ Holds)].
branch(Condition) --> [Condition].

%!  plain_literal(+Condition) is semidet.
%
%   Condition is no control construct.

plain_literal(Condition) :-
    once(body_literal(Condition, Literal)),
    Literal == Condition.

%!  changeable(+Condition) is semidet.
%
%   An action may change whether Condition holds.

changeable(Condition) :-
    body_literal(Condition, Literal),
    indicator(Literal, Indicator),
    (   changes(Indicator, Answer)
    ->  true
    ;   indicator(General, Indicator),
        (   rests_on(General, Used), predicate_kind(Used, fluent) -> Answer = true ; Answer = false ),
        assertz(changes(Indicator, Answer))
    ),
    Answer == true,
    !.

%!  replaced_fact(+Fact, +Conditions:list, +Deletes:list, -Old) is semidet.
%
%   An action that adds Fact needs and deletes Old, the likest fact of the same predicate.

replaced_fact(Fact, Conditions, Deletes, Old) :-
    indicator(Fact, Indicator),
    findall(Count-Place,
            ( nth1(Place, Conditions, Other), indicator(Other, Indicator), identical_member(Deletes, Other),
              differing(Fact, Other, Positions), length(Positions, Count), Count > 0
            ),
            Found),
    keysort(Found, [_-Likest|_]),
    nth1(Likest, Conditions, Old).

differing(Fact, Other, Positions) :-
    findall(Position, ( compound(Fact), arg(Position, Fact, X), arg(Position, Other, Y), X \== Y ), Positions).

%!  varying_positions(+Fact, -Positions:ordset) is det.
%
%   The arguments of Fact's predicate that actions replace: [2] for at(Truck, Place). The others are its key.

varying_positions(Fact, Positions) :-
    indicator(Fact, Indicator),
    (   varies(Indicator, Known)
    ->  Positions = Known
    ;   indicator(New, Indicator),
        findall(Position,
                ( regress(New, _, Conditions, Deletes), replaced_fact(New, Conditions, Deletes, Old),
                  differing(New, Old, Differing), member(Position, Differing)
                ),
                Repeated),
        sort(Repeated, Found),
        assertz(varies(Indicator, Found)),
        Positions = Found
    ).
