:- module(pyl_stepping,
          [ show_briefly/0,
            need_problem/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/attempts').
:- use_module('../explain/explain').
:- use_module('../explain/lines').
:- use_module('../explain/wording').
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/state').
:- use_module(commands).
:- use_module(picture).
:- use_module(session).

/** <module> Commands that show the state and move through it
*/

pyl_commands:command("The state", show, "the state and the goals", pyl_stepping:show).
pyl_commands:command("The state", facts, "every fact, with those that never change", pyl_stepping:facts).
pyl_commands:command("The state", legal, "the legal actions", pyl_stepping:legal).
pyl_commands:command("The state", do('Action':Action), "take an action yourself", pyl_stepping:do(Action)).
pyl_commands:command("The state", step, "let the policy take one action", traced(pyl_stepping:follow_policy(1))).
pyl_commands:command("The state", step('Count':Count), "... or several", traced(pyl_stepping:follow_policy(Count))).
pyl_commands:command("The state", run, "... or go on to the end", traced(pyl_stepping:follow_policy(200 000))).
pyl_commands:command("The state", undo, "take one action back", pyl_stepping:undo(1)).
pyl_commands:command("The state", undo('Count':Count), "... or several", pyl_stepping:undo(Count)).
pyl_commands:command("The state", restart, "... or all", pyl_stepping:undo(inf)).
pyl_commands:command("The state", plan, "the actions taken so far", pyl_stepping:plan).

:- public show/0, facts/0, legal/0, do/1, follow_policy/1, undo/1, plan/0.

%!  need_problem is det.

need_problem :-
    (   session(problem(none, _)) -> refuse(nowhere, no_problem) ; true ).

%!  show_briefly is det.
%
%   As the command `show`, but a state too large for a screen is left out.

show_briefly :-
    guarded(phrase(state_picture, Lines)),
    length(Lines, Count),
    (   Count =< 40 -> say(Lines) ; say(line('`show.` prints the state, in ~w.', [count(Count, "line")])) ),
    show_goals.

show :-
    need_problem,
    guarded(say(state_picture)),
    show_goals.

show_goals :-
    findall(Goal, open_goal(Goal), Open),
    guarded(findall(Goal-Reason, closed_goal(Goal, Reason), Closed)),
    findall(Goal, member(Goal-waits_for(_), Closed), Waiting),
    findall(Goal, member(Goal-holds, Closed), Reached),
    say(( goals("Open", Open), goals("Waiting", Waiting), goals("Reached", Reached) )).

goals(_, []) --> !.
goals(Kind, Goals) -->
    { Goals = [_] -> Noun = "goal" ; Noun = "goals" },
    line('~w ~w: ~w', [Kind, Noun, some(Goals)]).

facts :-
    need_problem,
    current_facts(Facts),
    say(fact_lines(Facts)).

legal :-
    need_problem,
    guarded(legal_actions(Actions)),
    (   Actions == [] -> say(["No action is legal."]) ; say(fact_lines(Actions)) ).

do(Action) :-
    need_problem,
    check_action_name(Action),
    (   guarded(legal(Action))
    ->  take_steps(by_hand(Action, Outcome), Steps),
        say(( new_steps(Steps), outcome(Outcome) ))
    ;   ask_policy(why_not(Action), Explanation),
        say(explanation(Explanation))
    ).

by_hand(Action, Outcome, [Action-[]]) :-
    guarded(advance(Action)),
    (   guarded(broken_constraint(Name, _)) -> Outcome = broken(Name) ; Outcome = cut_off ).

follow_policy(Count) :-
    need_problem,
    inference_limit(Inferences),
    take_steps(by_policy(limits(Count, Inferences), Outcome), Steps),
    say(( new_steps(Steps), outcome(Outcome) )).

by_policy(Limits, Outcome, Steps) :-
    run_episode([], Limits, Steps, Outcome).

outcome(broken(Name)) -->
    !,
    { guarded(broken_constraint(Name, Relevance)) },
    line('That breaks the constraint ~w, with ~w. `undo, why.` shows what led to it.', [Name, some(Relevance)]).
outcome(_) -->
    { unmet_goals(0) },
    !,
    { steps_taken(Count) },
    line('The goal holds after ~w.', [count(Count, "step")]).
outcome(stuck) --> ["Stuck: no rule fires. `why.` shows what stops each."].
outcome(loop) --> ["A loop: this state has come round again. `why.` shows what keeps it going."].
outcome(cut_off) --> [].

steps_taken(Count) :-
    session(steps(Steps)),
    length(Steps, Count).

% A long run is shown by its two ends.
new_steps(Steps) -->
    { length(Steps, Count), steps_taken(Total), First is Total - Count + 1, numbered(Steps, First, Numbered) },
    (   { Count > 40, length(Head, 15), length(Tail, 15), append(Head, Rest, Numbered), append(_, Tail, Rest) }
    ->  step_lines(Head), ["      ... (`plan.` lists every step)"], step_lines(Tail)
    ;   step_lines(Numbered)
    ).

numbered(Steps, First, Numbered) :-
    findall(Number-Step, ( nth0(Offset, Steps, Step), Number is First + Offset ), Numbered).

step_lines(Numbered) -->
    { maplist(step_text, Numbered, Texts), maplist(string_length, Texts, Lengths), max_list([24|Lengths], Width) },
    foldl(step_line(Width), Numbered, Texts).

step_text(Number-(Action-_), Text) :-
    lines_text(line('~t~w.~4| ~w', [Number, Action]), Text).

step_line(Width, _-(_-Fired), Text) -->
    (   { last(Fired, Rule-Goal) }
    ->  { format(string(Padded), '~w~t~*|', [Text, Width]) },
        line('~w   rule ~w for ~w', [Padded, Rule, Goal])
    ;   [Text]
    ).

plan :-
    session(steps(Steps)),
    numbered(Steps, 1, Numbered),
    (   Steps == [] -> say(["No action has been taken."]) ; say(step_lines(Numbered)) ).

undo(Most) :-
    session(steps(Steps)),
    steps_taken(Taken),
    Count is min(Most, Taken),
    Left is Taken - Count,
    length(Kept, Left),
    append(Kept, Undone, Steps),
    change_session([steps(Kept)]),
    (   Taken =:= 0
    ->  say(["There is nothing to undo: this is the start."])
    ;   Undone = [Action-_]
    ->  say(line('Took back ~w.', [Action]))
    ;   say(line('Took back ~w.', [count(Count, "step")]))
    ).

pyl_errors:cause(no_problem) -->
    ['there is no problem yet; open one with load("FILE"), generate(Name, Size) or problem(Facts, Goals)'].
