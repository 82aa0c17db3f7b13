:- module(pyl_closures,
          [ closure_link/4              % +Literal, +From, +To, -Link
          ]).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(bodies).
:- use_module(clauses).

/** <module> Recognising a predicate that follows a chain of facts
*/

%!  closure_link(+Literal, +From, +To, -Link) is semidet.
%
%   Literal has the variables From and To as its arguments. Where only From has a value, it runs as:
%
%       literal(From, To) :- link(From, To).
%       literal(From, To) :- link(From, Next), literal(Next, To).
%
%   Link is the fact link(From, To). Clauses may choose their direction by var/1 and nonvar/1.

closure_link(Literal, From, To, Link) :-
    rules_of(Literal, Rules),
    forall(member(Head-_, Rules), Head =@= Literal),
    copy_term(Literal-From-To, Call-start-_),
    findall(Call-Conditions, ( member(Call-Body, Rules), after_guards(Body, Conditions) ), Tried),
    up_to_cut(Tried, Ways),
    Ways = [_-[Fact]|_],
    plain_fact(Fact),
    functor(Fact, Name, 2),
    ( Link =.. [Name, From, To] ; Link =.. [Name, To, From] ),
    copy_term(Literal-Link-From, Direct-Only-start),
    copy_term(Literal-From-To, Indirect-start-End),
    copy_term(Link-From-To, First-start-Next),
    copy_term(Literal-From-To, Rest-Next-End),
    Ways =@= [Direct-[Only], Indirect-[First, Rest]],
    !.

% A table gives its answers in another order.
rules_of(Literal, Rules) :-
    indicator(Literal, Indicator),
    indicator(Head, Indicator),
    (   policy_defines(Head, _)
    ->  \+ policy_tables(Indicator),
        findall(Head-Body,
                ( policy_clause(_, clause(Term, _, _)), ( Term = (Head :- Body) ; Term = Head, Body = true ) ),
                Rules)
    ;   \+ tabled_background(Indicator),
        findall(Head-Body, background_clause(Head, Body), Rules)
    ).

% Conditions are what is left of Body after its leading guards. Fails where one of those does.
after_guards(Body, Conditions) :-
    conjuncts(Body, All),
    (   All = [First|Rest], is_guard(First)
    ->  call(First), conjunction(Rest, More), after_guards(More, Conditions)
    ;   All = [( Guard -> Then ; Else )], is_guard(Guard)
    ->  ( call(Guard) -> conjuncts(Then, Conditions) ; conjuncts(Else, Conditions) )
    ;   Conditions = All
    ).

is_guard(Condition) :-
    nonvar(Condition),
    memberchk(Condition, [var(_), nonvar(_)]),
    literal_kind(Condition, builtin),
    \+ policy_defines(Condition, _).

up_to_cut([], []).
up_to_cut([Head-Conditions|Tried], [Head-Kept|Ways]) :-
    (   Conditions = [!|Kept] -> Ways = [] ; Kept = Conditions, up_to_cut(Tried, Ways) ).
