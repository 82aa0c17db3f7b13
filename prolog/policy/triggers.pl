:- module(pyl_triggers,
          [ copy_rules/1,               % -Numbers
            fires/5,                    % ?Number, ?Goal, ?First, -Action, -Fired
            first_firing/4,             % +Number, ?Goal, ?First, -Result
            plan_triggers/3,            % +Number, +Depth, +Wanted
            drop_triggers/1,            % +Number
            concerns/2,                 % +Event, -Number
            matches/3                   % +Number, +Event, -Found
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(agenda).
:- use_module(bodies).
:- use_module(join_order).
:- use_module(rules).
:- use_module(sketches).

/** <module> What an event may let a rule do

An event is added(Fact), removed(Fact), opened(Goal), or `start`, which stands
for everything that was true when the rule's triggers were planned.
*/

%!  fires(?Number, ?Goal, ?First, -Action, -Fired) is nondet.
%
%   The clauses of decision/2, to be called one by one. First is the event that makes true what the
%   rule goes through first, opened(Goal) or added(Fact), or else `none`.

%!  concerns(+Event, -Number) is nondet.
%!  matches(+Number, +Event, -Found) is nondet.
%
%   Event may make a sketch of the rule true; and it holds by way of Event, for what was Found.

:- dynamic fires/5, concerns/2, matches/3.

%!  copy_rules(-Numbers:list) is det.
%
%   Start afresh with the installed policy's rules, for the current goals.

copy_rules(Numbers) :-
    maplist(retractall, [fires(_, _, _, _, _), concerns(_, _), matches(_, _, _)]),
    findall(Number,
            ( clause(decision(Action, Fired), Body),
              Fired = [Number-Goal|_],
              first_event(Number, Goal, Body, First),
              assertz((fires(Number, Goal, First, Action, Fired) :- pyl_rules:Body))
            ),
            Numbers).

first_event(Number, Goal, Body, First) :-
    (   var(Goal)
    ->  First = none
    ;   goal_comes_first(Number, _), problem_goal(_, 2)
    ->  (   policy_rule(Number, Head, Action, Conditions), shares_variable(Head, Action-Conditions)
        ->  First = opened(Goal)
        ;   First = none
        )
    ;   policy_rule(Number, _, _, [Condition|Conditions]),
        looked_up(Condition), literal_kind(Condition, fluent), \+ has_cut(Conditions),
        indicator(Condition, Indicator), indicator(Fact, Indicator), stored(Fact, Lookup),
        first_call(Body, Lookup)
    ->  First = added(Fact)
    ;   First = none
    ).

first_call(Body, Lookup) :-
    body_literal(Body, Literal),
    subsumes_term(Lookup, Literal),
    !,
    Lookup = Literal.

%!  first_firing(+Number, ?Goal, ?First, -Result) is det.
%
%   Result is Action-Fired, or `none`.

first_firing(Number, Goal, First, Result) :-
    (   fires(Number, Goal, First, Action, Fired) -> Result = Action-Fired ; Result = none ).

%!  plan_triggers(+Number, +Depth, +Wanted) is det.
%!  drop_triggers(+Number) is det.
%
%   Compile matches/3 from the rule's sketches of this Depth. With Wanted `goal` it finds
%   goals, or 0 where they leave the goal out. With `first` it finds the rule's First.

plan_triggers(Number, Depth, Wanted) :-
    rule_sketches(Number, Depth, Sketches),
    trie_new(Sizes),
    forall(( member(Sketch, Sketches), found(Wanted, Number, Sketch, Found), sketch_event(Sketch, Event) ),
           plan_trigger(Sizes, Number, Sketch, Event, Found)),
    trie_destroy(Sizes).

drop_triggers(Number) :-
    retractall(concerns(_, Number)),
    retractall(matches(Number, _, _)).

found(goal, _, Goal-Literals, Found) :-
    (   Literals = [present(_, opened(_))|_] -> Found = Goal ; Found = 0 ).
found(first, Number, _-Literals, First) :-
    clause(fires(Number, _, Own, _, _), _),
    functor(Own, Kind, 1),
    functor(First, Kind, 1),
    memberchk(present(_, First), Literals).

sketch_event(_, start).
sketch_event(_-Literals, Event) :-
    member(Literal, Literals),
    arg(2, Literal, Event),
    Event \== never.

% A queue wants every First, so looking those up at once finds each only once.
plan_trigger(Sizes, Number, _-Literals, Event, Found) :-
    (   select(present(Lookup, First), Literals, Others), First == Found,
        ( Event == start ; shares_variable(Event, Found) )
    ->  planned_join(Sizes, Others, Event-Found, Found, Rest), Join = (Lookup, Rest)
    ;   planned_join(Sizes, Literals, Event, Found, Join)
    ),
    assertz((matches(Number, Event, Found) :- Join)),
    (   concerns(Other, Number), Other =@= Event -> true ; assertz(concerns(Event, Number)) ).
