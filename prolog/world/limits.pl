:- module(pyl_limits,
          [ inference_limit/1,          % -Inferences
            suit_limit_to/1,            % +FactCount
            suited_limit/1,             % -Inferences
            seconds_behind/2,           % +Inferences, -Seconds
            within_limits/2,            % +Source, :Goal
            within_limits/3,            % +Source, +Inferences, :Goal
            finishes_within/2,          % +Inferences, :Goal
            within_seconds/2,           % +Seconds, :Goal
            start_watchdog/0,
            note_origin/3,              % +Owner, +Stored, +Origin
            forget_origins/1            % ?Owner
          ]).
:- use_module(library(lists)).
:- use_module(conditions).
:- use_module(errors).

/** <module> Running users' clauses without hanging

Limits count inferences rather than seconds, so that results do not depend on
how busy the machine is. But one inference may sort a long list, so a generous
limit on processor time stands behind them, where the watchdog was started.
*/

:- meta_predicate within_limits(+, 0), within_limits(+, +, 0), finishes_within(+, 0), within_seconds(+, 0).
:- set_prolog_flag(optimise, true).
:- dynamic origin/3.

%!  inference_limit(-Inferences) is det.
%
%   The most that one step or check may take on a small problem.

inference_limit(30 000 000).

% A call that goes on past that limit, and gets this much deeper meanwhile, is taken for endless recursion.
runaway_depth(100 000).

%!  suit_limit_to(+FactCount) is det.
%!  suited_limit(-Inferences) is det.
%
%   The limit of within_limits/2. It grows with the loaded problem's facts, since an honest join takes longer on more.

suit_limit_to(Count) :-
    inference_limit(Least),
    Inferences is max(Least, min(100 * Least, 1000 * Count * Count)),
    nb_setval(pyl_suited_limit, Inferences).

suited_limit(Inferences) :-
    (   nb_current(pyl_suited_limit, Suited) -> Inferences = Suited ; inference_limit(Inferences) ).

%!  seconds_behind(+Inferences, -Seconds) is det.
%
%   The limit on processor time that goes with a limit on inferences.

