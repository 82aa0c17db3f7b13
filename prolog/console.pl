:- module(pyl_console,
          [ open_console/2              % +Asking, +Hearing
          ]).
:- use_module(library(aggregate)).
:- use_module(console/editing).
:- use_module(console/launcher).
:- use_module(console/problems).
:- use_module(console/questions, []).
:- use_module(console/session).
:- use_module(console/stages, []).
:- use_module(console/stepping).
:- use_module(console/toplevel).
:- use_module(explain/lines).
:- use_module(policy/rules).

/** <module> All that people call

`pylearner console` loads this file into an ordinary `swipl`, and calls
open_console/2 before the toplevel starts. The commands are under console/, a
file for each topic of the help.
*/

%!  open_console(+Asking:integer, +Hearing:integer) is det.
%
%   Fetch the domain, policy and problem over these file descriptors, and greet.

open_console(Asking, Hearing) :-
    forall(member(Stream, [user_input, user_output, user_error]), set_stream(Stream, encoding(utf8))),
    connect_launcher(Asking, Hearing),
    ask_launcher([start], [[DomainText, Domain], [PolicyText, Policy], File, Answer, Seed]),
    launched_problem(Answer, Problem),
    open_session([ domain(DomainText, Domain), policy(PolicyText, Policy), policy_file(File, PolicyText), Problem,
                   steps([]), results([]), dice(Seed, 0)
                 ]),
    adapt_toplevel,
    at_halt(warn_of_unsaved_changes),
    greet.

% From a pipe, standard output holds only what the commands print.
greet :-
    lines_text(greeting, Text),
    format(user_error, '~w~n~n', [Text]),
    (   at_terminal, \+ session(problem(none, _))
    ->  catch(show_briefly, Error, print_message(error, Error)), nl
    ;   true
    ).

greeting -->
    { session(domain(_, Domain)), session(policy(_, Policy)), session(problem(Problem, _)),
      aggregate_all(count, policy_clause(_, _), Count)
    },
    line('pylearner console. Domain: ~w', [Domain]),
    (   { Count =:= 0 } -> ["Policy: none"] ; line('Policy: ~w (~w)', [Policy, count(Count, "clause")]) ),
    (   { Problem == none } -> ["Problem: none; open one with load(\"FILE\")."] ; line('Problem: ~w', [Problem]) ),
    [ "",
      "  show.  legal.  do(Action).  step.  run.  undo.     move through the problem",
      "  rules.  why.  why_not(Action).  try(Rule).         question the policy",
      "  help.  halt.                                       or type any Prolog query"
    ].

warn_of_unsaved_changes :-
    (   unsaved_changes
    ->  session(policy(Text, _)),
        format(user_error, '~NThe policy had unsaved changes. It read:~n~w', [Text])
    ;   true
    ).
