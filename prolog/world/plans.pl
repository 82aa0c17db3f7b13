:- module(pyl_plans,
          [ read_plan/3,                % +Text, +Source, -Steps
            check_plan/3                % +Source, +Problem, +Steps
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(compile).
:- use_module(domain).
:- use_module(errors).
:- use_module(limits).
:- use_module(problem, []).             % for the wording of not_a_fact/1
:- use_module(source).
:- use_module(state).

/** <module> Reading and checking a user's plan
*/

%!  read_plan(+Text, +Source, -Steps:list) is det.
%
%   Steps holds Line-Action for each action of a plan file.

read_plan(Text, Source, Steps) :-
    read_clauses(Text, Source, Clauses),
    maplist(plan_step, Clauses, Steps).

plan_step(clause(Action, Source:Line, Names), Line-Action) :-
    (   ground(Action) -> true ; refuse(Source:Line, not_a_fact(Action), Names) ).

%!  check_plan(+Source, +Problem, +Steps) is det.
%
%   Refuse a plan that is illegal, breaks a constraint or misses the goal.

check_plan(Source, problem(Init, Goals), Steps) :-
    load_state(Init),
    domain_source(Domain),
    forall(member(Line-Action, Steps), within_limits(Domain, check_step(Source:Line, Action))),
    (   member(Goal, Goals), \+ within_limits(Domain, holds(Goal))
    ->  (   last(Steps, Last-_) -> Place = Source:Last ; Place = Source ),
        refuse(Place, plan_stops_short(Goal))
    ;   true
    ).

check_step(Place, Action) :-
    (   \+ perform(Action, _, _)
    ->  (   unmet_precondition(Action, Unmet) -> Cause = illegal(Action, Unmet) ; Cause = illegal(Action) ),
        refuse(Place, Cause)
    ;   broken_constraint(Name, _)
    ->  refuse(Place, plan_breaks(Action, Name))
    ;   true
    ).

% Unmet follows the longest run of preconditions that holds, in any case of Action.
unmet_precondition(Action, Unmet) :-
    findall(Count-Next,
            ( action_case(Action, Preconditions, _),
              append(Met, [Next|_], Preconditions),
              once(maplist(holds, Met)),
              length(Met, Count)
            ),
            Reached),
    sort(1, @>=, Reached, [_-Unmet|_]).

pyl_errors:cause(illegal(Action)) -->
    ['the action '], quoted(Action), [' is illegal here'].
pyl_errors:cause(illegal(Action, Unmet)) -->
    pyl_errors:cause(illegal(Action)), [': it needs '], quoted(Unmet).
pyl_errors:cause(plan_breaks(Action, Name)) -->
    ['the action '], quoted(Action), [' breaks the constraint '], quoted(Name).
pyl_errors:cause(plan_stops_short(Goal)) -->
    ['the plan ends before the goal '], quoted(Goal), [' holds'].
