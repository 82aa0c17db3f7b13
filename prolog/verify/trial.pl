:- module(pyl_trial,
          [ failed_run/5                % +Problem, +Picks, +Seed, +MaxSteps, -Failure
          ]).
:- use_module(library(lists)).
:- use_module('../explain/outcomes').
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/domain').
:- use_module('../world/limits').

/** <module> Running the policy as `solve` does, to see a fault happen
*/

most_steps_told(1000).

%!  failed_run(+Problem, +Picks:list, +Seed, +MaxSteps, -Failure) is semidet.
%
%   The policy fails on Problem where its first steps have the outcomes that
%   Picks numbers, and the rest are drawn from Seed. Failure is
%   failure(Ending, Length, Steps): the episode's ending, its length, and its
%   first steps. A step is step(Action, Fired, OtherChoices, Luck), with Luck as in take_outcome/3.

failed_run(Problem, Picks, Seed, MaxSteps, failure(Ending, Length, Steps)) :-
    retrace(Problem, Picks, Seed, Picked),
    (   within_policy_limits(broken_constraint(Name, _))
    ->  Ending = broken(Name), Rest = []
    ;   run_episode([], limits(MaxSteps, usual), Rest, Ending),
        Ending \== solved
    ),
    % Picks that end in a loop have been round it already.
    (   Ending == loop, Picks \== [] -> Taken = Picked ; append(Picked, Rest, Taken) ),
    length(Taken, Length),
    most_steps_told(Most),
    Told is min(Length, Most),
    findall(Pick, ( between(1, Told, Number), ignore(nth1(Number, Picks, Pick)) ), AllPicks),
    retrace(Problem, AllPicks, Seed, Steps).

retrace(Problem, Picks, Seed, Steps) :-
    start_within_limits(Problem),
    seed_outcomes(Seed),
    follow(Picks, Steps).

follow(Picks, Steps) :-
    (   Picks = [Pick|Later], within_policy_limits(take_step(Pick, Step))
    ->  Steps = [Step|More],
        follow(Later, More)
    ;   Steps = []
    ).

take_step(Pick, step(Action, Fired, Others, Luck)) :-
    \+ unmet_goals(0),
    \+ broken_constraint(_, _),
    once(decision(Action, Fired)),
    (   finishes_within(5 000 000, choices([_|Choices])) -> length(Choices, Others) ; Others = 0 ),
    (   take_outcome(Action, Pick, Luck) -> true ; take_outcome(Action, _, Luck) ).
