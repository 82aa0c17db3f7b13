:- module(pyl_stepping,
          [ show_briefly/0,
            need_problem/0
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/attempts').
:- use_module('../explain/explain').
:- use_module('../explain/lines').
:- use_module('../explain/outcomes').
:- use_module('../explain/wording').
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/state').
:- use_module(commands).
:- use_module(history).
:- use_module(picture).
:- use_module(session).

/** <module> Commands that show the state and move through it
*/

pyl_commands:command("The state", show, "the state and the goals", pyl_stepping:show).
pyl_commands:command("The state", facts, "every fact, with those that never change", pyl_stepping:facts).
pyl_commands:command("The state", legal, "the legal actions", pyl_stepping:legal).
pyl_commands:command("The state", outcomes('Action':Action), "what an action costs, and how it can turn out",
                     pyl_stepping:list_outcomes(Action)).
pyl_commands:command("The state", do('Action':Action), "take an action yourself", pyl_stepping:do(Action, _)).
pyl_commands:command("The state", do('Action':Action, 'Outcome':Number), "... and choose its outcome",
                     pyl_stepping:do(Action, Number)).
pyl_commands:command("The state", step, "let the policy take one action", traced(pyl_stepping:follow_policy(1))).
pyl_commands:command("The state", step('Count':Count), "... or several", traced(pyl_stepping:follow_policy(Count))).
pyl_commands:command("The state", run, "... or go on to the end", traced(pyl_stepping:follow_policy(200 000))).
pyl_commands:command("The state", undo, "take one action back", pyl_stepping:undo(1)).
pyl_commands:command("The state", undo('Count':Count), "... or several", pyl_stepping:undo(Count)).
pyl_commands:command("The state", restart, "... or all", pyl_stepping:undo(inf)).
pyl_commands:command("The state", plan, "the actions taken so far", pyl_stepping:plan).
pyl_commands:command("The state", reseed('Seed':Seed), "draw outcomes as `solve --seed` would",
                     pyl_session:change_session([dice(Seed, 0)])).

:- public show/0, facts/0, legal/0, list_outcomes/1, do/2, follow_policy/1, undo/1, plan/0.

%!  need_problem is det.

need_problem :-
    (   session(problem(none, _)) -> refuse(nowhere, no_problem) ; true ).

%!  show_briefly is det.
%
%   As the command `show`, but a state too large for a screen is left out.

show_briefly :-
    within_policy_limits(phrase(state_picture, Lines)),
    length(Lines, Count),
    (   Count =< 40 -> say(Lines) ; say(line('`show.` prints the state, in ~w.', [count(Count, "line")])) ),
    show_goals.

show :-
    need_problem,
    within_policy_limits(say(state_picture)),
    show_goals.

show_goals :-
    findall(Goal, open_goal(Goal), Open),
    within_policy_limits(findall(Goal-Reason, closed_goal(Goal, Reason), Closed)),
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
    within_policy_limits(legal_actions(Actions)),
    (   Actions == [] -> say(["No action is legal."]) ; say(fact_lines(Actions)) ).

list_outcomes(Action) :-
    if_legal(Action, say_outcomes(Action)).

say_outcomes(Action, Outcomes) :-
    within_policy_limits(( maplist(outcome_change, Outcomes, Changes), consequences(Action, Found) )),
    list_to_set([changes(Changes)|Found], Consequences),
    say(( line('~w is legal.', [Action]), foldl(consequence, Consequences) )).

do(Action, Number) :-
    if_legal(Action, by_hand(Action, Number)).

by_hand(Action, Number, Outcomes) :-
    length(Outcomes, Count),
    (   \+ between(1, Count, Number) -> refuse(nowhere, no_such_outcome(Action, Count))
    ;   Count > 1 -> Luck = outcome(Number, _)
    ;   Luck = sure
    ),
    take_steps([Action-[]], [result(_, Luck)]),
    (   within_policy_limits(broken_constraint(Name, _)) -> Ending = broken(Name) ; Ending = cut_off ),
    say(( last_steps(1), ending(Ending) )).

:- meta_predicate if_legal(?, 1).

% An action with variables stands for the first that is legal.
if_legal(Action, Goal) :-
    need_problem,
    check_action_name(Action),
    (   within_policy_limits(( legal(Action) -> outcomes(Action, Outcomes) ))
    ->  call(Goal, Outcomes)
    ;   ask_policy(why_not(Action), Explanation),
        say(explanation(Explanation))
    ).

follow_policy(Count) :-
    need_problem,
    play(by_policy(limits(Count, usual), Ending), Steps),
    length(Steps, Taken),
    say(( last_steps(Taken), ending(Ending) )).

by_policy(Limits, Ending, Steps) :-
    run_episode([], Limits, Steps, Ending).

ending(broken(Name)) -->
    !,
    { within_policy_limits(broken_constraint(Name, Relevance)) },
    line('That breaks the constraint ~w, with ~w. `undo, why.` shows what led to it.', [Name, some(Relevance)]).
ending(_) -->
    { unmet_goals(0) },
    !,
    { steps_taken(Count) },
    (   { domain_has_costs }
    ->  { results_so_far(Results), aggregate_all(sum(Cost), member(result(Cost, _), Results), Total) },
        line('The goal holds after ~w, at a cost of ~w.', [count(Count, "step"), rounded(Total)])
    ;   line('The goal holds after ~w.', [count(Count, "step")])
    ).
ending(stuck) --> ["Stuck: no rule fires. `why.` shows what stops each."].
ending(loop) -->
    { domain_has_chance -> Sign = "no outcome leads out of these states" ; Sign = "this state has come round again" },
    line('A loop: ~w. `why.` shows what keeps it going.', [Sign]).
ending(cut_off) --> [].

steps_taken(Count) :-
    session(steps(Steps)),
    length(Steps, Count).

plan :-
    (   steps_taken(0) -> say(["No action has been taken."]) ; say(all_steps) ).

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

pyl_errors:cause(no_such_outcome(Action, Count)) -->
    { value_text(count(Count, "outcome"), Text) },
    quoted(Action), [' has ~w; '-[Text]], ['see '], quoted(outcomes(Action)).
pyl_errors:cause(no_problem) -->
    ['there is no problem yet; open one with load("FILE"), generate(Name, Size) or problem(Facts, Goals)'].
