:- module(pyl_toplevel,
          [ adapt_toplevel/0,
            at_terminal/0
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module('../explain/lines').
:- use_module('../world/errors').
:- use_module(queries).
:- use_module(session).
:- use_module(tracer, []).

/** <module> Hooks into SWI-Prolog's own toplevel

At a terminal, answers, the tracer and line editing are Prolog's. From a pipe
there is nobody to ask for the next answer, so all are printed.
*/

:- multifile user:expand_query/4, user:message_hook/3.
:- dynamic adapted/0, answered/0.

%!  adapt_toplevel is det.

adapt_toplevel :-
    assertz(adapted),
    on_signal(int, _, interrupt),
    % Without a line editor, Prolog would take the cut in a typed rule for a reference to its history.
    create_prolog_flag(history, 0, []),
    set_prolog_flag(debug_on_error, false),
    set_prolog_flag(stack_limit, 400 000 000),
    set_prolog_flag(answer_write_options, [quoted(true), portray(true), max_depth(100), spacing(next_argument)]).

%!  at_terminal is semidet.

at_terminal :-
    stream_property(user_input, tty(true)).

:- public interrupt/1.

% An exception would end Prolog at the tracer's prompt, and the line editor would hold it until the next line.
interrupt(_) :-
    (   \+ at_terminal
    ->  halt(130)
    ;   tracing
    ->  format(user_error, '~NThe tracer is on: press a to abort the query, or n to stop tracing. ', []),
        leash(+full),
        trace
    ;   nb_current(pyl_phase, running)
    ->  mark_world_stale,
        throw(pylearner_interrupt)
    ;   nb_current(pyl_phase, answering)
    ->  nl,
        abort
    ;   format('~n(`halt.` or Ctrl-D leaves. A full stop ends a query begun on an earlier line.)~n?- '),
        flush_output
    ).

user:expand_query(Query, pyl_toplevel:Goal, Names, Names) :-
    adapted,
    nonvar(Query),
    Query \== end_of_file,
    retractall(answered),
    refresh_world,
    query_goal(Query, Names, Inner),
    (   only_commands(Query) -> Goal = reporting(( Inner, assertz(answered) ))
    ;   at_terminal -> Goal = reporting(Inner)
    ;   Goal = reporting(( print_answers(Inner, Names), assertz(answered) ))
    ).

:- public reporting/1, print_answers/2.

reporting(Goal) :-
    catch(( b_setval(pyl_phase, running), Goal, b_setval(pyl_phase, answering) ), Error, report(Error)).

report(Error) :-
    notrace,
    flush_output,
    (   Error == pylearner_interrupt
    ->  format(user_error, '~NInterrupted.~n', [])
    ;   worded(Error, Shown)
    ->  error_text(Shown, Text),
        format(user_error, '~NError: ~w~n', [Text])
    ;   throw(Error)
    ),
    assertz(answered),
    fail.

worded(error(resource_error(_), _), pylearner_error(nowhere, runaway)).
worded(error(Formal, Context), error(Formal, Context)).
worded(pylearner_error(Place, Cause), pylearner_error(Place, Cause)).

print_answers(Goal, Names) :-
    (   aggregate_all(count, ( Goal, print_answer(Names) ), 0) -> writeln('false.') ; true ).

print_answer(Names) :-
    include(shown, Names, Bindings),
    maplist(binding_text, Bindings, Texts),
    atomic_list_concat(Texts, ', ', Answer),
    (   Bindings == [] -> writeln('true.') ; format('~w.~n', [Answer]) ).

binding_text(Name = Value, Text) :-
    value_text('$VAR'(Name) = Value, Text).

shown(Name = Value) :-
    nonvar(Value),
    \+ sub_atom(Name, 0, _, _, '_').

% After a command's own output or an error, Prolog's `true.` or `false.` says nothing.
user:message_hook(query(_), query, _) :-
    retract(answered),
    nl.
