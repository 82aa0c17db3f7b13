:- module(pyl_api_solving,
          [ use_policy/3,               % +Text, +Source, -Answer
            solve/3,                    % +Problem, +MaxSteps, -Answer
            fits/2,                     % +Problems, -Answer
            measure/3                   % +Batch, +MaxSteps, -Lengths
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
    check_fit([Problem]),
    run(Problem, MaxSteps, Steps, Outcome),
    maplist(action_answer, Steps, Actions),
    outcome_parts(Outcome, Name, Constraint),
    (   Outcome == solved
    ->  State = [], Unmet = []
    ;   current_fluents(Fluents),
        maplist(term_text, Fluents, State),
        findall(Text, ( problem_goal(Goal, _), \+ holds(Goal), term_text(Goal, Text) ), Unmet)
    ),
    Answer = _{outcome: Name, constraint: Constraint, actions: Actions, state: State, unmet: Unmet}.

%!  fits(+Problems, -Answer) is det.
%
%   Refuse a policy that uses a predicate which one of Problems cannot account for.

fits(Problems, true) :-
    check_fit(Problems).

check_fit(Problems) :-
    (   policy_expects_facts
    ->  forall(member(problem(Init, _), Problems), ( supplied_predicates(Init, Supplied), check_policy_fits(Supplied) ))
    ;   Problems == []
    ->  true
    ;   check_policy_fits([])
    ).

run(Problem, MaxSteps, Steps, Outcome) :-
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

%!  measure(+Batch, +MaxSteps, -Lengths:string) is det.
%
%   Batch is batch(Variables, Facts, Problems), where the problems have a variable
%   in place of each fact. Lengths has a word for each plan's length, or `-` after
%   a failure. Writing a JSON list would cost a tenth of a short episode.

measure(batch(Facts, Facts, Problems), MaxSteps, Lengths) :-
    check_fit(Problems),
    findall(Length,
            ( member(Problem, Problems),
              run(Problem, MaxSteps, Steps, Outcome),
              (   Outcome == solved -> length(Steps, Length) ; Length = (-) )
            ),
            Words),
    atomic_list_concat(Words, ' ', Joined),
    atom_string(Joined, Lengths).
