:- module(pyl_orders,
          [ reasonable_order/2,         % +Problems, -Order
            excludes/2,                 % +Goal, +Fact
            agenda_order/2,             % +Goals, -Order
            suggested_order/3           % +Earlier, +Later, -Order
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(regression).

/** <module> Orders between goals, as clauses of before/2
*/

%!  reasonable_order(+Problems:list, -Order) is nondet.
%
%   The earlier goal needs a condition that the later one takes away, and that only undoing the later one gives back.
%   This is Koehler and Hoffmann's reasonable order. Order applies to two goals of one of Problems.

reasonable_order(Problems, (before(Earlier, Later) :- true)) :-
    findall(Goal, ( member(problem(_, Goals), Problems), member(Goal, Goals), is_fluent(Goal) ), All),
    goal_kinds(All, Kinds),
    msort(Kinds, Sorted),
    distinct(Earlier-Later,
             ( member(First, Sorted), copy_term(First, Earlier),
               always_needs(Earlier, Needs),
               member(Direct, Needs),
               ( Need = Direct ; always_needs(Direct, Further), member(Need, Further) ),
               member(Second, Sorted), copy_term(Second, Later),
               excludes(Later, Need),
               \+ ( member(problem(Init, _), Problems), member(Later, Init), memberchk(Need, Init) )
             )),
    \+ \+ ( member(problem(_, Goals), Problems), select(Earlier, Goals, Others), memberchk(Later, Others) ).

%!  excludes(+Goal, +Fact) is nondet.
%
%   Reaching Goal takes Fact away, and giving it back may undo Goal.

excludes(Goal, Fact) :-
    regress(Goal, _, _, Deletes),
    member(Fact, Deletes),
    forall(regress(Goal, _, _, Own), memberchk(Fact, Own)),
    \+ \+ ( regress(Fact, _, _, Undone), memberchk(Goal, Undone) ).

%!  agenda_order(+Goals:list, -Order) is nondet.
%
%   Each kind of goal waits for those kinds that are done with sooner, where Goals are reached in turn.

agenda_order(Goals, (before(Earlier, Later) :- true)) :-
    reverse(Goals, Backward),
    goal_kinds(Backward, Kinds),
    append(_, [Later|Sooner], Kinds),
    member(Earlier, Sooner).

%!  suggested_order(+Earlier, +Later, -Order) is nondet.
%
%   Order puts one goal of the loaded problem before another: through the terms that they share, through a link between
%   their terms, or whatever their terms.

suggested_order(Earlier, Later, (before(First, Second) :- Body)) :-
    general_goal(Earlier, First),
    (   Earlier = (\+ Fact) -> First = (\+ Pattern) ; Fact = Earlier, Pattern = First ),
    (   goal_sharing(Later, Fact-Pattern, Second), Body = true
    ;   general_goal(Later, Second), ( link_in_need(First-Earlier, Second-Later, Body) ; Body = true )
    ).

% The earlier goal's action needs a neighbour of its object, and the later goal is about that neighbour.
link_in_need(First-Earlier, Second-Later, Link) :-
    regress(First, _, Conditions, _),
    member(Link, Conditions),
    literal_kind(Link, static),
    term_variables(Link, [One, Other]),
    select(Own, [One, Other], [Neighbour]),
    occurs_in(First, Own),
    \+ occurs_in(First, Neighbour),
    term_variables(Second, Terms),
    member(Neighbour, Terms),
    \+ \+ ( First-Second = Earlier-Later, holds(Link) ).
