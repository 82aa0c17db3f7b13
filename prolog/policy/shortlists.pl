:- module(pyl_shortlists,
          [ try_shortlist/4             % +Number, +Events0, -Events, -Result
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(agenda).
:- use_module(rules).
:- use_module(triggers).

/** <module> Running a rule only for the goals that recent events lead to

A rule can spend each step on finding, once more, that it does not fire. Its
shortlist holds the events since which one of its sketches may hold, as in the
production systems TREAT and LEAPS.
*/

:- set_prolog_flag(optimise, true).

% With more candidates than this, the rule soon meets one by itself.
most_candidates(8).
most_matches(64).

%!  try_shortlist(+Number, +Events0:list, -Events:list, -Result) is det.
%
%   Result is the rule's first firing, as Action-Fired or `none`. Events that lead
%   to no goal are dropped for good: whatever makes a sketch true later is an event itself.

try_shortlist(Number, Events0, Events, Result) :-
    candidates(Events0, Number, [], Goals, Unread),
    foldl(keep_candidate, Goals, Unread, Events),
    (   Goals == [], Unread == [] -> Result = none
    ;   Goals == [0] -> first_firing(Number, _, _, Result)
    ;   Unread == [] -> among_candidates(Number, Goals, Result)
    ;   goal_comes_first(Number, Goal),
        open_goal_lookup(Goal, Open)
    ->  (   call(Open), once(matches(Number, opened(Goal), _)), fires(Number, Goal, _, Action, Fired)
        ->  Result = Action-Fired
        ;   Result = none
        )
    ;   first_firing(Number, _, _, Result)
    ).

keep_candidate(Goal, Events, [Event|Events]) :-
    (   Goal == 0 -> Event = start ; Event = opened(Goal) ).

% Unread is empty where Goals are all the candidates that there are. A rule that ignores its goal has the candidate 0.
candidates([], _, Goals, Goals, []).
candidates([Event|Events], Number, Goals0, Goals, Unread) :-
    (   \+ matches(Number, Event, _)
    ->  candidates(Events, Number, Goals0, Goals, Unread)
    ;   Found = found(Goals0, 0),
        \+ ( matches(Number, Event, Goal), one_too_many(Found, Goal) )
    ->  arg(1, Found, Goals1),
        candidates(Events, Number, Goals1, Goals, Unread)
    ;   Goals = Goals0, Unread = [Event|Events]
    ).

one_too_many(Found, Goal) :-
    Found = found(Goals, Matches0),
    Matches is Matches0 + 1,
    nb_setarg(2, Found, Matches),
    (   memberchk(Goal, Goals)
    ->  most_matches(MostMatches), Matches > MostMatches
    ;   nb_setarg(1, Found, [Goal|Goals]), most_candidates(Most), length(Goals, Most)
    ).

% Where the rule looks up facts before its goal, their order decides between goals, and only the rule knows it.
among_candidates(Number, Goals, Result) :-
    (   Goals = [Goal]
    ->  first_firing(Number, Goal, _, Result)
    ;   goal_comes_first(Number, _)
    ->  map_list_to_pairs(opening_rank, Goals, Pairs),
        keysort(Pairs, Ordered),
        (   member(_-Goal, Ordered), fires(Number, Goal, _, Action, Fired) -> Result = Action-Fired ; Result = none )
    ;   findall(Action-Fired, ( member(Goal, Goals), once(fires(Number, Goal, _, Action, Fired)) ), Results),
        (   Results == [] -> Result = none ; Results = [Result] -> true ; first_firing(Number, _, _, Result) )
    ).
