:- module(pyl_interleave,
          [ lasting_chains/4,           % +Closures, +Goals, +Actions, -Chains
            giving_way/5                % +Chains, +Modules, +Finishing, -Rules, -Definitions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(invent).

/** <module> Goals that no order can serve

A goal may have to be finished before another, and yet be undone by that other's
first steps, as in the Sussman anomaly. The two are then tied by a chain of some
relation, from a term of the one to a term of the other.

chain(Module, Position, Relation-Closure, Direction) stands for such a chain, `from` or
`to` that argument of a goal of Module.
*/

%!  lasting_chains(+Closures, +Goals, +Actions, -Chains:ordset) is det.
%
%   Take Actions from the current state. Chains were there when one of Goals was
%   finished, and still there when it was undone.

lasting_chains(Closures, Goals, Actions, Chains) :-
    foldl(watch(Closures, Goals), Actions, []-[], _-Found),
    sort(Found, Chains).

watch(Closures, Goals, Action, AtFinish0-Found0, AtFinish-Found) :-
    once(effects(Action, Adds, Deletes)),
    findall(Chain,
            ( member(Goal, Deletes), memberchk(Goal-Then, AtFinish0), tie(Closures, Goal, Chain, Far),
              memberchk(Chain-Far, Then)
            ),
            Found, Found0),
    findall(Goal-Ties,
            ( member(Goal, Adds), memberchk(Goal, Goals), findall(Chain-Far, tie(Closures, Goal, Chain, Far), Ties) ),
            AtFinish, AtFinish0),
    perform(Action, _, _).

tie(Closures, Goal, chain(Module, Position, Relation-Closure, Direction), Far) :-
    compound(Goal),
    indicator(Goal, Module),
    member(Relation-Closure, Closures),
    arg(Position, Goal, Term),
    ends(Direction, Term, Far, [First, Second]),
    chained(Relation, First, Second).

ends(from, Term, Far, [Term, Far]).
ends(to, Term, Far, [Far, Term]).

%!  giving_way(+Chains, +Modules, +Finishing, -Rules:list, -Definitions:list) is nondet.
%
%   Rules put off Finishing while a goal of Modules, open or not, has work to do
%   along one of Chains: at the last moment or else, more slowly, from the first.

giving_way(Chains, Modules, rule(Goal, _, Own), Rules, Definitions) :-
    member(Ready, [Own, []]),
    indicator(Goal, Module),
    member(chain(Module, Position, Relation-Closure, Direction), Chains),
    arg(Position, Goal, Term),
    ends(Direction, Term, Far, Ends),
    (   Direction == from
    ->  onward_closure(Relation, Closure, Quick, Definitions)
    ;   Quick = Closure, Definitions = []
    ),
    Tie =.. [Quick|Ends],
    findall(rule(Goal, Action, Conditions),
            ( member(Name/Arity, Modules),
              functor(Other, Name, Arity),
              compound(Other),
              arg(_, Other, Far),
              append(Ready, [Tie, @(goal(Other)), @(achieve(Other, Action))], Conditions)
            ),
            Rules).
