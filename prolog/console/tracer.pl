:- module(pyl_tracer, []).
:- use_module(library(lists)).

/** <module> Prolog's tracer, in the user's own terms

The tracer stops at the user's predicates, at rules and at legality checks, and
prints them as they were written. It creeps past the machinery in between.
*/

:- multifile user:portray/1, user:prolog_trace_interception/4.

user:portray(Module:Goal) :-
    callable(Goal),
    as_written(Module, Goal, Written),
    !,
    write_term(Written, [quoted(true), spacing(next_argument), max_depth(10)]).

as_written(pyl_modules, module_rule(Goal, Action, _), achieve(Goal, Action)).
as_written(pyl_rules, decision(Action, _), decision(Action)).
as_written(pyl_domain, legal(Action), legal(Action)).
as_written(pyl_store, Stored, Written) :-
    Stored =.. [Prefixed|Arguments],
    member(Prefix-Written, ['d:'-Literal, 'p:'-Literal, 'open:'-open_goal(Literal)]),
    atom_concat(Prefix, Name, Prefixed),
    Literal =.. [Name|Arguments].

user:prolog_trace_interception(_, Frame, _, continue) :-
    \+ worth_a_stop(Frame).

worth_a_stop(Frame) :-
    frame_goal(Frame, Module:Goal),
    (   as_written(Module, Goal, _)
    ->  true
    ;   \+ ours(Module),
        called_by_user(Frame)
    ).

% The nearest frame of ours is a user's clause, or the call of a query that is plain Prolog.
called_by_user(Frame) :-
    prolog_frame_attribute(Frame, parent, Parent),
    frame_goal(Parent, Module:Goal),
    (   ours(Module)
    ->  ( Module == pyl_store ; Module:Goal = pyl_queries:plain_prolog(_) ), !
    ;   called_by_user(Parent)
    ).

ours(Module) :-
    sub_atom(Module, 0, _, _, pyl_).

frame_goal(Frame, Module:Goal) :-
    prolog_frame_attribute(Frame, goal, Qualified),
    (   Qualified = Module:Goal -> true ; Module:Goal = user:Qualified ).
