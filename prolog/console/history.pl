:- module(pyl_history,
          [ all_steps//0,
            last_steps//1               % +Count
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/lines').
:- use_module('../explain/outcomes').
:- use_module(session).

/** <module> The steps taken so far, in text
*/

%!  all_steps// is det.
%!  last_steps(+Count)// is det.
%
%   A line for each step, and one for its outcome where it had several. Many last steps are shown by their two ends.

all_steps -->
    { numbered_steps(Steps) },
    step_lines(Steps).

last_steps(Count) -->
    { numbered_steps(All), suffix(All, Count, Steps) },
    (   { Count > 40, length(Head, 15), append(Head, _, Steps), suffix(Steps, 15, Tail) }
    ->  step_lines(Head), ["      ... (`plan.` lists every step)"], step_lines(Tail)
    ;   step_lines(Steps)
    ).

suffix(List, Length, Suffix) :-
    length(List, Whole),
    Skipped is Whole - Length,
    length(Prefix, Skipped),
    append(Prefix, Suffix, List).

numbered_steps(Numbered) :-
    session(steps(Steps)),
    results_so_far(Results),
    foldl(numbered, Steps, Results, Numbered, 1, _).

numbered(Action-Fired, result(_, Luck), step(Number, Action, Fired, Luck), Number, Next) :-
    Next is Number + 1.

step_lines(Steps) -->
    { maplist(step_text, Steps, Texts), maplist(string_length, Texts, Lengths), max_list([24|Lengths], Width) },
    foldl(step_line(Width), Steps, Texts).

step_text(step(Number, Action, _, _), Text) :-
    lines_text(line('~t~w.~4| ~w', [Number, Action]), Text).

step_line(Width, step(_, _, Fired, Luck), Text) -->
    (   { last(Fired, Rule-Goal) }
    ->  { format(string(Padded), '~w~t~*|', [Text, Width]) },
        line('~w   rule ~w for ~w', [Padded, Rule, Goal])
    ;   [Text]
    ),
    (   { luck_text(Luck, Words) } -> line('       ~w', [Words]) ; [] ).
