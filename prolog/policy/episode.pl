:- module(pyl_episode,
          [ start_problem/1,            % +Problem
            restart_goals/1,            % +Goals
            advance/1,                  % +Action
            advance/3,                  % +Action, -Added, -Removed
            run_episode/4,              % +Script, +Limits, -Steps, -Outcome
            outcome_parts/3             % +Outcome, -Name, -Constraint
          ]).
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

%!  start_problem(+Problem) is det.

start_problem(problem(Init, Goals)) :-
    load_state(Init),
    forget_paths(_),
    restart_goals(Goals).

%!  restart_goals(+Goals) is det.
%
%   Work out the agenda afresh, after the state was changed from outside.

restart_goals(Goals) :-
    forget_paths(step),
    set_goals(Goals),
    findall(Earlier-Later, goal_order(Earlier, Later), Pairs),
    order_goals(Pairs).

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
    setup_call_cleanup(
        ( trie_new(Keys), trie_new(Visited) ),
        steps(Script, MaxSteps, 0, run(Source, Inferences, Keys, Visited, 1), Steps, Outcome),
        ( trie_destroy(Keys), trie_destroy(Visited) )).

% Fingerprint is the exclusive or of a key for each fact that differs from the start (Zobrist hashing).
steps(Script, Left, Fingerprint, Run, Steps, Outcome) :-
    Run = run(Source, Inferences, _, Visited, _),
    (   unmet_goals(0)
    ->  Steps = [], Outcome = solved
    ;   \+ trie_insert(Visited, Fingerprint)
    ->  Steps = [], Outcome = loop
    ;   Left =:= 0
    ->  Steps = [], Outcome = cut_off
    ;   within_limits(Source, Inferences, step(Script, Rest, Step, Added, Removed, Broken))
    ->  Steps = [Step|More],
        (   nonvar(Broken)
        ->  More = [], Outcome = Broken
        ;   toggle(Added, Run, Fingerprint, Halfway),
            toggle(Removed, Run, Halfway, Next),
            StillLeft is Left - 1,
            steps(Rest, StillLeft, Next, Run, More, Outcome)
        )
    ;   Steps = [], Outcome = stuck
    ).

step(Script, Rest, Action-Fired, Added, Removed, Broken) :-
    (   Script = [Action|Rest] -> Fired = [] ; decision(Action, Fired) -> Rest = [] ),
    advance(Action, Added, Removed),
    (   broken_constraint(Name, _) -> Broken = broken(Name) ; true ).

toggle([], _, Fingerprint, Fingerprint).
toggle([Fact|Facts], Run, Fingerprint0, Fingerprint) :-
    Run = run(_, _, Keys, _, Last),
    (   trie_lookup(Keys, Fact, Key)
    ->  true
    ;   next_key(Last, Key),
        nb_setarg(5, Run, Key),
        trie_insert(Keys, Fact, Key)
    ),
    Toggled is Fingerprint0 xor Key,
    toggle(Facts, Run, Toggled, Fingerprint).

% Two Lehmer generators side by side give 54 bits, which stay a small integer.
next_key(Last, Key) :-
    Key is (((Last >> 27) + 1) * 45678953 mod 134217689) << 27 \/ ((Last /\ 134217727) + 1) * 76543217 mod 134217649.

%!  outcome_parts(+Outcome, -Name, -Constraint) is det.
%
%   Constraint is the text of the broken constraint's name, or null.

outcome_parts(broken(Constraint), broken, Text) :- !, term_text(Constraint, Text).
outcome_parts(Name, Name, null).
