:- module(pyl_burials,
          [ burial_guard/1,             % -Clauses
            unburying/3                 % +Rule, +Guard, -Guarded
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../world/conditions').
:- use_module(chains).
:- use_module(cover).
:- use_module(invent).
:- use_module(regression).

/** <module> Setting things aside where they are out of the way

Where goals build chains and there is no floor, whatever is in the way has to go on some other chain. A module does
not know whose subgoal it serves, so the goal's own rule turns down the actions that would bury its objects.

    achieve(on(A, B), Action) :- achieve(clear(B), Action), \+ buries(Action, A), \+ buries(Action, B).
    buries(move(_, Y), X) :- ( Y == X ; above(Y, X) ).
*/

%!  burial_guard(-Clauses:list) is nondet.
%
%   Clauses say which actions bury an object in the chains of one relation.

burial_guard(Clauses) :-
    closure_of(Relation, Closure),
    Link =.. [Relation, _, Support],
    Above =.. [Closure, Support, Object],
    invented_literal([buries], [Action, Object], Head),
    findall((Head :- ( Support == Object ; Above ))-[guard(Relation)],
            distinct(Head, ( regress(Link, Action, _, _), var(Support), occurs_in(Action, Support) )),
            Clauses),
    Clauses \== [].

%!  unburying(+Rule, +Guard, -Guarded) is semidet.
%
%   Rule works towards a link of Guard's relation, without making it. Guarded buries neither of its ends.

unburying(rule(Goal, Action, Conditions)-Spare, (Head :- _)-[guard(Relation)], rule(Goal, Action, Guarded)-Spare) :-
    nonvar(Goal),
    Goal =.. [Relation, Top, Support],
    \+ reaches(Action, Goal, _),
    functor(Head, Name, _),
    findall_sharing(Goal-Action, \+ Buries, ( member(End, [Top, Support]), Buries =.. [Name, Action, End] ), Tests),
    append(Conditions, Tests, Guarded).
