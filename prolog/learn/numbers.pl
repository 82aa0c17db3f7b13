:- module(pyl_numbers,
          [ readings/2,                 % +Conditions, -Readings
            derived_numbers/3,          % +Conditions, +Readings, -Variables
            computed_position/2,        % +Fact, -Position
            with_value/4,               % +Fact, +Position, ?Value, -Other
            moved_literal/3,            % +Direction, +Reading, -Literal
            opposite_test/2             % +Test, -Opposite
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(invent).
:- use_module(regression).

/** <module> Numbers as subgoals

A quantity is a fluent with one argument that actions replace, and that conditions compare or compute with. Where a
comparison is false, the subgoal is to move the quantity from its present value:

    achieve(at(To), Action) :- fuel(Fuel), Fuel < 5, achieve(fuel_over(Fuel), Action).
*/

%!  readings(+Conditions:list, -Readings:list) is det.
%
%   Readings are those of Conditions that look up a quantity.

readings(Conditions, Readings) :-
    findall_sharing(Conditions, Inputs,
                    ( member(Condition, Conditions), body_literal(Condition, Literal),
                      arithmetic_inputs(Literal, Inputs)
                    ),
                    Numbers),
    include(reads_one_of(Numbers), Conditions, Readings).

reads_one_of(Numbers, Fact) :-
    literal_kind(Fact, fluent),
    varying_positions(Fact, [Position]),
    arg(Position, Fact, Value),
    var(Value),
    occurs_in(Numbers, Value).

%!  derived_numbers(+Conditions:list, +Readings:list, -Variables:list) is det.
%
%   Variables hold the values of Readings, and what Conditions work out from them.

derived_numbers(Conditions, Readings, Variables) :-
    maplist(reading_value, Readings, Values),
    foldl(worked_out, Conditions, Values, Variables).

reading_value(Reading, Value) :-
    varying_positions(Reading, [Position]),
    arg(Position, Reading, Value).

worked_out(Condition, Known, Variables) :-
    (   Condition = (Result is Expression), var(Result), shares_variable(Expression, Known)
    ->  Variables = [Result|Known]
    ;   Variables = Known
    ).

%!  computed_position(+Fact, -Position) is semidet.
%
%   Fact gives a quantity the number at Position, which some action works out by arithmetic.

computed_position(Fact, Position) :-
    literal_kind(Fact, fluent),
    varying_positions(Fact, [Position]),
    arg(Position, Fact, Number),
    number(Number),
    \+ \+ ( with_value(Fact, Position, Value, New),
            regress(New, _, Conditions, _),
            member(Result is _, Conditions),
            Result == Value
          ).

%!  with_value(+Fact, +Position, ?Value, -Other) is det.

with_value(Fact, Position, Value, Other) :-
    Fact =.. [Name|Arguments],
    nth1(Position, Arguments, _, Rest),
    nth1(Position, Others, Value, Rest),
    Other =.. [Name|Others].

%!  moved_literal(+Direction, +Reading, -Literal) is det.
%
%   Literal holds once the quantity is `over` or `under` its value in Reading.

moved_literal(Direction, Reading, Literal) :-
    Reading =.. [Name|Arguments],
    invented_literal([Name, Direction], Arguments, Literal),
    same_length(Arguments, Variables),
    General =.. [Name|Variables],
    invented_literal([Name, Direction], Variables, Head),
    varying_positions(General, [Position]),
    arg(Position, General, Bound),
    with_value(General, Position, Value, Now),
    (   Direction == over -> Test = (Value > Bound) ; Test = (Value < Bound) ),
    define([(Head :- Now, Test)]).

%!  opposite_test(+Test, -Opposite) is det.

opposite_test(Test, Opposite) :-
    (   Test =.. [Name, Left, Right],
        ( opposite(Name, Other) ; opposite(Other, Name) )
    ->  Opposite =.. [Other, Left, Right]
    ;   negation(Test, Opposite)
    ).

opposite(<, >=).
opposite(>, =<).
opposite(=:=, =\=).
