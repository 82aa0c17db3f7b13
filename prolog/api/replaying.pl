:- module(pyl_api_replaying,
          [ replay/5                    % +Problem, +Seed, +MaxSteps, +Shown, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../explain/explain').
:- use_module('../explain/lines').
:- use_module('../explain/proofs').
:- use_module('../policy/episode').
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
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
    inference_limit(Inferences),
    run_episode([], limits(MaxSteps, Inferences), Steps, Outcome),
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
    policy_source(Source),
    within_limits(Source, start_problem(Problem)).

retake(Goals, Action-Fired, Step, State) :-
    ask_policy(fired_links(Action, Fired), Links),
    maplist(link_answer(Action), Links, Chain),
    policy_source(Source),
    within_limits(Source, take(Action, Cost, Outcomes, Drawn)),
    maplist(outcome_answer, Outcomes, Possible),
    term_text(Action, Text),
    Action =.. [_|Arguments],
    maplist(object_text, Arguments, Objects),
    Step = _{action: Text, objects: Objects, chain: Chain, cost: Cost, outcomes: Possible, drawn: Drawn},
    state_answer(Goals, State).

fired_links(Action, Fired, Links) :-
    Fired = [_-Goal|_],
    findall(Found, once(( start_chain(Goal), pyl_explain:links(Fired, _, _, Action, Found) )), [Links]).

take(Action, Cost, Outcomes, Drawn) :-
    once(outcomes(Action, Outcomes)),
    action_cost(Action, Cost),
    draw_outcome(Outcomes, Drawn, Outcome),
    advance_by(Outcome, _, _).

link_answer(Action, link(Number, Goal, Held), _{clause: Number, goal: GoalText, bindings: Texts}) :-
    rule_steps(Number, Goal, Own, Steps, Names),
    exclude(no_test(Own), Steps, Tests),
    pairs_keys(Held, Conditions),
    ignore(pairs_keys(Tests, Conditions)),
    Own = Action,
    findall('$VAR'(Name) = Value,
            ( member(Name = Value, Names), nonvar(Value), Value \== Action ),
            Bindings),
    maplist(value_text, [Goal|Bindings], [GoalText|Texts]).

no_test(Action, Step) :-
    (   module_call(Step, Action, _) -> true ; Step = !-_ ).

outcome_answer(outcome(Probability, Adds, Deletes), _{probability: Float, adds: AddTexts, deletes: DeleteTexts}) :-
    Float is float(Probability),
    subtract(Deletes, Adds, Lost),
    maplist(maplist(term_text), [Adds, Lost], [AddTexts, DeleteTexts]).

object_text(Object, Text) :-
    format(string(Text), '~w', [Object]).

state_answer(Goals, _{facts: Facts, met: Met}) :-
    current_fluents(Fluents),
    maplist(term_text, Fluents, Facts),
    policy_source(Source),
    within_limits(Source, maplist(truth, Goals, Met)).

truth(Goal, Truth) :-
    (   \+ holds(Goal) -> Truth = false ; Truth = true ).
