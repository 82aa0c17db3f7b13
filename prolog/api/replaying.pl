:- module(pyl_api_replaying,
          [ replay/5                    % +Problem, +Seed, +MaxSteps, +Shown, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/explain').
:- use_module('../explain/firing').
:- use_module('../explain/lines').
:- use_module('../explain/outcomes', [outcome_change/2]).
:- use_module('../policy/episode').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's call for stepping through an episode
*/

%!  replay(+Problem, +Seed, +MaxSteps, +Shown, -Answer:dict) is det.
%
%   Follow the policy to the end, for the episode's length, cost and outcome.
%   Then take its first Shown steps again with the same draws, for each state
%   and each step between them.

replay(Problem, Seed, MaxSteps, Shown, Answer) :-
    Problem = problem(_, Goals),
    start(Problem, Seed),
    run_episode([], limits(MaxSteps, usual), Steps, Outcome),
    outcome_parts(Outcome, Name, Constraint),
    length(Steps, Length),
    (   episode_cost(Cost) -> true ; Cost = null ),
    state_answer(Goals, Last),
    Count is min(Shown, Length),
    length(Retaken, Count),
    append(Retaken, _, Steps),
    start(Problem, Seed),
    state_answer(Goals, First),
    maplist(retake(Goals), Retaken, StepAnswers, States),
    Answer = _{outcome: Name, constraint: Constraint, length: Length, cost: Cost, last: Last,
               states: [First|States], steps: StepAnswers}.

start(Problem, Seed) :-
    seed_outcomes(Seed),
    start_within_limits(Problem).

retake(Goals, Action-Fired, Step, State) :-
    ask_policy(fired_bindings(Action, Fired), Links),
    maplist(link_answer, Links, Chain),
    within_policy_limits(take(Action, Cost, Changes, Drawn)),
    maplist(change_answer, Changes, Possible),
    term_text(Action, Text),
    Action =.. [_|Arguments],
    maplist(object_text, Arguments, Objects),
    Step = _{action: Text, objects: Objects, chain: Chain, cost: Cost, outcomes: Possible, drawn: Drawn},
    state_answer(Goals, State).

take(Action, Cost, Changes, Drawn) :-
    once(outcomes(Action, Outcomes)),
    maplist(outcome_change, Outcomes, Changes),
    action_cost(Action, Cost),
    draw_outcome(Outcomes, Drawn, Outcome),
    advance_by(Outcome, _, _).

link_answer(link(Number, Goal, Bindings), _{clause: Number, goal: GoalText, bindings: Texts}) :-
    maplist(value_text, [Goal|Bindings], [GoalText|Texts]).

change_answer(change(Probability, Gained, Lost), _{probability: Float, adds: Adds, deletes: Deletes}) :-
    Float is float(Probability),
    maplist(maplist(term_text), [Gained, Lost], [Adds, Deletes]).

object_text(Object, Text) :-
    format(string(Text), '~w', [Object]).

state_answer(Goals, _{facts: Facts, met: Met}) :-
    current_fluents(Fluents),
    maplist(term_text, Fluents, Facts),
    within_policy_limits(maplist(truth, Goals, Met)).

truth(Goal, Truth) :-
    (   \+ holds(Goal) -> Truth = false ; Truth = true ).
