:- module(pyl_traps,
          [ no_draws/1,                 % -Draws
            extend_draws/3              % +Draws0, ?Step, -Draws
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(trail).

/** <module> Noticing that a run with chance can make no progress

With chance a state may come round again, and turn out better the next time. A
run is trapped only when, over a stretch of steps, each action that it took has
had every one of its outcomes, and they all led back to states of that stretch.

Draws is draws(Left, Length, Steps): the stretch has Length steps, of which Left
are to come. Steps holds Fingerprint-drawn(Action, Index, Count, Added, Removed),
latest first, where the step had outcome number Index of Count.
*/

:- set_prolog_flag(optimise, true).

%!  no_draws(-Draws) is det.

no_draws(draws(16, 16, [])).

longest_stretch(16 384).

%!  extend_draws(+Draws0, ?Step, -Draws) is semidet.
%
%   Note the state that the last step led to, and fail where the run is trapped.
%   Step is to be bound by the step from it.

extend_draws(draws(Left, Length, Steps), Step, Draws) :-
    (   Steps = [Before-drawn(_, _, _, Added, Removed)|_] -> fingerprint_after(Before, Added, Removed, Now) ; Now = 0 ),
    (   Left > 0
    ->  Fewer is Left - 1,
        Draws = draws(Fewer, Length, [Now-Step|Steps])
    ;   \+ trapped(Steps, Length, Now),
        longest_stretch(Longest),
        Longer is min(Longest, 2 * Length),
        Draws = draws(Longer, Longer, [Now-Step])
    ).

% Asking for many repeats keeps two states that share a fingerprint from passing for a trap.
trapped(Steps, Length, Now) :-
    memberchk(Now-_, Steps),
    maplist(outcome_seen, Steps, Seen),
    sort(Seen, Distinct),
    length(Distinct, Kinds),
    2 * Kinds =< Length,
    group_pairs_by_key(Distinct, Groups),
    forall(member(choice(_, _, Count)-Indexes, Groups), length(Indexes, Count)).

outcome_seen(Fingerprint-drawn(Action, Index, Count, _, _), choice(Fingerprint, Action, Count)-Index).
