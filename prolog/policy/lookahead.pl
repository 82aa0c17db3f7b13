:- module(pyl_lookahead,
          [ early_checks/3              % +Goal, +Conditions, -Checks
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(bodies).

/** <module> Letting a module's rule fail before it scans

In `truck(T), road(A, B), open(B)` Prolog would try every road again for each
truck. Facts that do not depend on a scan before them are also tested ahead of
it. That changes neither the rule's answers nor their order.
*/

%!  early_checks(+Goal, +Conditions:list, -Checks:list) is det.
%
%   Checks bind nothing, and succeed wherever the Conditions of a rule for Goal do.

early_checks(Goal, Conditions, Checks) :-
    checks(Conditions, Goal, [], Checks).

checks([], _, _, []).
checks([Condition|Later], Goal, Before, Checks) :-
    (   Before \== [], worth_checking(Condition, Later, Goal, Before, Facts)
    ->  maplist(lookup, Facts, Lookups),
        conjunction(Lookups, Check),
        Checks = [\+ \+ Check|More]
    ;   Checks = More
    ),
    checks(Later, Goal, [Condition|Before], More).

worth_checking(Fact, Later, Goal, Before, Facts) :-
    plain_fact(Fact),
    (   shares_variable(Fact, Goal)
    ->  bound_by(Goal, Fact), scans(Before, Goal), Facts = [Fact]
    ;   \+ shares_variable(Fact, Before),
        joined_run(Later, Fact, Before, Rest),
        Rest \== [],
        Facts = [Fact|Rest]
    ).

scans(Before, Goal) :-
    append(_, [Condition|Earlier], Before),
    \+ ground(Condition),
    \+ shares_variable(Condition, Goal-Earlier),
    !.

% The facts that come next, for as long as they join up with Run and with nothing before it.
joined_run([Fact|Later], Run, Before, [Fact|More]) :-
    plain_fact(Fact),
    shares_variable(Fact, Run),
    \+ shares_variable(Fact, Before),
    !,
    joined_run(Later, Fact-Run, Before, More).
joined_run(_, _, _, []).

lookup(Fact, Lookup) :-
    once(stored(Fact, Lookup)).
