:- module(pyl_api_solving,
          [ use_policy/3,               % +Text, +Source, -Answer
            solve/3,                    % +Problem, +MaxSteps, -Answer
            measure/3                   % +Problems, +MaxSteps, -Answers
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/limits').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's calls that run a finished policy
*/

%!  use_policy(+Text, +Source, -Answer) is det.

use_policy(Text, Source, true) :-
    install_policy(Text, Source).

%!  solve(+Problem, +MaxSteps, -Answer:dict) is det.
%
%   Answer has the outcome and the actions, each as [Text, Name|Arguments].
%   After a failure it also has the last state's fluents and the unmet goals.

solve(Problem, MaxSteps, Answer) :-
    checked_run(Problem, MaxSteps, Steps, Outcome),
    maplist(action_answer, Steps, Actions),
    outcome_parts(Outcome, Name, Constraint),
    (   Outcome == solved
    ->  State = [], Unmet = []
    ;   current_fluents(Fluents),
        maplist(term_text, Fluents, State),
        findall(Text, ( problem_goal(Goal, _), \+ holds(Goal), term_text(Goal, Text) ), Unmet)
    ),
    Answer = _{outcome: Name, constraint: Constraint, actions: Actions, state: State, unmet: Unmet}.

checked_run(Problem, MaxSteps, Steps, Outcome) :-
    Problem = problem(Init, _),
    (   policy_expects_facts -> supplied_predicates(Init, Supplied) ; Supplied = [] ),
    check_policy_fits(Supplied),
    policy_source(Source),
    within_limits(Source, start_problem(Problem)),
    inference_limit(Inferences),
    run_episode([], limits(MaxSteps, Inferences), Steps, Outcome).

action_answer(Action-_, [Text|Words]) :-
    term_text(Action, Text),
    Action =.. Parts,
    maplist(word, Parts, Words).

word(Term, Word) :-
    (   atom(Term) -> atom_string(Term, Word) ; term_text(Term, Word) ).

%!  measure(+Problems, +MaxSteps, -Answers:list) is det.
%
%   Run a batch. Each answer is the plan's length, or null after a failure.

measure(Problems, MaxSteps, Answers) :-
    findall(Answer,
            ( member(Problem, Problems),
              checked_run(Problem, MaxSteps, Steps, Outcome),
              (   Outcome == solved -> length(Steps, Answer) ; Answer = null )
            ),
            Answers).
