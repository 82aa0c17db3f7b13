:- module(pyl_quantities,
          [ measurable/1,               % +Expression
            key_fact/2,                 % +Key, -Fact
            quantity_change/4,          % +Key, +Position, +Expression, -Change
            helpful_step/3,             % +Test, +Change, -Step
            test_reads/2,               % +Test, -Value
            gap_goal/3                  % +Test, -Gap, -Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(terms)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/guards').

/** <module> Comparisons as subgoals

A test is at_least(Expression) or above(Expression), over numbers and terms
'$value'(Key, Position). A false test can only become true when an action
moves one of its values the right way, so those actions are its achievers.
The gap, over the size of their step, says how many are needed.
*/

%!  measurable(+Expression) is semidet.
%
%   Expression is arithmetic over numbers and values.

measurable(Expression) :-
    mapsubterms(value_as_variable, Expression, Plain),
    plain_expression(Plain).

value_as_variable('$value'(_, _), _).

%!  quantity_change(+Key, +Position, +Expression, -Change) is det.
%
%   Change is changed(Value, By) for an effect that sets the value to Expression. By is a number or `any`.

quantity_change(Key, Position, Expression, changed(Value, By)) :-
    Value = '$value'(Key, Position),
    (   phrase(linear(Expression, 1), Terms),
        partition(is_constant, Terms, Constants, [Value*Factor]),
        Factor =:= 1
    ->  foldl(add_constant, Constants, 0, By)
    ;   By = any
    ).

is_constant(Term) :- number(Term).

add_constant(Constant, Sum0, Sum) :- Sum is Sum0 + Constant.

% The terms of a sum, each a number or Value*Factor.
linear(Number, Factor) --> { number(Number), !, Term is Number * Factor }, [Term].
linear('$value'(Key, Position), Factor) --> ['$value'(Key, Position)*Factor].
linear(Left + Right, Factor) --> linear(Left, Factor), linear(Right, Factor).
linear(Left - Right, Factor) --> linear(Left, Factor), linear(-Right, Factor).
linear(-Inner, Factor) --> { Opposite is -Factor }, linear(Inner, Opposite).
linear(Left * Right, Factor) -->
    { select(Constant, [Left, Right], [Other]),
      plain_expression(Constant),
      !,
      Scaled is Factor * Constant
    },
    linear(Other, Scaled).

%!  test_reads(+Test, -Value) is nondet.

test_reads(Test, '$value'(Key, Position)) :-
    sub_term('$value'(Key, Position), Test).

%!  helpful_step(+Test, +Change, -Step) is semidet.
%
%   Change may bring Test nearer, by Step, which is a number or `any`.

helpful_step(Test, changed(Value, By), Step) :-
    arg(1, Test, Expression),
    (   number(By), phrase(linear(Expression, 1), Terms)
    ->  once(( member(Value*Factor, Terms), Step is Factor * By, Step > 0 ))
    ;   Step = any
    ).

%!  gap_goal(+Test, -Gap, -Goal) is det.
%
%   Goal succeeds where Test is false in the loaded state, and Gap is how far off it is.

gap_goal(Test, Gap, pyl_quantities:gap(Kind, Lookup, Values, Plain, Gap)) :-
    Test =.. [Kind, Expression],
    foldsubterms(read_value, Expression, Plain, []-[], Lookups-Values),
    conjunction(Lookups, Lookup).

read_value('$value'(Key, Position), Value, Lookups-Values, [Lookup|Lookups]-[Value|Values]) :-
    key_fact(Key, Fact),
    arg(Position, Fact, Value),
    condition_goal(Fact, Lookup).

%!  key_fact(+Key, -Fact) is det.
%
%   Fact matches the facts that have this key.

key_fact(Key, Fact) :-
    mapsubterms(any_as_variable, Key, Fact).

any_as_variable('$any', _).

:- public gap/5.

gap(Kind, Lookup, Values, Expression, Gap) :-
    findall(Result, ( Lookup, result(Values, Expression, Result) ), Results),
    (   max_list(Results, Best)
    ->  (   Kind == above -> Best =< 0, Gap is 1.0e-6 - Best ; Best < 0, Gap is -Best )
    ;   Gap = 1
    ).

% What cannot be worked out counts as true, which is the safe side.
result(Values, Expression, Result) :-
    (   maplist(number, Values) -> catch(Result is Expression, error(_, _), Result = 1) ; Result = 1 ).
