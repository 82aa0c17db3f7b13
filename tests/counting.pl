:- module(pyl_api_counting,
          [ counts/1                    % -Counts
          ]).
:- use_module(library(prolog_wrap)).
:- use_module('../prolog/policy/episode', []).
:- use_module('../prolog/world/actions', []).

/** <module> Count what the world really computes, whoever asks for it

In a domain without chance, a successor is computed wherever an action is performed, or its outcome is worked out.
*/

watched(pyl_episode:run_episode(_, _, _, _), Call, episode(Call)).
watched(pyl_actions:perform(_, _, _), Call, ( Call, successor )).
watched(pyl_actions:outcomes(_, _), Call, ( Call, successor )).

:- initialization(start_counting).

start_counting :-
    set_flag(real_place, real_successors),
    forall(watched(Head, Call, Body), wrap_predicate(Head, counting, Call, pyl_api_counting:Body)).

% The counts since the last call.
counts(_{episodes: Episodes, steps: Steps, successors: Successors}) :-
    flag(real_episodes, Episodes, 0),
    flag(real_steps, Steps, 0),
    flag(real_successors, Successors, 0).

episode(Call) :-
    flag(real_episodes, Count, Count + 1),
    setup_call_cleanup(set_flag(real_place, real_steps), once(Call), set_flag(real_place, real_successors)).

successor :-
    get_flag(real_place, Counter),
    flag(Counter, Count, Count + 1).
