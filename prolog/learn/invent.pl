:- module(pyl_invent,
          [ invented_literal/3,         % +Words, +Arguments, -Literal
            define/1,                   % +Clauses
            definition/2,               % ?Head, ?Body
            reserve_name/1,             % +Indicator
            forget_inventions/0
          ]).
:- use_module(library(lists)).
:- use_module('../world/domain').
:- use_module('../world/predicates').

/** <module> Inventing the predicates that a domain lacks
*/

%!  definition(?Head, ?Body) is nondet.
%
%   A clause of an invented predicate.

:- dynamic definition/2, reserved/1.

%!  forget_inventions is det.
%!  reserve_name(+Indicator) is det.
%
%   A reserved name, such as one that a user's policy defines, is never invented.

forget_inventions :-
    retractall(definition(_, _)),
    retractall(reserved(_)).

reserve_name(Indicator) :-
    assertz(reserved(Indicator)).

%!  invented_literal(+Words:list, +Arguments:list, -Literal) is det.
%
%   Literal is named by joining Words, with more added where that name is taken.

invented_literal(Words, Arguments, Literal) :-
    atomic_list_concat(Words, '_', Joined),
    atomic_list_concat(Parts, '-', Joined),
    atomic_list_concat(Parts, '_', Name),
    Named =.. [Name|Arguments],
    indicator(Named, Indicator),
    (   ( domain_predicate(Indicator) ; reserved(Indicator) )
    ->  invented_literal([Name, learned], Arguments, Literal)
    ;   Literal = Named
    ).

%!  define(+Clauses:list) is det.
%
%   Define one invented predicate, unless it has a definition.

define([]).
define([(Head :- Body)|Clauses]) :-
    indicator(Head, Indicator),
    indicator(General, Indicator),
    (   definition(General, _)
    ->  true
    ;   forall(member((Defined :- Proof), [(Head :- Body)|Clauses]), assertz(definition(Defined, Proof)))
    ).
