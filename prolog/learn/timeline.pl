:- module(pyl_timeline,
          [ set_timeline/1,             % +Steps
            plan_step/2,                % ?Time, ?Action
            at_time/1,                  % +Time
            fluents_at/2,               % ?Time, -Fluents
            true_at/2,                  % +Condition, +Time
            true_during/3,              % +Condition, +From, +To
            next_true/3,                % +Condition, +After, -Time
            true_since/3                % +Condition, +Time, -Since
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module('../world/compile').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> What is true when, along one plan

The start is time 0, and step N leads from time N - 1 to time N.
*/

:- set_prolog_flag(optimise, true).

% truth(Key, Times): bit N of Times is set where the condition holds at time N.
:- dynamic fluents_at/2, plan_step/2, truth/3.

%!  fluents_at(?Time, -Fluents:ordset) is nondet.
%!  plan_step(?Time, ?Action) is nondet.

%!  set_timeline(+Steps:list) is det.
%
%   Steps holds Action-Fluents for each step from the loaded state: the action, and the state after it.

set_timeline(Steps) :-
    maplist(retractall, [fluents_at(_, _), plan_step(_, _), truth(_, _, _)]),
    current_fluents(Start),
    assertz(fluents_at(0, Start)),
    forall(nth1(Time, Steps, Action-Listed),
           ( sort(Listed, Fluents), assertz(plan_step(Time, Action)), assertz(fluents_at(Time, Fluents)) )),
    nb_setval(pyl_time, 0).

%!  at_time(+Time) is det.
%
%   Load the state of that time.

at_time(Time) :-
    nb_getval(pyl_time, Loaded),
    (   Loaded == Time
    ->  true
    ;   fluents_at(Loaded, From), fluents_at(Time, To)
    ->  switch_fluents(From, To),
        nb_setval(pyl_time, Time)
    ).

times(Condition, Times) :-
    copy_term(Condition, Key),
    numbervars(Key, 0, _),
    term_hash(Key, Hash),
    (   truth(Hash, Key, Known)
    ->  Times = Known
    ;   findall(Bit, ( holds_at(Condition, Time), Bit is 1 << Time ), Bits),
        sum_list(Bits, Times),
        assertz(truth(Hash, Key, Times))
    ).

holds_at(Condition, Time) :-
    (   literal_kind(Condition, fluent)
    ->  fluents_at(Time, Fluents), \+ \+ memberchk(Condition, Fluents)
    ;   Condition = (\+ Fact), literal_kind(Fact, fluent)
    ->  fluents_at(Time, Fluents), \+ memberchk(Fact, Fluents)
    ;   condition_goal(Condition, Goal),
        fluents_at(Time, _),
        at_time(Time),
        \+ \+ catch(Goal, error(evaluation_error(_), _), fail)
    ).

%!  true_at(+Condition, +Time) is semidet.
%!  true_during(+Condition, +From, +To) is semidet.

true_at(Condition, Time) :-
    true_during(Condition, Time, Time).

true_during(Condition, From, To) :-
    times(Condition, Times),
    Span is (1 << (To + 1)) - (1 << From),
    Times /\ Span =:= Span.

%!  next_true(+Condition, +After, -Time) is semidet.
%
%   Time is the first after After at which Condition holds.

next_true(Condition, After, Time) :-
    times(Condition, Times),
    Later is Times >> (After + 1),
    Later > 0,
    Time is After + 1 + lsb(Later).

%!  true_since(+Condition, +Time, -Since) is det.
%
%   Condition, which holds at Time, has held ever since Since.

true_since(Condition, Time, Since) :-
    times(Condition, Times),
    False is \ Times /\ ((1 << (Time + 1)) - 1),
    (   False =:= 0 -> Since = 0 ; Since is msb(False) + 1 ).
