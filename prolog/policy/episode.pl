:- module(pyl_episode,
          [ start_problem/1,            % +Problem
            restart_goals/1,            % +Goals
            advance/1,                  % +Action
            advance/3,                  % +Action, -Added, -Removed
            run_episode/4,              % +Script, +Limits, -Steps, -Outcome
            outcome_parts/3             % +Outcome, -Name, -Constraint
          ]).
:- use_module(library(lists)).
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/source').
:- use_module('../world/state').
:- use_module(agenda).
:- use_module(paths).
:- use_module(rules).

/** <module> Running the installed policy

An episode ends with one of these outcomes:

  - solved
  - stuck: no rule fires.
  - loop: a state came round again.
  - broken(Name): the last step broke that constraint.
  - cut_off: the limit on steps was reached.
*/

:- set_prolog_flag(optimise, true).

% Each step has its own limits, but very many slow steps would be as good as a hang.
max_episode_seconds(100).

%!  start_problem(+Problem) is det.

start_problem(problem(Init, Goals)) :-
    load_state(Init),
    forget_paths(_),
    start_goals(Goals).

%!  restart_goals(+Goals) is det.
%
%   Work out the agenda afresh, after the state was changed from outside.

restart_goals(Goals) :-
    forget_paths(step),
    start_goals(Goals).

start_goals(Goals) :-
    set_goals(Goals),
    (   Goals = [_, _|_] -> findall(Earlier-Later, goal_order(Earlier, Later), Pairs), order_goals(Pairs) ; true ).

%!  advance(+Action) is semidet.
%!  advance(+Action, -Added, -Removed) is semidet.
%
%   Apply Action and update the agenda. Fails where Action is illegal.

advance(Action) :-
    advance(Action, _, _).

advance(Action, Added, Removed) :-
    perform(Action, Added, Removed),
    (   order_follows_state
    ->  current_goals(Goals),
        restart_goals(Goals)
    ;   forget_paths(step),
        update_goals(Added, Removed)
    ).

%!  run_episode(+Script:list, +Limits, -Steps:list, -Outcome) is det.
%
%   From the current state take the actions of Script, then follow the policy.
%   Limits is limits(Steps, InferencesPerStep). Steps holds Action-Fired, where
%   Fired is empty for a scripted action. The last state stays loaded.

run_episode(Script, limits(MaxSteps, Inferences), Steps, Outcome) :-
    policy_source(Source),
    max_episode_seconds(Seconds),
    setup_call_cleanup(
        trie_new(Visited),
        within_seconds(Seconds, steps(Script, MaxSteps, [], run(Source, Inferences, Visited), Steps, Outcome)),
        trie_destroy(Visited)).

% Changes holds change(FingerprintBefore, Added, Removed) for each step so far, latest first.
steps(Script, Left, Changes, Run, Steps, Outcome) :-
    Run = run(Source, Inferences, Visited),
    (   unmet_goals(0)
    ->  Steps = [], Outcome = solved
    ;   fingerprint(Changes, Fingerprint),
        (   \+ trie_insert(Visited, Fingerprint), came_round(Changes, Fingerprint, [], [])
        ->  Steps = [], Outcome = loop
        ;   Left =:= 0
        ->  Steps = [], Outcome = cut_off
        ;   within_limits(Source, Inferences, step(Script, Rest, Step, Added, Removed, Broken))
        ->  Steps = [Step|More],
            (   nonvar(Broken)
            ->  More = [], Outcome = Broken
            ;   StillLeft is Left - 1,
                steps(Rest, StillLeft, [change(Fingerprint, Added, Removed)|Changes], Run, More, Outcome)
            )
        ;   Steps = [], Outcome = stuck
        )
    ).

step(Script, Rest, Action-Fired, Added, Removed, Broken) :-
    (   Script = [Action|Rest] -> Fired = [] ; decision(Action, Fired) -> Rest = [] ),
    advance(Action, Added, Removed),
    (   broken_constraint(Name, _) -> Broken = broken(Name) ; true ).

% A fingerprint sums a hash of each fact gained since the start, less those lost. One term_hash/2 has too few bits.
fingerprint([], 0).
fingerprint([change(Before, Added, Removed)|_], Fingerprint) :-
    add_hashes(Added, 1, Before, Halfway),
    add_hashes(Removed, -1, Halfway, Fingerprint).

add_hashes([], _, Sum, Sum).
add_hashes([Fact|Facts], Sign, Sum0, Sum) :-
    term_hash(Fact, Hash),
    term_hash([Fact], Other),
    Next is Sum0 + Sign * Hash * Other,
    add_hashes(Facts, Sign, Next, Sum).

% Two states may share a fingerprint, so check that the steps between them cancel out.
came_round([change(Before, Added, Removed)|Changes], Fingerprint, Gained0, Lost0) :-
    append(Added, Gained0, Gained),
    append(Removed, Lost0, Lost),
    (   Before =:= Fingerprint, msort(Gained, Sorted), msort(Lost, Sorted)
    ->  true
    ;   came_round(Changes, Fingerprint, Gained, Lost)
    ).

%!  outcome_parts(+Outcome, -Name, -Constraint) is det.
%
%   Constraint is the text of the broken constraint's name, or null.

outcome_parts(broken(Constraint), broken, Text) :- !, term_text(Constraint, Text).
outcome_parts(Name, Name, null).
