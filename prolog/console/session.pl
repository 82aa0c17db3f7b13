:- module(pyl_session,
          [ open_session/1,             % +Parts
            session/1,                  % ?Part
            change_session/1,           % +Parts
            supposing/2,                % +Parts, :Goal
            take_steps/2,               % :Goal, -Steps
            mark_world_stale/0,
            refresh_world/0,
            guarded/1                   % :Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/problem').

/** <module> What the console has open

A session has one of each of these parts:

  - domain(Text, Source)
  - policy(Text, Source)
  - policy_file(File, Text): the policy as last loaded or saved. File may be `none`.
  - problem(Name, Problem): Name is `none` until there is one.
  - steps(Steps): the Action-Fired pairs taken since the problem's start.

The world in the database follows from them, and is rebuilt from them by replay
whenever a command may have left it half changed. Replay also restores the
order of facts and goals, on which a policy's choice between bindings depends.
*/

:- meta_predicate supposing(+, 0), take_steps(1, -), guarded(0).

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

%!  take_steps(:Goal, -Steps:list) is semidet.
%
%   Record the Steps that call(Goal, Steps) takes in the world.

take_steps(Goal, Steps) :-
    mark_world_stale,
    once(call(Goal, Steps)),
    session(steps(Earlier)),
    append(Earlier, Steps, All),
    sig_atomic(commit([steps(All)])).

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
    Problem = problem(Init, _),
    supplied_predicates(Init, Supplied),
    (   Name == none -> true ; check_policy_fits(Supplied) ),
    guarded(start_problem(Problem)),
    forall(( member(Action-_, Steps), \+ guarded(advance(Action)) ), refuse(nowhere, illegal(Action))).

part(Changes, Part) :-
    (   memberchk(Part, Changes) -> true ; session(Part) ).

%!  guarded(:Goal) is semidet.
%
%   Call Goal, which runs users' clauses, within the limits that `solve` sets.

guarded(Goal) :-
    policy_source(Source),
    within_limits(Source, Goal).
