:- module(pyl_walk,
          [ random_walk/2               % +Steps, -Actions
          ]).
:- use_module(library(pairs)).
:- use_module('../policy/modules').
:- use_module('../world/chance').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> Random walks, which lead to states that no training problem starts from
*/

%!  random_walk(+Steps, -Actions:list) is det.
%
%   Take up to Steps random actions that some rule of the installed policy allows.
%   Each kind of action is equally likely, however many instances it has.

random_walk(Steps, Actions) :-
    (   Steps > 0,
        findall(Allowed, module_rule(_, Allowed, _), Found),
        sort(Found, Legal),
        map_list_to_pairs(indicator, Legal, Keyed),
        group_pairs_by_key(Keyed, Kinds),
        random_member(_-Instances, Kinds),
        random_member(Action, Instances)
    ->  perform(Action, _, _),
        Actions = [Action|More],
        Left is Steps - 1,
        random_walk(Left, More)
    ;   Actions = []
    ).
