:- module(pyl_predicates,
          [ forget_predicates/0,
            declare_predicate/2,        % +Indicator, +Kind
            predicate_kind/2,           % ?Indicator, ?Kind
            literal_kind/2,             % +Literal, -Kind
            state_fact/1,               % +Literal
            indicator/2,                % ?Literal, ?Indicator
            module_of/2,                % ?Goal, ?Module
            prefixed/3,                 % +Prefix, +Literal, -Prefixed
            stored/2,                   % ?Literal, -Stored
            add_fact/1,                 % +Fact
            remove_fact/1,              % +Fact
            store_fact/1,               % +Fact
            add_clause/2                % +Head, +Body
          ]).

/** <module> Where a domain's predicates live

Users' names never meet Prolog's or ours: the domain's on/2 is stored as
'd:on'/2 in the module `pyl_store`, which also holds the compiled policy. One
domain is installed at a time. A predicate has one of these kinds:

  - fluent: some action adds or deletes it.
  - static: facts that no action changes.
  - background: the domain defines it by rules.
  - builtin: it stands for a Prolog predicate, until a problem supplies it as facts.
*/

:- set_module(pyl_store:base(system)).

%!  predicate_kind(?Indicator, ?Kind) is nondet.
%!  stored(?Literal, -Stored) is nondet.
%
%   Stored is the goal that proves Literal in the current state.

%!  add_fact(+Fact) is semidet.
%!  remove_fact(+Fact) is semidet.
%
%   Change a fluent, and fail where nothing changes. An added fact is found
%   first, so a policy stays with the objects that it has just used.

:- dynamic kind/3, stored/2, add_fact/1, remove_fact/1, append_fact/1.

predicate_kind(Name/Arity, Kind) :-
    kind(Name, Arity, Kind).

%!  forget_predicates is det.

forget_predicates :-
    forall(retract(stored(_, Stored)), retractall(Stored)),
    retractall(kind(_, _, _)),
    retractall(add_fact(_)),
    retractall(remove_fact(_)),
    retractall(append_fact(_)).

%!  declare_predicate(+Indicator, +Kind) is det.
%
%   Make the predicate exist. The first declaration decides its kind.

declare_predicate(Name/Arity, _) :-
    kind(Name, Arity, _),
    !.
declare_predicate(Name/Arity, Kind) :-
    functor(Literal, Name, Arity),
    prefixed('d:', Literal, Stored),
    assertz(kind(Name, Arity, Kind)),
    assertz(stored(Literal, Stored)),
    (   state_fact(Literal)
    ->  assertz((append_fact(Literal) :- assertz(Stored))),
        assertz((add_fact(Literal) :- \+ Stored, asserta(Stored))),
        assertz((remove_fact(Literal) :- retract(Stored), !))
    ;   true
    ).

%!  prefixed(+Prefix, +Literal, -Prefixed) is det.
%
%   Prefixed is Literal renamed into the store, where it exists as a dynamic predicate.

prefixed(Prefix, Literal, pyl_store:Renamed) :-
    Literal =.. [Name|Arguments],
    atom_concat(Prefix, Name, NewName),
    Renamed =.. [NewName|Arguments],
    functor(Renamed, _, Arity),
    (   current_predicate(pyl_store:NewName/Arity) -> true ; dynamic(pyl_store:NewName/Arity) ).

%!  add_clause(+Head, +Body) is det.
%
%   Add a compiled clause to the store.

add_clause(pyl_store:Head, Body) :-
    assertz(pyl_store:(Head :- Body)).

%!  store_fact(+Fact) is semidet.
%
%   Add a fact of a start state. Fails for a background predicate.

store_fact(Fact) :-
    append_fact(Fact),
    !.
store_fact(Fact) :-
    functor(Fact, Name, Arity),
    \+ kind(Name, Arity, background),
    (   retract(kind(Name, Arity, builtin))
    ->  functor(Literal, Name, Arity),
        retract(stored(Literal, Stored)),
        retractall(Stored)
    ;   true
    ),
    declare_predicate(Name/Arity, static),
    append_fact(Fact).

%!  literal_kind(+Literal, -Kind) is semidet.

literal_kind(Literal, Kind) :-
    callable(Literal),
    functor(Literal, Name, Arity),
    kind(Name, Arity, Found),
    !,
    Kind = Found.

%!  state_fact(+Literal) is semidet.
%
%   Literal is looked up in the state rather than computed.

state_fact(Literal) :-
    literal_kind(Literal, Kind),
    ( Kind == fluent -> true ; Kind == static ).

%!  indicator(?Literal, ?Indicator) is det.

indicator(Literal, Name/Arity) :-
    functor(Literal, Name, Arity).

%!  module_of(?Goal, ?Module) is det.
%
%   Module is Goal's indicator, negated where Goal is.

module_of(Goal, Module) :-
    (   ( nonvar(Goal), Goal = (\+ _) ; nonvar(Module), Module = (\+ _) )
    ->  Goal = (\+ Fact), Module = (\+ Indicator),
        (   var(Fact), var(Indicator) -> Indicator = any ; indicator(Fact, Indicator) )
    ;   indicator(Goal, Module)
    ).
