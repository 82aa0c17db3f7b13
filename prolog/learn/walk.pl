:- module(pyl_walk,
          [ random_walk/3               % +Steps, +Reversible, -Actions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../policy/modules').
:- use_module('../world/chance').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> Random walks, which lead to states that no training problem starts from
*/

%!  random_walk(+Steps, +Reversible, -Actions:list) is det.
%
%   Take up to Steps random actions that some rule of the installed policy
%   allows. Each kind of action is equally likely, however many instances it
%   has. Where Reversible is `true`, the walk only takes actions that some
%   legal action could then undo.
%   The state left loaded may be one step past the walk's end.

random_walk(Steps, Reversible, Actions) :-
    (   Steps > 0,
        findall(Allowed, allowed(Reversible, Allowed), Found),
        sort(Found, Legal),
        map_list_to_pairs(indicator, Legal, Keyed),
        group_pairs_by_key(Keyed, Kinds),
        random_member(_-Instances, Kinds),
        random_member(Action, Instances),
        perform(Action, Added, Removed),
        (   Reversible == true -> undoable(Added, Removed) ; true )
    ->  Actions = [Action|More],
        Left is Steps - 1,
        random_walk(Left, Reversible, More)
    ;   Actions = []
    ).

allowed(Reversible, Action) :-
    action_case(Action, Preconditions, Adds, Deletes),
    (   Reversible == true -> \+ \+ has_inverse(Preconditions, Adds, Deletes) ; true ),
    module_rule(_, Action, _).

has_inverse(Preconditions, Adds, Deletes) :-
    include(identical_member(Preconditions), Deletes, Spent),
    action_case(_, _, Restores, Removes),
    forall(member(Fact, Spent), memberchk(Fact, Restores)),
    forall(member(Fact, Adds), memberchk(Fact, Removes)).

undoable(Added, Removed) :-
    effects(_, Adds, Deletes),
    subset(Removed, Adds),
    subset(Added, Deletes),
    !.
