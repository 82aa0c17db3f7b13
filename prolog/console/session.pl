:- module(pyl_session,
          [ open_session/1,             % +Parts
            session/1,                  % ?Part
            change_session/1,           % +Parts
            supposing/2,                % +Parts, :Goal
            take_steps/2,               % +Steps, ?Results
            play/2,                     % :Goal, -Steps
            results_so_far/1,           % -Results
            mark_world_stale/0,
            refresh_world/0
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/outcomes').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/plans', []).    % for the wording of illegal/1

/** <module> What the console has open

A session has one of each of these parts:

  - domain(Text, Source)
  - policy(Text, Source)
  - policy_file(File, Text): the policy as last loaded or saved. File may be `none`.
  - problem(Name, Problem): Name is `none` until there is one.
  - steps(Steps): the Action-Fired pairs taken since the problem's start.
  - results(Results): result(Cost, Luck) for each of those steps, and perhaps for some that were
    undone. Luck is `sure`, or outcome(Number, Change) for the one that the action had.
  - dice(Seed, Count): outcomes are drawn from Seed, and Count have been.

The world in the database follows from them, and is rebuilt from them by replay
whenever a command may have left it half changed. Replay also restores the
order of facts and goals, on which a policy's choice between bindings depends.
*/

:- meta_predicate supposing(+, 0), play(1, -).

%!  session(?Part) is nondet.

:- dynamic session/1, stale/0.

%!  open_session(+Parts:list) is det.

open_session(Parts) :-
    commit(Parts),
    build_world([]).

%!  change_session(+Parts:list) is det.
%
%   Replace these parts. Where they are refused, the session stays as it was.

change_session(Parts) :-
    mark_world_stale,
    build_world(Parts),
    sig_atomic(commit(Parts)).

commit(Parts) :-
    forall(member(Part, Parts),
           ( functor(Part, Name, Arity), functor(Old, Name, Arity), retractall(session(Old)), assertz(session(Part)) )),
    retractall(stale).

%!  supposing(+Parts:list, :Goal) is semidet.
%
%   Call Goal as if the session had these parts, and keep nothing that it changes.

supposing(Parts, Goal) :-
    mark_world_stale,
    build_world(Parts),
    once(Goal).

%!  take_steps(+Steps:list, ?Results:list) is det.
%
%   Take more Steps. Each has a result, in which the outcome is drawn unless its number is given.

take_steps(Steps, Results) :-
    refresh_world,
    mark_world_stale,
    resume_draws,
    maplist(replay, Steps, Results),
    record(Steps, Results).

%!  play(:Goal, -Steps:list) is semidet.
%
%   Record the Steps that call(Goal, Steps) takes in the world.

play(Goal, Steps) :-
    notrace(( mark_world_stale, resume_draws )),
    once(call(Goal, Steps)),
    notrace(record_played(Steps)).

% An episode tells neither its outcomes nor its steps' costs, so it is taken again with the same draws.
record_played(Steps) :-
    (   ( domain_has_chance ; domain_has_costs )
    ->  take_steps(Steps, _)
    ;   findall(result(1, sure), member(_, Steps), Results),
        record(Steps, Results)
    ).

record(Steps, Results) :-
    session(steps(Earlier)),
    results_so_far(Known),
    append(Earlier, Steps, AllSteps),
    append(Known, Results, AllResults),
    session(dice(Seed, Before)),
    aggregate_all(count, member(result(_, outcome(_, _)), Results), Drawn),
    Count is Before + Drawn,
    sig_atomic(commit([steps(AllSteps), results(AllResults), dice(Seed, Count)])).

%!  results_so_far(-Results:list) is det.

results_so_far(Results) :-
    session(steps(Steps)),
    session(results(All)),
    same_length(Steps, Results),
    append(Results, _, All).

resume_draws :-
    session(dice(Seed, Count)),
    seed_outcomes(Seed),
    forall(between(1, Count, _), draw_outcome([outcome(0.5, [], []), outcome(0.5, [], [])], _, _)).

%!  mark_world_stale is det.
%!  refresh_world is det.
%
%   Note that the world may differ from the session, and rebuild it if so.

mark_world_stale :-
    (   stale -> true ; assertz(stale) ).

refresh_world :-
    (   stale -> change_session([]) ; true ).

build_world(Changes) :-
    maplist(part(Changes),
            [domain(DomainText, Domain), policy(PolicyText, Policy), problem(Name, Problem), steps(Steps)]),
    install_domain(DomainText, Domain),
    install_policy(PolicyText, Policy),
    (   Name == none -> true ; check_fit([Problem]) ),
    start_within_limits(Problem),
    part(Changes, results(All)),
    same_length(Steps, Results),
    append(Results, _, All),
    maplist(replay, Steps, Results).

replay(Action-_, Result) :-
    (   within_policy_limits(take(Action, Result)) -> true ; refuse(nowhere, illegal(Action)) ).

take(Action, result(Cost, Luck)) :-
    (   var(Cost) -> action_cost(Action, Cost) ; true ),
    (   subsumes_term(outcome(_, _), Luck) -> arg(1, Luck, Number) ; true ),
    take_outcome(Action, Number, Luck).

part(Changes, Part) :-
    (   memberchk(Part, Changes) -> true ; session(Part) ).
