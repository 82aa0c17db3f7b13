:- module(pyl_episode,
          [ start_problem/1,            % +Problem
            start_within_limits/1,      % +Problem
            within_policy_limits/1,     % :Goal
            restart_goals/1,            % +Goals
            first_action/2,             % +Goals, -Action
            advance/1,                  % +Action
            advance/3,                  % +Action, -Added, -Removed
            advance_by/3,               % +Outcome, -Added, -Removed
            episode_cost/1,             % -Cost
            run_episode/4,              % +Script, +Limits, -Steps, -Outcome
            follow_policy/5,            % +Problem, +Seed, +MaxSteps, -Actions, -Outcome
            outcome_parts/3             % +Outcome, -Name, -Constraint
          ]).
:- use_module(library(lists)).
:- use_module('../world/caches').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/source').
:- use_module('../world/state').
:- use_module('../world/views').
:- use_module(agenda).
:- use_module(deciding).
:- use_module(rules).
:- use_module(trail).
:- use_module(traps).

/** <module> Running the installed policy

An episode ends with one of these outcomes:

  - solved
  - stuck: no rule fires.
  - loop: a state came round again. With chance, the run is in a set of states that no outcome leaves.
  - broken(Name): the last step broke that constraint.
  - cut_off: the limit on steps was reached.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate within_policy_limits(0).

% Each step has its own limits, but very many slow steps would be as good as a hang.
episode_seconds(Inferences, Seconds) :-
    (   Inferences == usual -> suited_limit(ForOneStep), seconds_behind(ForOneStep, Step) ; Step = 0 ),
    Seconds is max(100, Step).

% The inferences after which steps stop sharing one limit.
stretch_margin(10 000).

%!  start_problem(+Problem) is det.
%!  start_within_limits(+Problem) is det.
%
%   Load the start and open its goals. The second refuses goals and orders that run away.

start_problem(problem(Init, Goals)) :-
    load_start(Init),
    start_goals(Goals).

start_within_limits(problem(Init, Goals)) :-
    load_start(Init),
    within_policy_limits(start_goals(Goals)).

load_start(Init) :-
    load_state(Init),
    forget_caches(_).

%!  within_policy_limits(:Goal) is semidet.
%
%   Call Goal, which runs users' clauses, within the limits of one step.

within_policy_limits(Goal) :-
    policy_source(Source),
    within_limits(Source, Goal).

%!  restart_goals(+Goals) is det.
%
%   Work out the agenda afresh, after the state was changed from outside.

restart_goals(Goals) :-
    forget_caches(step),
    start_goals(Goals).

start_goals(Goals) :-
    set_goals(Goals),
    (   Goals = [_, _|_] -> goal_orders(Pairs, Stages), order_goals(Pairs, Stages)
    ;   ground(Goals) -> true
    ;   order_goals([], [])
    ).

%!  first_action(+Goals, -Action) is semidet.
%
%   Action is what the policy does for Goals in the state just loaded. Fails where they hold, or no rule fires.

first_action(Goals, Action) :-
    forget_caches(_),
    within_policy_limits(( start_goals(Goals),
                           \+ unmet_goals(0),
                           first_decider(Decider),
                           decide(Decider, Action, _, _)
                         )).

%!  advance(+Action) is semidet.
%!  advance(+Action, -Added, -Removed) is semidet.
%
%   Apply Action and update the agenda. Fails where Action is illegal.

advance(Action) :-
    advance(Action, _, _).

advance(Action, Added, Removed) :-
    current_views(Views),
    perform(Action, Added, Removed),
    follow_change(Views, Added, Removed).

%!  advance_by(+Outcome, -Added, -Removed) is det.
%
%   As advance/3, for one chosen outcome of a legal action.

advance_by(Outcome, Added, Removed) :-
    current_views(Views),
    apply_outcome(Outcome, Added, Removed),
    follow_change(Views, Added, Removed).

follow_change(Views, Added, Removed) :-
    (   Views == [] -> true ; update_views(Views, Added, Removed) ),
    (   order_follows_state
    ->  current_goals(Goals),
        restart_goals(Goals)
    ;   forget_caches(step),
        update_goals(Added, Removed)
    ).

%!  run_episode(+Script:list, +Limits, -Steps:list, -Outcome) is det.
%
%   From the current state take the actions of Script, then follow the policy.
%   Limits is limits(Steps, InferencesPerStep), where the second may be `usual`.
%   Steps holds Action-Fired, where Fired is empty for a scripted action. The last state stays loaded.
%   Outcomes are drawn as seed_outcomes/1 last set them.

run_episode(Script, limits(MaxSteps, Inferences), Steps, Outcome) :-
    first_decider(Decider),
    first_trail(Trail),
    run(paused(Script, MaxSteps, Decider, Trail), Inferences, append, Steps, Outcome).

%!  follow_policy(+Problem, +Seed, +MaxSteps, -Actions:list, -Outcome) is det.
%
%   One whole episode under the usual limits. Keeping only the actions takes much less memory.

follow_policy(problem(Init, Goals), Seed, MaxSteps, Actions, Outcome) :-
    (   domain_has_chance -> seed_outcomes(Seed) ; true ),
    load_start(Init),
    run(unstarted(Goals, MaxSteps), usual, append_actions, Actions, Outcome).

append_actions([], Actions, Actions).
append_actions([Action-_|Steps], Rest, [Action|Actions]) :-
    append_actions(Steps, Rest, Actions).

first_trail(Trail) :-
    (   domain_has_chance -> no_draws(Trail) ; empty_trail(Trail) ).

run(From, Inferences, Keep, Kept, Outcome) :-
    (   domain_has_costs -> nb_setval(pyl_cost, 0) ; nb_setval(pyl_cost, none) ),
    episode_seconds(Inferences, Seconds),
    within_seconds(Seconds, stretches(From, Inferences, Keep, Kept, Outcome)).

%!  episode_cost(-Cost:number) is semidet.
%
%   What the last episode's actions cost in all. Fails where the domain has no costs.

episode_cost(Cost) :-
    nb_getval(pyl_cost, Cost),
    Cost \== none.

% Setting a limit costs a fifth of a quick step. So steps share one, until they have used up the margin added to it.
stretches(From, Inferences, Keep, Kept, Outcome) :-
    policy_source(Source),
    stretch_margin(Margin),
    statistics(inferences, Now),
    Until is Now + Margin,
    Stretch = stretch(From, Until, Steps, End),
    (   Inferences == usual
    ->  within_limits(Source, Stretch)
    ;   Limit is Inferences + Margin, within_limits(Source, Limit, Stretch)
    ),
    call(Keep, Steps, More, Kept),
    (   End = ended(Ending, Last)
    ->  forget(Last), More = [], Outcome = Ending
    ;   stretches(End, Inferences, Keep, More, Outcome)
    ).

stretch(unstarted(Goals, Left), Until, Steps, End) :-
    start_goals(Goals),
    first_decider(Decider),
    first_trail(Trail),
    steps([], Left, Until, Decider, Trail, Steps, End).
stretch(paused(Script, Left, Decider, Trail), Until, Steps, End) :-
    steps(Script, Left, Until, Decider, Trail, Steps, End).

steps(Script, Left, Until, Decider0, Trail0, Steps, End) :-
    statistics(inferences, Now),
    (   unmet_goals(0)
    ->  Steps = [], End = ended(solved, Trail0)
    ;   Now > Until
    ->  Steps = [], End = paused(Script, Left, Decider0, Trail0)
    ;   progress(Trail0, Change, Trail)
    ->  (   Left =:= 0
        ->  Steps = [], End = ended(cut_off, Trail)
        ;   (   Script = [Action|Rest]
            ->  Fired = [], Decider1 = Decider0
            ;   decide(Decider0, Action, Fired, Decider1), Rest = []
            ),
            take(Change, Action, Added, Removed)
        ->  Steps = [Action-Fired|More],
            (   broken_constraint(Name, _)
            ->  More = [], End = ended(broken(Name), Trail)
            ;   StillLeft is Left - 1,
                (   Decider1 == plain -> Decider = plain ; after_step(Decider1, Added, Removed, Decider) ),
                steps(Rest, StillLeft, Until, Decider, Trail, More, End)
            )
        ;   Steps = [], End = ended(stuck, Trail)
        )
    ;   Steps = [], End = ended(loop, Trail0)
    ).

% Fails where the run is going round in circles. Change is for take/4 to fill in.
progress(Trail0, Change, Trail) :-
    (   Trail0 = trail(_, _, _)
    ->  Change = sure(Added, Removed), extend_trail(Trail0, Added, Removed, Trail)
    ;   Change = drawn(_, _, _, _, _), extend_draws(Trail0, Change, Trail)
    ).

forget(Trail) :-
    (   Trail = trail(_, _, _) -> forget_trail(Trail) ; true ).

take(sure(Added, Removed), Action, Added, Removed) :-
    pay(Action),
    advance(Action, Added, Removed).
take(drawn(Action, Index, Count, Added, Removed), Action, Added, Removed) :-
    once(outcomes(Action, Outcomes)),
    pay(Action),
    length(Outcomes, Count),
    draw_outcome(Outcomes, Index, Outcome),
    advance_by(Outcome, Added, Removed).

pay(Action) :-
    nb_getval(pyl_cost, Before),
    (   Before == none
    ->  true
    ;   once(legal(Action)), action_cost(Action, Cost), After is Before + Cost, nb_setval(pyl_cost, After)
    ).

%!  outcome_parts(+Outcome, -Name, -Constraint) is det.
%
%   Constraint is the text of the broken constraint's name, or null.

outcome_parts(broken(Constraint), broken, Text) :- !, term_text(Constraint, Text).
outcome_parts(Name, Name, null).
