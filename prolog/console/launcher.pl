:- module(pyl_launcher,
          [ connect_launcher/2,         % +Asking, +Hearing
            ask_launcher/2              % +Request, -Answer
          ]).
:- use_module('../api/reply').
:- use_module('../world/errors').

/** <module> Files and problems, from the program that opened the console

The launcher knows the file formats, PDDL included, and how to write a file
whole or not at all. A request is one line of JSON, [Name|Arguments]. The reply
is one line of Prolog: ["answer", Answer] or ["refused", Message].
*/

:- dynamic pipes/2, reply_due/0.

%!  connect_launcher(+Asking:integer, +Hearing:integer) is det.
%
%   Talk over these two inherited file descriptors.

connect_launcher(Asking, Hearing) :-
    open_descriptor(Asking, append, Requests),
    open_descriptor(Hearing, read, Replies),
    assertz(pipes(Requests, Replies)).

open_descriptor(Descriptor, Mode, Stream) :-
    atom_concat('/dev/fd/', Descriptor, Path),
    open(Path, Mode, Stream, [encoding(utf8), bom(false)]).

%!  ask_launcher(+Request:list, -Answer) is det.

ask_launcher(Request, Answer) :-
    pipes(Requests, Replies),
    % Ctrl-C may have left the reply to an earlier request unread.
    (   reply_due -> receive(Replies, _) ; true ),
    sig_atomic(send(Requests, Request)),
    receive(Replies, Line),
    term_string([Kind, Value], Line, [double_quotes(string), module(system)]),
    (   Kind == "refused" -> refuse(nowhere, worded(Value)) ; Answer = Value ).

send(Requests, Request) :-
    with_output_to(string(Line), write_json(Request)),
    writeln(Requests, Line),
    flush_output(Requests),
    assertz(reply_due).

% Ctrl-C may cut the wait short, but not the reading.
receive(Replies, Line) :-
    once(( repeat, wait_for_input([Replies], [_], 0.1) )),
    sig_atomic(( read_string(Replies, "\n", "", _, Line), retractall(reply_due) )).

pyl_errors:cause(worded(Text)) -->
    ['~w'-[Text]].
