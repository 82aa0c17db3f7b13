:- module(pyl_finishing,
          [ finish_plan/5,              % +Problem, +Seed, +Tried, +Limits, -Result
            plan_cost/4                 % +Problem, +Seed, +Actions, -Cost
          ]).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/domain').
:- use_module('../world/state').
:- use_module(best_first).
:- use_module(values).

/** <module> Finishing a plan where the policy failed

With no chance, the search starts where the policy last met a new goal. If that
is a dead end, it backs up further and further, to the start if need be.

With chance, what has happened cannot be taken back. The run goes on from where
the policy stopped: by exact values if the states are few, else by a plan that
is made again whenever an outcome surprises it.
*/

% Memory bounds these. A search from the middle of the policy's run gets less, as the start may be the only way.
states_from_start(2 000 000).
states_from_middle(5000).
states_for_values(50 000).

many_goals(80).

%!  finish_plan(+Problem, +Seed, +Tried:list, +Limits, -Result) is det.
%
%   Tried are the actions of the policy's failed run under Seed, and Limits is
%   limits(Seconds, Steps). Result is finished(Kept, Added), where Kept is a prefix
%   of Tried; `unreachable` where there is no plan; `dead_end` where this run,
%   with chance, can no longer reach the goal; `gave_up` where the time or the
%   steps ran out; or `full` where memory did.

finish_plan(Problem, Seed, Tried, limits(Seconds, Steps), Result) :-
    statistics(cputime, Now),
    Deadline is Now + Seconds,
    Problem = problem(_, Goals),
    seed_outcomes(Seed),
    start_problem(Problem),
    (   domain_has_chance
    ->  maplist(advance, Tried),
        empty_assoc(Visits),
        go_on(exact(Visits), Goals, Deadline, Steps, Added, End),
        (   End == solved -> Result = finished(Tried, Added) ; Result = End )
    ;   unmet_goals(Unmet),
        milestones(Tried, 0, Unmet, [], Milestones),
        findall(Attempt, attempt(Milestones, Goals, Attempt), Attempts),
        back_up(Attempts, Problem, Tried, Deadline, Result)
    ).

% The numbers of steps after which fewer goals were unmet than ever before, the latest first.
milestones([], _, _, Milestones, Milestones).
milestones([Action|Actions], Before, Fewest, Found, Milestones) :-
    advance(Action),
    Count is Before + 1,
    unmet_goals(Unmet),
    (   Unmet < Fewest, \+ broken_constraint(_, _)
    ->  milestones(Actions, Count, Unmet, [Count|Found], Milestones)
    ;   milestones(Actions, Count, Fewest, Found, Milestones)
    ).

% An attempt is from(StepsKept, States, ShareOfTime, Options). With very many goals
% the relaxation is slow, and a policy that is mostly right does better without it.
attempt(Milestones, Goals, from(Count, States, 1 / 2, [relax(false)])) :-
    many_goals(Many),
    length(Goals, Length),
    Length >= Many,
    once(policy_rule(_, _, _, _)),
    (   Milestones = [Count|_] -> true ; Count = 0 ),
    states_from_start(States).
attempt(Milestones, _, from(Count, States, 1 / 3, [])) :-
    nth1(Back, Milestones, Count),
    popcount(Back) =:= 1,
    states_from_middle(States).
attempt(_, _, from(0, States, 1, [])) :-
    states_from_start(States).

back_up([from(Count, States, Share, Options)|Attempts], Problem, Tried, Deadline, Result) :-
    length(Kept, Count),
    append(Kept, _, Tried),
    Problem = problem(Init, Goals),
    load_state(Init),
    forall(member(Action, Kept), perform(Action, _, _)),
    current_facts(Facts),
    plan_from(problem(Facts, Goals), [states(States)|Options], Deadline, Share, Found),
    (   Found = plan(Steps) -> pairs_keys(Steps, Added), Result = finished(Kept, Added)
    ;   Attempts == [] -> Result = Found
    ;   back_up(Attempts, Problem, Tried, Deadline, Result)
    ).

