:- module(pyl_relaxation,
          [ relaxed_rules/3,            % +Values, -Quantities, -Rules
            relaxed_condition/3,        % +Quantities, +Condition, -Queries
            fact_key/3,                 % +Quantities, +Fact, -Key
            has_conditional_effects/0,
            plain_fact/2,               % +Quantities, +Condition
            join_goal/3                 % +Known, +Query, -Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(ordsets)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/predicates').
:- use_module(unfolding).

/** <module> The domain with its hard parts left out

Whatever is possible in the domain is possible in its relaxation, so what the
relaxation cannot reach is truly out of reach.

A quantity is an argument of a fluent whose values are not listed one by one,
written Indicator-Position. A fact's key has '$any' there, and a variable that
reads it stands for '$value'(Key, Position). A variable that only an opaque
condition binds stands for '$unknown'.

Conditions become query(Lookups, Calls, Parts). Lookups and Calls find the
bindings, and Parts say what each binding needs of a state:

  - fact(Key)
  - at_least(Expression), above(Expression): it is at least, or above, 0.
  - equal(Expression, Expression)
  - some(Queries), none(Queries)
  - unknown: nothing can be said, for or against.
*/

%!  relaxed_rules(+Values, -Quantities:ordset, -Rules:list) is det.
%
%   Each of Rules is rule(Action, Probability, Query, Adds, Deletes). Counters
%   are always quantities. Other computed values, such as coordinates, are
%   `listed` or `measured`, as Values says.

relaxed_rules(Values, Quantities, Rules) :-
    findall(rule(Action, Probability, Items, Adds, Deletes),
            ( plain_rule(Action, Probability, Conditions, Adds, Deletes), unfolded(Conditions, Items) ),
            Plain),
    findall(Place-How, ( member(Rule, Plain), computed(Rule, Place, How) ), Computed),
    findall(Place, ( member(Place-How, Computed), ( Values == measured -> true ; counter(Place, How, Computed) ) ),
            Places),
    sort(Places, First),
    spread(First, Plain, Quantities, Rules).

% An outcome's plain effects make one rule, and each conditional effect another.
plain_rule(Action, Probability, Conditions, Adds, Deletes) :-
    action_case(Action, Preconditions, Outcomes),
    member(outcome(Probability, AllAdds, AllDeletes), Outcomes),
    (   Conditions = Preconditions,
        include(unconditional, AllAdds, Adds),
        include(unconditional, AllDeletes, Deletes)
    ;   (   member(Effect, AllAdds), Adds = [Fact], Deletes = []
        ;   member(Effect, AllDeletes), Adds = [], Deletes = [Fact]
        ),
        \+ unconditional(Effect),
        effect_parts(Effect, Listed, Fact),
        partition(state_fact, Listed, Lookups, Others),
        tests_after_bindings(Others, Ordered),
        append([Preconditions, Lookups, Ordered], Conditions)
    ).

unconditional(Effect) :-
    effect_parts(Effect, _, Fact),
    Fact == Effect.

%!  has_conditional_effects is semidet.

has_conditional_effects :-
    action_case(_, _, Outcomes),
    member(outcome(_, Adds, Deletes), Outcomes),
    \+ ( maplist(unconditional, Adds), maplist(unconditional, Deletes) ),
    !.

computed(rule(_, _, Items, Adds, _), Indicator-Position, How) :-
    include(is_lookup, Items, Lookups),
    argument_of(Adds, Indicator-Position, Argument),
    \+ ( var(Argument), occurs_in(Lookups, Argument) ),
    \+ ground(Argument),
    (   member(call(Result is _), Items), Result == Argument -> How = arithmetic ; How = otherwise ).

argument_of(Facts, Indicator-Position, Argument) :-
    member(Fact, Facts),
    compound(Fact),
    indicator(Fact, Indicator),
    arg(Position, Fact, Argument).

counter(Name/Last-Last, arithmetic, Computed) :-
    \+ ( member(Name/Last-Other-_, Computed), Other \== Last ).

is_lookup(fact(_)).
is_lookup(table(_)).

% An argument that takes its value from a quantity, or from an opaque condition, is a quantity too.
spread(Quantities0, Plain, Quantities, Rules) :-
    findall(rule(Action, Probability, Query, Adds, Deletes),
            ( member(rule(Action, Probability, Items, Adds, Deletes), Plain),
              query(Quantities0, [], Action-Adds-Deletes, Items, Query)
            ),
            Rules0),
    findall(Place,
            ( member(rule(_, _, _, Adds, Deletes), Rules0),
              member(Facts, [Adds, Deletes]),
              argument_of(Facts, Place, Argument),
              vague(Argument)
            ),
            Places),
    sort(Places, Found),
    (   ord_subset(Found, Quantities0)
    ->  Quantities = Quantities0, Rules = Rules0
    ;   ord_union(Found, Quantities0, More),
        spread(More, Plain, Quantities, Rules)
    ).

vague(Term) :-
    sub_term(Part, Term),
    nonvar(Part),
    ( Part == '$unknown' ; Part = '$value'(_, _) ),
    !.

%!  relaxed_condition(+Quantities, +Condition, -Queries:list) is det.
%
%   Where Condition holds, one of Queries does.

relaxed_condition(Quantities, Condition, Queries) :-
    unfolded([Condition], Items),
    queries(Quantities, [], [Items], Queries).

queries(Quantities, Known, Branches, Queries) :-
    findall_sharing(Known, Query, ( member(Items, Branches), query(Quantities, Known, [], Items, Query) ), Queries).

query(Quantities, Known0, Needed, Items0, query(Lookups, Calls, Parts)) :-
    split(Items0, Known0, Needed, Items),
    partition(is_lookup, Items, Facts, Others),
    partition(vague_lookup(Quantities), Facts, Vague, Clear),
    maplist(lookup(Quantities), Clear, Lookups),
    foldl(fact_parts(Quantities, Known0-Lookups), Clear, Parts, Parts1),
    foldl(give_up(Known0-Lookups), Vague, Parts1, Parts2),
    other_parts(Others, Quantities, Known0-Lookups, Calls, Parts2).

% A disjunction that binds a variable for the rest becomes one query for each branch.
split(Items0, Known, Needed, Items) :-
    include(is_lookup, Items0, Lookups),
    (   append(Before, [or(Branches)|After], Items0),
        term_variables(Branches, Variables),
        exclude(occurs_in(Known-Lookups), Variables, Own),
        shares_variable(Own, Before-After-Needed)
    ->  member(Branch, Branches),
        append([Before, Branch, After], Items1),
        split(Items1, Known, Needed, Items)
    ;   Items = Items0
    ).

vague_lookup(Quantities, Item) :-
    lookup(Quantities, Item, Lookup),
    vague(Lookup).

lookup(Quantities, Item, Lookup) :-
    (   Item = fact(Fact) -> fact_key(Quantities, Fact, Key), Lookup = fact(Key) ; Lookup = Item ).

%!  fact_key(+Quantities, +Fact, -Key) is det.

fact_key(Quantities, Fact, Key) :-
    indicator(Fact, Indicator),
    (   memberchk(Indicator-_, Quantities)
    ->  Fact =.. [Name|Arguments],
        foldl(key_argument(Quantities, Indicator), Arguments, Kept, 1, _),
        Key =.. [Name|Kept]
    ;   Key = Fact
    ).

key_argument(Quantities, Indicator, Argument, Kept, Position, Next) :-
    (   memberchk(Indicator-Position, Quantities) -> Kept = '$any' ; Kept = Argument ),
    Next is Position + 1.

%!  plain_fact(+Quantities, +Condition) is semidet.
%
%   Condition is a ground fluent with no quantity, so it is an atom as it stands.

plain_fact(Quantities, Condition) :-
    ground(Condition),
    literal_kind(Condition, fluent),
    indicator(Condition, Indicator),
    \+ memberchk(Indicator-_, Quantities).

fact_parts(Quantities, Known, Item) -->
    (   { Item = fact(Fact) }
    ->  { fact_key(Quantities, Fact, Key),
          indicator(Fact, Indicator),
          findall(Position, member(Indicator-Position, Quantities), Positions)
        },
        [fact(Key)],
        foldl(value_parts(Fact, Key, Known), Positions)
    ;   []
    ).

value_parts(Fact, Key, Known, Position) -->
    { arg(Position, Fact, Argument) },
    same_value(Argument, '$value'(Key, Position), Known).

same_value(Term, Expression, Known) -->
    (   { var(Term), \+ occurs_in(Known, Term) } -> { Term = Expression }
    ;   { bound_by(Known, Term) } -> [equal(Term, Expression)]
    ;   give_up(Known, Term)
    ).

give_up(Known, Item) -->
    { term_variables(Item, Variables),
      exclude(occurs_in(Known), Variables, Unbound),
      maplist(=('$unknown'), Unbound)
    },
    [unknown].

other_parts([], _, _, [], []).
other_parts([Item|Items], Quantities, Known, Calls, Parts) :-
    (   Item = call(Condition), \+ vague(Condition)
    ->  Calls = [Condition|More],
        other_parts(Items, Quantities, Known-Condition, More, Parts)
    ;   phrase(part(Item, Quantities, Known), Parts, Rest),
        other_parts(Items, Quantities, Known, Calls, Rest)
    ).

part(call(Result is Expression), _, Known) -->
    { bound_by(Known, Expression) },
    !,
    same_value(Result, Expression, Known).
part(call(Comparison), _, Known) -->
    { bound_by(Known, Comparison), comparison(Comparison, Part) },
    !,
    [Part].
part(or(Branches), Quantities, Known) -->
    !,
    { queries(Quantities, Known, Branches, Queries) },
    [some(Queries)].
part(not(Items), Quantities, Known) -->
    !,
    { queries(Quantities, Known, [Items], Queries) },
    [none(Queries)].
part(Item, _, Known) -->
    give_up(Known, Item).

comparison(Left >= Right, at_least(Left - Right)).
comparison(Left =< Right, at_least(Right - Left)).
comparison(Left > Right, above(Left - Right)).
comparison(Left < Right, above(Right - Left)).
comparison(Left =:= Right, equal(Left, Right)).
comparison(Left == Right, equal(Left, Right)).
comparison(Left = Right, equal(Left, Right)).

%!  join_goal(+Known, +Query, -Goal) is det.
%
%   Goal finds the bindings of Query, given those of Known. It looks a fluent
%   up among the facts reached so far, which are stored under the prefix `reached:`.

join_goal(Known, query(Lookups, Calls, _), Goal) :-
    maplist(arg(1), Lookups, Facts),
    narrowest_first(Facts, Known, Ordered),
    maplist(lookup_goal, Ordered, First),
    maplist(condition_goal, Calls, Last),
    append(First, Last, Goals),
    conjunction(Goals, Goal).

lookup_goal(Fact, Goal) :-
    (   literal_kind(Fact, fluent) -> prefixed('reached:', Fact, Goal) ; condition_goal(Fact, Goal) ).
