:- module(pyl_types,
          [ find_types/1,               % +States
            implies_type/2,             % +Fact, +Type
            narrowest_type/3,           % +Facts, +Term, -Type
            without_implied_types/2     % +Conditions0, -Conditions
          ]).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(regression).

/** <module> Types that go without saying

A type is a fact with one argument that no action changes. Where every road(X, _) has a town(X), no rule needs both.
*/

% ensures(Indicator, Position, Type)
:- dynamic ensures/3.

%!  find_types(+States:list) is det.
%
%   An argument has a type if it does in all States, and no action can give it an object without one.

find_types(States) :-
    retractall(ensures(_, _, _)),
    findall(Role-Types, ( member(Facts, States), role_types(Facts, Role, Types) ), Found),
    sort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(( member((Indicator-Position)-Sets, Groups), ord_intersection(Sets, Types), member(Type, Types),
             Indicator \== Type/1, indicator(Fact, Indicator), ( literal_kind(Fact, fluent) -> true ; Indicator \= _/1 )
           ),
           assertz(ensures(Indicator, Position, Type))),
    forall(( predicate_kind(Indicator, fluent), indicator(Fact, Indicator), \+ memberchk((Indicator-_)-_, Groups),
             regress(Fact, _, Conditions, _), compound(Fact), arg(Position, Fact, Term),
             has_type(Term, Conditions, Type),
             \+ ensures(Indicator, Position, Type)
           ),
           assertz(ensures(Indicator, Position, Type))),
    drop_broken.

role_types(Facts, Indicator-Position, Types) :-
    findall(Object-Type, ( member(Fact, Facts), Fact =.. [Type, Object], \+ literal_kind(Fact, fluent) ), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Typing),
    member(Fact, Facts),
    compound(Fact),
    indicator(Fact, Indicator),
    arg(Position, Fact, Object),
    (   get_assoc(Object, Typing, Types) -> true ; Types = [] ).

has_type(Term, Conditions, Type) :-
    member(Condition, Conditions),
    compound(Condition),
    arg(Position, Condition, Same),
    Same == Term,
    (   Condition =.. [Type, _], literal_kind(Condition, static)
    ;   indicator(Condition, Indicator), ensures(Indicator, Position, Type)
    ).

drop_broken :-
    (   ensures(Indicator, Position, Type),
        indicator(Fact, Indicator),
        regress(Fact, _, Conditions, _),
        arg(Position, Fact, Term),
        \+ has_type(Term, Conditions, Type)
    ->  retract(ensures(Indicator, Position, Type)),
        drop_broken
    ;   true
    ).

%!  implies_type(+Fact, +Type) is semidet.

implies_type(Fact, Type) :-
    Type =.. [Name, Term],
    (   compound(Fact), arg(Position, Fact, Same), Same == Term,
        indicator(Fact, Indicator), ensures(Indicator, Position, Name)
    ->  true
    ;   \+ \+ ( numbervars(Fact-Type, 0, _), hook(type_implied_by(Type, Fact)) )
    ).

%!  narrowest_type(+Facts:list, +Term, -Type) is semidet.
%
%   Type is the one that Facts give their argument Term.

narrowest_type(Facts, Term, Type) :-
    findall(Name,
            ( predicate_kind(Name/1, static), Literal =.. [Name, Term],
              once(( member(Fact, Facts), ( Fact == Literal ; occurs_in(Fact, Term), implies_type(Fact, Literal) ) ))
            ),
            Names),
    member(Name, Names),
    Type =.. [Name, Term],
    \+ ( member(Other, Names), Other \== Name, Narrower =.. [Other, Term], implies_type(Narrower, Type) ),
    !.

%!  without_implied_types(+Conditions0:list, -Conditions:list) is det.

without_implied_types(Conditions0, Conditions) :-
    (   select(Type, Conditions0, Others), functor(Type, _, 1), member(Fact, Others), implies_type(Fact, Type)
    ->  without_implied_types(Others, Conditions)
    ;   Conditions = Conditions0
    ).
