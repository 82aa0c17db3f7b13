:- module(pyl_console_problems,
          [ launched_problem/2          % +Answer, -Part
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/lines').
:- use_module('../policy/agenda').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module('../world/state').
:- use_module(commands).
:- use_module(launcher).
:- use_module(session).
:- use_module(stepping).

/** <module> Commands that open and save problems
*/

pyl_commands:command("Problems", load('File':File), "open a Prolog or PDDL problem",
                     pyl_console_problems:fetch([load, File])).
pyl_commands:command("Problems", generate('Name':Name, 'Size':Size), "a random problem of a named goal",
                     pyl_console_problems:generate(Name, Size)).
pyl_commands:command("Problems", generate('Name':Name, 'Size':Size, 'Seed':Seed), "... the same one each time",
                     pyl_console_problems:fetch([generate, Name, Size, Seed])).
pyl_commands:command("Problems", problem('Facts':Init, 'Goals':Goals), "a problem typed on the spot",
                     pyl_console_problems:typed(Init, Goals)).
pyl_commands:command("Problems", aim('Goals':Goals), "start from this state, with other goals",
                     pyl_console_problems:aim(Goals)).
pyl_commands:command("Problems", save_problem('File':File), "save this state and its goals as a problem",
                     pyl_console_problems:save_problem(File)).

:- public fetch/1, generate/2, typed/2, aim/1, save_problem/1.

%!  launched_problem(+Answer, -Part) is det.
%
%   Part is the session's part for a problem that the launcher has checked.

launched_problem(none, problem(none, problem([], []))) :- !.
launched_problem([Name, Problem], problem(Name, Problem)).

fetch(Request) :-
    ask_launcher(Request, Answer),
    launched_problem(Answer, Part),
    open_problem(Part).

open_problem(Part) :-
    change_session([Part, steps([])]),
    show_briefly.

% Seeds count up, so each problem is new and a piped session still repeats exactly.
generate(Name, Size) :-
    flag(pyl_last_seed, Last, Last + 1),
    Seed is Last + 1,
    fetch([generate, Name, Size, Seed]).

typed(Facts, Wanted) :-
    maplist(list_to_set, [Facts, Wanted], [Init, Goals]),
    supposing([], check_problem(nowhere, problem(Init, Goals))),
    open_problem(problem("typed", problem(Init, Goals))).

aim(Goals) :-
    need_problem,
    current_facts(Facts),
    typed(Facts, Goals).

save_problem(File) :-
    need_problem,
    current_facts(Facts),
    current_goals(Goals),
    maplist(term_text, [init(Facts), goal(Goals)], Sections),
    format(string(Text), '~w.~n~w.~n', Sections),
    ask_launcher([write, File, Text, null], _),
    say(line('Saved ~w.', [File])).
