:- module(pyl_unfolding,
          [ unfolded/2                  % +Conditions, -Items
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').

/** <module> Conditions as logic that may be read in any order

A relaxation joins conditions in its own order, so it needs them free of
Prolog's. Background rules are written out in place, and each part becomes an item:

  - fact(Fluent) or table(StaticFact)
  - call(Condition): it rests on no fluent, so it can simply be run.
  - or(ListsOfItems) or not(Items)
  - opaque(Condition): it rests on a fluent, through recursion, a cut, findall/3 or the like.

    ?- unfolded([clear(X), \+ on(_, X), above(X, a)], Items).
    Items = [fact(clear(X)), not([fact(on(_, X))]), opaque(above(X, a))].
*/

%!  unfolded(+Conditions:list, -Items:list) is det.

unfolded(Conditions, Items) :-
    conjunction(Conditions, Body),
    phrase(items(Body, [], _), Items).

% Seen holds the conditions so far that bind variables.
items(Condition, Seen, [Condition|Seen]) -->
    { state_fact(Condition) },
    !,
    (   { literal_kind(Condition, fluent) } -> [fact(Condition)] ; [table(Condition)] ).
items(true, Seen, Seen) --> !.
items((First, Rest), Seen0, Seen) -->
    !,
    items(First, Seen0, Seen1),
    items(Rest, Seen1, Seen).
items(Condition, Seen0, Seen) -->
    { \+ ( rests_on(Condition, Indicator), predicate_kind(Indicator, fluent) ) },
    !,
    static_items(Condition, Seen0, Seen).
items(Condition, Seen, Seen) -->
    { negated(Condition, Negated) },
    !,
    { apart(Seen, Negated, Own), phrase(items(Own, Seen, _), Items) },
    [not(Items)].
items(Condition, Seen, [Condition|Seen]) -->
    (   { branches(Condition, Branches) }
    ->  (   { Branches = [Only] }
        ->  items(Only, Seen, _)
        ;   { maplist(branch_items(Seen), Branches, Lists) },
            [or(Lists)]
        )
    ;   [opaque(Condition)]
    ).

branch_items(Seen, Branch, Items) :-
    phrase(items(Branch, Seen, _), Items).

% What a call answers may depend on which arguments are bound, so it is made as the domain makes it.
static_items(Condition, Seen0, Seen) -->
    { apart(Seen0, Condition, Own) },
    (   { test_literal(Condition) ; negated(Condition, _) }
    ->  [call(Own)], { Seen = Seen0 }
    ;   { Condition = (_ is _) ; Condition = (_ = _) ; Own == Condition }
    ->  [call(Condition)], { Seen = [Condition|Seen0] }
    ;   [call((Own, Own = Condition))], { Seen = [Condition|Seen0] }
    ).

% Copy has new variables in place of those that Seen has not bound.
apart(Seen, Condition, Copy) :-
    findall_sharing(Seen, Condition, true, [Copy]).

negated(Condition, Negated) :-
    \+ literal_kind(Condition, _),
    (   Condition = (\+ Negated) -> true
    ;   Condition = not(Negated) -> true
    ;   Condition = forall(Each, Must), Negated = (Each, \+ Must)
    ).

branches((Left ; Right), [Left, Right]) :-
    !,
    Left \= (_ -> _),
    Left \= (_ *-> _).
branches(Call, Branches) :-
    literal_kind(Call, background),
    indicator(Call, Indicator),
    indicator(Head, Indicator),
    findall(Head-Body, background_clause(Head, Body), Clauses),
    \+ ( member(_-Body, Clauses), ( body_literal(Body, Cut), Cut == ! ; rests_on(Body, Indicator) ) ),
    convlist(clause_branch(Call), Clauses, Branches).

clause_branch(Call, Head-Body, Branch) :-
    (   subsumes_term(Head, Call)
    ->  Head = Call, Branch = Body
    ;   \+ Head \= Call,
        Head =.. [_|Parameters],
        Call =.. [_|Arguments],
        foldl(pass_argument(Call), Parameters, Arguments, Body, Branch)
    ).

pass_argument(Call, Parameter, Argument, Body, Branch) :-
    (   var(Parameter), \+ occurs_in(Call, Parameter)
    ->  Parameter = Argument, Branch = Body
    ;   Branch = (Argument = Parameter, Body)
    ).
