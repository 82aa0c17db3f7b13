:- module(pyl_predicates,
          [ forget_predicates/0,
            declare_predicate/2,        % +Indicator, +Kind
            declare_builtin/2,          % +Head, +Goal
            has_builtin/1,              % +Literal
            predicate_kind/2,           % ?Indicator, ?Kind
            literal_kind/2,             % +Literal, -Kind
            is_fluent/1,                % +Literal
            state_fact/1,               % +Literal
            indicator/2,                % ?Literal, ?Indicator
            module_of/2,                % ?Goal, ?Module
            prefixed/3,                 % +Prefix, +Literal, -Prefixed
            stored/2,                   % ?Literal, -Stored
            stored_predicate/2,         % +Indicator, -Stored
            declare_input/2,            % +Indicator, +Position
            input_argument/2,           % ?Indicator, ?Position
            add_fact/1,                 % +Fact
            remove_fact/1,              % +Fact
            replace_fluents/2,          % +Facts, -Statics
            replace_statics/2,          % +Statics, :Declare
            add_clause/2                % +Head, +Body
          ]).
:- use_module(caches).

/** <module> Where a domain's predicates live

Users' names never meet Prolog's or ours: the domain's on/2 is stored as
'd:on'/2 in the module `pyl_store`, which also holds the compiled policy. One
domain is installed at a time. A predicate has one of these kinds:

  - fluent: some action adds or deletes it.
  - static: facts that no action changes.
  - background: the domain defines it by rules.
  - builtin: it stands for a Prolog predicate. It is static while the state has facts of that name.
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

:- dynamic kind/3, stored/2, add_fact/1, remove_fact/1, append_fluent/1, empty_fluent/0, builtin/2,
           loaded_statics/1, input_argument/2.
:- meta_predicate replace_statics(+, 1).

predicate_kind(Name/Arity, Kind) :-
    kind(Name, Arity, Kind).

%!  stored_predicate(+Indicator, -Stored) is semidet.

stored_predicate(Indicator, Stored) :-
    indicator(Literal, Indicator),
    once(stored(Literal, Stored)).

%!  declare_input(+Indicator, +Position) is det.
%!  input_argument(?Indicator, ?Position) is nondet.
%
%   This argument of a background predicate must have a value before the call.

declare_input(Indicator, Position) :-
    assertz(input_argument(Indicator, Position)).

%!  forget_predicates is det.

forget_predicates :-
    forall(retract(stored(_, Stored)), retractall(Stored)),
    retractall(kind(_, _, _)),
    retractall(add_fact(_)),
    retractall(remove_fact(_)),
    retractall(append_fluent(_)),
    retractall(empty_fluent),
    retractall(builtin(_, _)),
    retractall(input_argument(_, _)),
    forget_caches(_),
    retractall(loaded_statics(_)).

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
    (   state_fact(Literal) -> assertz((add_fact(Literal) :- \+ Stored, asserta(Stored))) ; true ),
    (   Kind == fluent
    ->  assertz((append_fluent(Literal) :- assertz(Stored))),
        assertz((empty_fluent :- retractall(Stored))),
        assertz((remove_fact(Literal) :- retract(Stored), !))
    ;   true
    ).

%!  declare_builtin(+Head, +Goal) is det.
%
%   Make the new predicate of Head call Goal.

declare_builtin(Head, Goal) :-
    indicator(Head, Indicator),
    declare_predicate(Indicator, builtin),
    once(stored(Head, Stored)),
    add_clause(Stored, Goal),
    assertz(builtin(Head, Goal)).

%!  has_builtin(+Literal) is semidet.
%
%   Literal's predicate stands for a Prolog predicate, unless the state has facts of that name.

has_builtin(Literal) :-
    \+ \+ builtin(Literal, _).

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

%!  replace_fluents(+Facts:list, -Statics:list) is det.
%
%   Make the fluents among Facts the only ones that hold. Statics is the rest.

replace_fluents(Facts, Statics) :-
    (   empty_fluent, fail ; true ),
    append_fluents(Facts, Statics).

append_fluents([], []).
append_fluents([Fact|Facts], Statics) :-
    (   append_fluent(Fact)
    ->  append_fluents(Facts, Statics)
    ;   Statics = [Fact|More],
        append_fluents(Facts, More)
    ).

%!  replace_statics(+Statics:list, :Declare) is semidet.
%
%   Make Statics the only static facts, with call(Declare, Fact) for a new
%   predicate. Problems often share them, and then this costs one comparison.
%   Fails for a fact of a background predicate.

replace_statics(Statics, _) :-
    loaded_statics(Statics),
    !.
replace_statics(Statics, Declare) :-
    retractall(loaded_statics(_)),
    forget_caches(_),
    forall(kind(Name, Arity, static), empty_static(Name, Arity)),
    append_statics(Statics, none, Declare),
    assertz(loaded_statics(Statics)).

empty_static(Name, Arity) :-
    functor(Head, Name, Arity),
    once(stored(Head, Stored)),
    retractall(Stored),
    (   builtin(Head, Goal) -> become(builtin, Head, Goal) ; true ).

% Facts of one predicate tend to come together, and only the first of them needs a look at it.
append_statics([], _, _).
append_statics([Fact|Facts], Last, Declare) :-
    functor(Fact, Name, Arity),
    (   Last == Name/Arity -> true ; make_static(Fact, Declare) ),
    (   stored(Fact, Stored) -> assertz(Stored) ),
    append_statics(Facts, Name/Arity, Declare).

% Facts hide a builtin of their name, except from calls on lists, which the domain's helpers rely on.
make_static(Fact, Declare) :-
    (   literal_kind(Fact, _) -> true ; call(Declare, Fact) ),
    literal_kind(Fact, Kind),
    (   Kind == builtin
    ->  indicator(Fact, Indicator),
        indicator(Head, Indicator),
        once(builtin(Head, Goal)),
        become(static, Head, ( pyl_predicates:takes_a_list(Head), Goal ))
    ;   Kind == static
    ).

:- public takes_a_list/1.

takes_a_list(Literal) :-
    arg(_, Literal, Argument),
    is_list(Argument),
    !.

become(Kind, Head, Body) :-
    functor(Head, Name, Arity),
    once(stored(Head, Stored)),
    retractall(kind(Name, Arity, _)),
    assertz(kind(Name, Arity, Kind)),
    retractall(Stored),
    add_clause(Stored, Body).

%!  literal_kind(+Literal, -Kind) is semidet.

literal_kind(Literal, Kind) :-
    callable(Literal),
    functor(Literal, Name, Arity),
    kind(Name, Arity, Found),
    !,
    Kind = Found.

%!  is_fluent(+Literal) is semidet.

is_fluent(Literal) :-
    literal_kind(Literal, fluent).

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
