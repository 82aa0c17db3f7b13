:- module(pyl_deciding,
          [ first_decider/1,            % -Decider
            decide/4,                   % +Decider0, -Action, -Fired, -Decider
            after_step/4                % +Decider0, +Added, +Removed, -Decider
          ]).
:- use_module('../world/state').
:- use_module(agenda).
:- use_module(rules).
:- use_module(watching).

/** <module> Choosing how to find each step's decision

Every way gives the first solution of decision/2. A decider is one of:

  - plain: call it. On a small problem nothing is quicker.
  - wary(Credit): call it, for as long as its work stays within a fair share a step and this credit.
  - watching(Rules): see watching.pl.
*/

:- set_prolog_flag(optimise, true).

least_facts(150).

% In inferences.
fair_share(150).
most_credit(100 000).

%!  first_decider(-Decider) is det.
%
%   Decider suits the problem that has just been started.

first_decider(Decider) :-
    least_facts(Least),
    (   loaded_size(Size), Size >= Least, \+ order_follows_state, forall(problem_goal(Goal, _), ground(Goal))
    ->  most_credit(Credit), Decider = wary(Credit)
    ;   Decider = plain
    ).

%!  decide(+Decider0, -Action, -Fired, -Decider) is semidet.

decide(plain, Action, Fired, plain) :-
    decision(Action, Fired),
    !.
decide(wary(Credit), Action, Fired, Decider) :-
    statistics(inferences, Before),
    call_with_inference_limit(decision(Action, Fired), Credit, Ended),
    !,
    (   Ended == inference_limit_exceeded
    ->  start_watching(Rules),
        decide(watching(Rules), Action, Fired, Decider)
    ;   statistics(inferences, After),
        fair_share(Share),
        most_credit(Most),
        Left is max(1, min(Most, Credit + Share - (After - Before))),
        Decider = wary(Left)
    ).
decide(watching(Rules0), Action, Fired, watching(Rules)) :-
    watched_decision(Rules0, Action, Fired, Rules).

%!  after_step(+Decider0, +Added:list, +Removed:list, -Decider) is det.

after_step(Decider0, Added, Removed, Decider) :-
    (   Decider0 = watching(Rules0)
    ->  note_step(Rules0, Added, Removed, Rules), Decider = watching(Rules)
    ;   Decider = Decider0
    ).