seconds_behind(Inferences, Seconds) :-
    Seconds is max(2, Inferences // 3 000 000).

%!  note_origin(+Owner, +Stored, +Origin) is det.
%!  forget_origins(?Owner) is det.
%
%   Remember where a compiled clause of the `domain` or the `policy` was written.

note_origin(Owner, pyl_store:Head, Origin) :-
    functor(Head, Name, Arity),
    assertz(origin(Owner, Name/Arity, Origin)).

forget_origins(Owner) :-
    retractall(origin(Owner, _, _)).

%!  within_limits(+Source, :Goal) is semidet.
%!  within_limits(+Source, +Inferences, :Goal) is semidet.
%
%   Call Goal once. Where it runs away or raises an error, refuse the clause
%   at fault or, failing that, the file Source. Without Inferences, the limit suits the loaded problem.

within_limits(Source, Goal) :-
    suited_limit(Inferences),
    limited(Inferences, shallow, Goal, Result),
    (   Result == (!) -> true ; refuse_unless_finished(Result, Source) ).

within_limits(Source, Inferences, Goal) :-
    limited(Inferences, call, Goal, Result),
    (   Result == (!) -> true ; refuse_unless_finished(Result, Source) ).

refuse_unless_finished(Result, Source) :-
    (   Result = raised(resource_error(run_time(Seconds)), _)
    ->  refuse(Source, too_slow(Seconds))
    ;   ran_away(Result, Limit)
    ->  refuse_runaway(Source, Limit)
    ;   Result = raised(Formal, Context)
    ->  (   nonvar(Context), Context = in_condition(Place, Condition), Place \== nowhere
        ->  refuse(Place, raised(Formal, Condition))
        ;   refuse(Source, raised(Formal))
        )
    ;   true
    ).

%!  finishes_within(+Inferences, :Goal) is semidet.
%
%   Goal succeeds within the limit, and without an error.

finishes_within(Inferences, Goal) :-
    statistics(inferences, Mark),
    setup_call_cleanup(open_bag(mark(Mark)), limited(Inferences, call, Goal, Result), close_bags(mark(Mark))),
    ( Result == (!) -> true ; Result == true ).

% A limit that strikes as findall/3 opens or closes its bag of answers leaves the bag open, and a findall/3 further out
% would take it for its own. So a marked bag goes in first, and afterwards all are closed down to that one.
open_bag(Mark) :-
    '$new_findall_bag',
    ignore('$add_findall_bag'(Mark)).

close_bags(Mark) :-
    '$collect_findall_bag'(Answers, []),
    '$destroy_findall_bag',
    (   Answers == [Mark] -> true ; close_bags(Mark) ).

:- meta_predicate limited(+, +, 0, -).

% An error is caught inside the limit too: a second one, arriving while it left, would keep the limit in force.
limited(Inferences, Kind, Goal, Result) :-
    seconds_behind(Inferences, Seconds),
    start_watch(Seconds, Kind, Outer),
    catch(call_with_inference_limit(catch(Goal, error(Formal, Context), true), Inferences, Ended),
          error(Formal, Context),
          true),
    !,
    (   var(Formal) -> Result = Ended ; Result = raised(Formal, Context) ),
    b_setval(pyl_watches, Outer).

ran_away(inference_limit_exceeded, work).
ran_away(raised(resource_error(Resource), _), Limit) :-
    (   Resource == time -> Limit = time ; Limit = work ).

%!  within_seconds(+Seconds, :Goal) is semidet.
%
%   Call Goal, a whole run, once. Raise a resource error after about so much processor time.

within_seconds(Seconds, Goal) :-
    start_watch(Seconds, run, Outer),
    call(Goal),
    !,
    b_setval(pyl_watches, Outer).

% Kind is `run`, `call`, or `shallow` for a call that deep recursion ends early.
start_watch(Seconds, Kind, Outer) :-
    (   nb_current(pyl_watches, Outer) -> true ; Outer = [] ),
    b_setval(pyl_watches, [watch(Seconds, Kind, _FirstReading)|Outer]).

%!  start_watchdog is det.
%
%   Have this thread check its limits on time and depth twice a second. Reading the clock at each step would slow it.

start_watchdog :-
    thread_self(Watched),
    thread_create(( repeat, sleep(0.5), thread_signal(Watched, check_watches), thread_get_message(_), fail ),
                  _, [alias(pyl_watchdog), detached(true)]).

check_watches :-
    thread_send_message(pyl_watchdog, checked),
    statistics(cputime, Time),
    statistics(inferences, Work),
    prolog_current_frame(Frame),
    prolog_frame_attribute(Frame, level, Level),
    forall(( nb_current(pyl_watches, Watches), member(Watch, Watches) ),
           check_watch(Watch, reading(Time, Work, Level))).

check_watch(Watch, Now) :-
    Watch = watch(Seconds, Kind, First),
    (   var(First) -> nb_setarg(3, Watch, Now)
    ;   exhausted(Seconds, Kind, First, Now, Resource) -> throw(error(resource_error(Resource), _))
    ;   true
    ).

exhausted(Seconds, Kind, reading(Since, _, _), reading(Now, _, _), Resource) :-
    Now - Since > Seconds,
    (   Kind == run -> Resource = run_time(Seconds) ; Resource = time ).
exhausted(_, shallow, reading(_, Work0, Level0), reading(_, Work, Level), depth) :-
    inference_limit(Inferences),
    Work - Work0 > Inferences,
    runaway_depth(Depth),
    Level - Level0 > Depth.

refuse_runaway(Source, Limit) :-
    (   member(Sign, [calls_itself_first, never_finishes, recursive_in_policy]),
        member(Owner, [policy, domain]),
        origin(Owner, Stored, clause((Head :- Body), Place, Names)),
        ( Owner == policy -> Place = Source:_ ; true ),
        \+ walks_a_term(Owner, Stored),
        suspect(Sign, Owner, Stored, Head, Body)
    ->  refuse(Place, runaway((Head :- Body), Limit), Names)
    ;   refuse(Source, runaway(Limit))
    ).

% Recursion down a list ends, though it would not on the unbound arguments of a probe.
walks_a_term(Owner, Stored) :-
    origin(Owner, Stored, clause((Head :- _), _, _)),
    compound(Head),
    arg(_, Head, Argument),
    compound(Argument).

% The signs of a runaway clause, from the surest.
suspect(calls_itself_first, _, _, Head, Body) :-
    conjuncts(Body, [First|_]),
    same_predicate(Head, First).
suspect(never_finishes, Owner, Name/Arity, _, Body) :-
    once(( body_literal(Body, Literal), origin(Owner, _, clause((Defined :- _), _, _)),
           same_predicate(Defined, Literal) )),
    functor(Stored, Name, Arity),
    limited(200 000, call, forall(pyl_store:Stored, true), Result),
    ran_away(Result, _).
suspect(recursive_in_policy, policy, _, Head, Body) :-
    body_literal(Body, Literal),
    same_predicate(Head, Literal).

same_predicate(Literal, Other) :-
    callable(Other),
    functor(Literal, Name, Arity),
    functor(Other, Name, Arity).

pyl_errors:cause(runaway) -->
    pyl_errors:cause(runaway(work)).
pyl_errors:cause(runaway(Limit)) -->
    { Limit == time -> Words = 'processor time' ; Words = 'inferences or memory' },
    ['runaway recursion or search: the limit on ~w was reached'-[Words]].
pyl_errors:cause(runaway(Clause, Limit)) -->
    pyl_errors:cause(runaway(Limit)), [', probably in '], quoted(Clause).
pyl_errors:cause(too_slow(Seconds)) -->
    ['too slow for this problem: the plan was not finished in ~D s of processor time'-[Seconds]].
pyl_errors:cause(raised(Formal)) -->
    ['a condition raised an error: '], formal(Formal).
pyl_errors:cause(raised(Formal, Condition)) -->
    ['the condition '], quoted(Condition), [' raised an error: '], formal(Formal).

formal(too_large(What)) -->
    !,
    pyl_errors:cause(too_large(What)).
formal(Formal) -->
    { error_text(error(Formal, _), Text) },
    ['~w'-[Text]].
