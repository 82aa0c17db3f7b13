:- module(pyl_keys,
          [ replaced_values/4,          % +Goal, +Pairs, +Deletes, -Old
            split_value/3,              % +Fact, -Key, -Value
            same_predicate/2,           % +Fact, +Other
            rival_values/2,             % +Fact, +Other
            keyed_place/3,              % ?Key, +Fact, -Place
            single_valued/1             % +Fact
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(regression).
:- use_module(timeline).

/** <module> Facts that give an object one value at a time

In at(Truck, Place), actions replace the place. That argument is the value, and the truck is the key.
*/

%!  replaced_values(+Goal, +Pairs:list, +Deletes:list, -Old:list) is det.
%
%   Old lists the ground conditions that the action uses up, and that never hold beside another value on the timeline.

replaced_values(Head-Goal, Pairs, Deletes, Old) :-
    findall(Ground,
            ( literal_kind(Goal, fluent),
              member(General-Ground, Pairs),
              identical_member(Deletes, General),
              value_patterns(Head-Goal, General-Ground, Patterns),
              forall(fluents_at(_, Fluents), at_most_one(Patterns, Fluents))
            ),
            Old).

value_patterns(Head-Goal, General-Ground, Patterns) :-
    (   indicator(Goal, Indicator), indicator(Ground, Indicator)
    ->  split_value(Goal, Key, _), split_value(Ground, Key, _),
        general_literal(Goal, Any),
        split_value(Any, Key, [_|_]),
        Patterns = [Any]
    ;   term_variables(Head, Variables),
        include(occurs_in(General), Variables, Key),
        Key \== [],
        copy_term(Key-Head, Objects-Goal),
        copy_term(Key-[Head, General], Objects-Patterns)
    ).

at_most_one(Patterns, Fluents) :-
    \+ ( findall(Fact, ( member(Fact, Patterns), member(Fact, Fluents) ), [_, _|_]) ).

%!  split_value(+Fact, -Key:list, -Value:list) is det.

split_value(Fact, Key, Value) :-
    varying_positions(Fact, Positions),
    Fact =.. [_|Arguments],
    foldl(split_argument(Positions), Arguments, 1-Key-Value, _-[]-[]).

split_argument(Positions, Argument, Position-Key0-Value0, Next-Key-Value) :-
    Next is Position + 1,
    (   memberchk(Position, Positions)
    ->  Value0 = [Argument|Value], Key0 = Key
    ;   Key0 = [Argument|Key], Value0 = Value
    ).

%!  same_predicate(+Fact, +Other) is semidet.

same_predicate(Fact, Other) :-
    indicator(Fact, Indicator),
    indicator(Other, Indicator).

%!  rival_values(+Fact, +Other) is semidet.
%
%   The two facts have the same predicate and the same key.

rival_values(Fact, Other) :-
    same_predicate(Fact, Other),
    split_value(Fact, Key, _),
    split_value(Other, Same, _),
    Key == Same.

%!  keyed_place(?Key:list, +Fact, -Place) is det.
%
%   Place has the arguments of Fact that vary, and Key the others.

keyed_place(Key, Fact, Place) :-
    split_value(Fact, Key, [First|Rest]),
    foldl(paired, Rest, First, Place).

paired(Right, Left, Left-Right).

%!  single_valued(+Fact) is semidet.
%
%   No state of the timeline has two facts of this predicate with the same key.

single_valued(Fact) :-
    general_literal(Fact, One),
    split_value(One, Key, [_|_]),
    general_literal(Fact, Other),
    split_value(Other, Key, _),
    \+ ( fluents_at(_, Fluents), member(One, Fluents), member(Other, Fluents), One \== Other ).
