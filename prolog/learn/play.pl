:- module(pyl_play,
          [ play/5,                     % +Policy, +Start, +Seed, +MaxSteps, -Episode
            visits/5,                   % +Policy, +Start, +Seed, -Visits, -Outcome
            keep_episodes_of/1,         % +Policies
            choice/2,                   % -Action, -Fired
            cautiously/1,               % :Goal
            count_successor/0,
            successors_counted/1        % -Count
          ]).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/state').
:- use_module(examples).

/** <module> Play: run the installed policy, and remember what it did

Policy is the controller's number for the installed policy. Seed draws the outcomes.
*/

:- meta_predicate cautiously(0).
:- dynamic played/5.

% A candidate that takes longer than this over one step loses.
step_inferences(500 000).

%!  play(+Policy, +Start, +Seed, +MaxSteps, -Episode:dict) is det.

play(Policy, Start, Seed, MaxSteps, _{outcome: Name, constraint: Constraint, steps: Length, cost: Cost, unmet: Unmet,
                                      undone: Undone, inferences: Spent, rules: Rules}) :-
    statistics(inferences, Before),
    start(Start, Problem),
    step_inferences(Inferences),
    (   catch(( cautiously(start_problem(Problem)),
                seed_outcomes(Seed),
                run_episode([], limits(MaxSteps, Inferences), Steps, Outcome)
              ),
              pylearner_error(_, _), fail)
    ->  unmet_goals(Unmet), undone_goals(Undone)
    ;   Steps = [], Outcome = stuck, Undone = 0, Problem = problem(_, Goals), length(Goals, Unmet)
    ),
    statistics(inferences, After),
    Spent is After - Before,
    length(Steps, Length),
    (   Steps \== [], episode_cost(Total) -> Cost = Total ; Cost = Length ),
    outcome_parts(Outcome, Name, Constraint),
    findall(Numbers, ( member(_-Fired, Steps), pairs_keys(Fired, Numbers) ), Chains),
    sort(Chains, Rules),
    assertz(played(Policy, Start, Seed, Steps, Outcome)).

%!  keep_episodes_of(+Policies:list) is det.

keep_episodes_of(Policies) :-
    forall(( clause(played(Policy, _, _, _, _), true, Reference), \+ memberchk(Policy, Policies) ), erase(Reference)).

%!  visits(+Policy, +Start, +Seed, -Visits:list, -Outcome) is det.
%
%   Go through a played episode again. Visits holds visit(Fluents, Met, Action, Fired) for each state, where Met lists
%   the goals that hold. The last has the action `none`.

visits(Policy, Start, Seed, Visits, Outcome) :-
    once(played(Policy, Start, Seed, Steps, Outcome)),
    start(Start, problem(Init, Goals)),
    load_state(Init),
    seed_outcomes(Seed),
    revisit(Steps, Goals, Visits).

revisit(Steps, Goals, [visit(Fluents, Met, Action, Fired)|Visits]) :-
    loaded_fluents(Fluents),
    findall(Goal, ( member(Goal, Goals), \+ \+ holds(Goal) ), Met),
    (   Steps = [Action-Fired|Rest]
    ->  perform(Action, _, _),
        count_successor,
        revisit(Rest, Goals, Visits)
    ;   Action = none, Fired = [], Visits = []
    ).

%!  choice(-Action, -Fired) is semidet.
%
%   What the installed policy does in the loaded state.

choice(Action, Fired) :-
    cautiously(decision(Action, Fired)).

%!  cautiously(:Goal) is semidet.
%
%   As once/1, but fail where Goal runs away or raises an error, as a candidate's rules may.

cautiously(Goal) :-
    step_inferences(Inferences),
    finishes_within(Inferences, Goal).

%!  count_successor is det.
%!  successors_counted(-Count) is det.
%
%   The successors that the stages have computed outside episodes and searches.

count_successor :-
    flag(pyl_stage_successors, Count, Count + 1).

successors_counted(Count) :-
    flag(pyl_stage_successors, Count, Count).