plan_from(Problem, Options, Deadline, Share, Result) :-
    Problem = problem(_, Goals),
    statistics(cputime, Now),
    Seconds is (Deadline - Now) * Share,
    find_plan(Problem, all(Goals), [guided(true), seconds(Seconds)|Options], Found),
    statistics(cputime, Later),
    (   Found == gave_up, Later < Now + Seconds -> Result = full ; Result = Found ).

% The way of choosing is exact(Visits) or planned(Steps).
go_on(Way0, Goals, Deadline, Left, Actions, End) :-
    restart_goals(Goals),
    statistics(cputime, Now),
    (   broken_constraint(_, _) -> Actions = [], End = dead_end
    ;   unmet_goals(0) -> Actions = [], End = solved
    ;   ( Now > Deadline ; Left =:= 0 ) -> Actions = [], End = gave_up
    ;   current_facts(Facts),
        next_step(Way0, problem(Facts, Goals), Deadline, Next),
        (   Next = step(Action, Hoped, Way1)
        ->  load_state(Facts),
            outcomes(Action, Outcomes),
            draw_outcome(Outcomes, _, Outcome),
            (   as_hoped(Hoped, Outcome) -> Way = Way1 ; Way = planned([]) ),
            apply_outcome(Outcome, _, _),
            Actions = [Action|More],
            Fewer is Left - 1,
            go_on(Way, Goals, Deadline, Fewer, More, End)
        ;   Actions = [], End = Next
        )
    ).

as_hoped(anything, _).
as_hoped(outcome(_, Adds, Deletes), Outcome) :-
    current_fluents(Fluents),
    outcome_fluents(Fluents, outcome(_, Adds, Deletes), Next),
    outcome_fluents(Fluents, Outcome, Next).

next_step(exact(Visits0), Problem, Deadline, Next) :-
    states_for_values(States),
    (   action_values(Problem, States, Values)
    ->  (   best_actions(Values, Best)
        ->  in_turn(Problem, Best, Visits0, Visits, Action), Next = step(Action, anything, exact(Visits))
        ;   Next = dead_end
        )
    ;   next_step(planned([]), Problem, Deadline, Next)
    ).
next_step(planned([Action-Outcome|Steps]), _, _, step(Action, Outcome, planned(Steps))).
next_step(planned([]), Problem, Deadline, Next) :-
    states_from_start(States),
    plan_from(Problem, [states(States)], Deadline, 1, Found),
    (   Found = plan(Steps) -> next_step(planned(Steps), Problem, Deadline, Next)
    ;   Found == unreachable -> Next = dead_end
    ;   Next = Found
    ).

best_actions(Values, Best) :-
    findall(Chance, member(_-value(Chance, _), Values), Chances),
    max_list(Chances, Surest),
    Surest > 0,
    findall(Cost-Action, ( member(Action-value(Chance, Cost), Values), Chance >= Surest * (1 - 1.0e-9) ), Sure),
    keysort(Sure, [Least-_|_]),
    findall(Action, ( member(Cost-Action, Sure), Cost =< Least + 1.0e-9 * abs(Least) ), Best).

% Equally good actions take turns in a state, since one of them may be free and lead nowhere.
in_turn(problem(Facts, _), Actions, Visits0, Visits, Action) :-
    msort(Facts, State),
    (   get_assoc(State, Visits0, Count) -> true ; Count = 0 ),
    length(Actions, Length),
    Index is Count mod Length,
    nth0(Index, Actions, Action),
    Next is Count + 1,
    put_assoc(State, Visits0, Next, Visits).

%!  plan_cost(+Problem, +Seed, +Actions:list, -Cost) is semidet.
%
%   What Actions cost in all, under Seed. Fails where the domain has no costs.

plan_cost(problem(Init, _), Seed, Actions, Cost) :-
    load_state(Init),
    domain_has_costs,
    seed_outcomes(Seed),
    foldl(pay, Actions, 0, Cost).

pay(Action, Before, After) :-
    action_cost(Action, Cost),
    perform(Action, _, _),
    After is Before + Cost.
