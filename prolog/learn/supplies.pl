:- module(pyl_supplies,
          [ supply_clauses/2            % +Routes, -Clauses
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(nearest).
:- use_module(regression).

/** <module> Filling up before it is needed

A subgoal raises a quantity only once it is too low, and by then there may not be enough left to reach the source. These
rules come before all others, whatever the goal.

    achieve(_, drink(Well)) :- at(Well), well(Well), water(Water), Water < 20.
    achieve(_, Action) :-
        water(Water), Water < 10, at(From), toward(way_to_drink, From, nearest(goal), Next),
        achieve(at(Next), Action).
*/

%!  supply_clauses(+Routes:list, -Clauses:list) is nondet.
%
%   Some action gives back a quantity that another uses up. Clauses take it whenever they can and, when the quantity is
%   low, follow one of Routes to where they can.

supply_clauses(Routes, [TopUp|Clauses]) :-
    change(Reading, Value, Action, Conditions, other),
    general_literal(Reading, Any),
    \+ \+ change(Any, _, _, _, less),
    finishing_rule(_, Action, Conditions, TopUp),
    (   Clauses = []
    ;   full_scale(Reading, Value, Conditions, Full),
        member(Route, Routes),
        select(Place, Conditions, Others),
        exclude(changeable, Others, Fixed),
        include(state_fact, Fixed, Facts),
        append(Facts, [@(achieve(Place, _))], Calling),
        is_fluent(Place),
        functor(Action, Name, _),
        nearest_first([way, to, Name], rule(_, _, Calling)-[], Route, [rule(_, Step, Going)-Spare|Link]),
        member(Parts, [2, 4]),
        Low is Full // Parts,
        Clauses = [rule(_, Step, [Reading, Value < Low|Going])-Spare|Link]
    ).

change(Reading, Value, Action, Conditions, Kind) :-
    regress(New, Action, Conditions, Deletes),
    is_fluent(New),
    replaced_fact(New, Conditions, Deletes, Reading),
    varying_positions(New, [Position]),
    arg(Position, Reading, Value),
    arg(Position, New, Next),
    (   member(Result is Whole - _, Conditions), Result-Whole == Next-Value -> Kind = less ; Kind = other ).

% The most that the loaded state has, or that the action compares it with.
full_scale(Reading, Value, Conditions, Full) :-
    aggregate_all(max(Whole),
                  ( (   holds(Reading), Number = Value
                    ;   memberchk(Reading, Conditions), member(Test, Conditions), is_test(Test),
                        occurs_in(Test, Value), arg(_, Test, Number),
                        ( number(Number) ; member(Fact, Conditions), state_fact(Fact), occurs_in(Fact, Number), holds(Fact) )
                    ),
                    number(Number), Whole is truncate(Number)
                  ),
                  Full).
