:- module(pyl_orders,
          [ undone_pairs/3,             % +Goals, +Actions, -Pairs
            lifted_orders/2,            % +Pairs, -Clauses
            narrower_order/2            % +Order, -Narrower
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(varnumbers)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> Orders between goals

A goal that was undone, or that made another unreachable, may have been pursued
too early. Each such pair Earlier-Later is lifted in every simple way.

    ?- lifted_orders([on(b, c)-on(a, b)], Clauses).
    Clauses = [(before(on(B, _), on(_, B)) :- true)].
*/

%!  undone_pairs(+Goals, +Actions, -Pairs:list) is det.
%
%   Take Actions from the current state. Pairs holds Other-Undone for each goal
%   that was undone. Other may be any goal: even one that held may have been
%   waiting, transitively, for the goal pursued.

undone_pairs(Goals, Actions, Pairs) :-
    foldl(undone_by(Goals), Actions, Found, []),
    sort(Found, Pairs).

undone_by(Goals, Action, Pairs, Rest) :-
    include(holds, Goals, Met),
    perform(Action, _, _),
    findall(Earlier-Later, ( member(Later, Met), \+ holds(Later), member(Earlier, Goals), Earlier \== Later ),
            Pairs, Rest).

%!  lifted_orders(+Pairs, -Clauses:list) is det.
%
%   The before/2 clauses that would order some of Pairs, given the current
%   state's static facts. Those that tie the two goals together come first, and
%   within each kind those that order most pairs.

lifted_orders(Pairs, Clauses) :-
    findall(Kind-Clause, ( member(Pair, Pairs), lifted(Pair, Kind, Clause), numbervars(Clause, 0, _) ), Found),
    msort(Found, Sorted),
    clumped(Sorted, Counted),
    findall(Kind-Fewer-Clause, ( member((Kind-Clause)-Count, Counted), Fewer is -Count ), Ranked),
    keysort(Ranked, Best),
    findall(Clause, ( member(_-Numbered, Best), varnumbers(Numbered, Clause) ), Clauses).

lifted(Earlier-Later, Kind, (before(First, Second) :- Body)) :-
    general_goal(Earlier, First, Firsts),
    general_goal(Later, Second, Seconds),
    (   Kind = 1, Body = true,
        member(Object-Shared, Firsts), member(Object-Shared, Seconds)
    ;   Kind = 2,
        member(X-From, Firsts), member(Y-To, Seconds), X \== Y,
        static_fact(2, Name),
        (   Fact =.. [Name, X, Y], Body =.. [Name, From, To] ; Fact =.. [Name, Y, X], Body =.. [Name, To, From] ),
        once(holds(Fact))
    ;   Kind = 3, Body = true,
        First \= Second
    ;   \+ First \= Second,
        nth1(Position, Firsts, X-From), nth1(Position, Seconds, Y-To),
        static_fact(1, Name),
        maplist(unary(Name), [X, Y, From, To], [OfX, OfY, OfFrom, OfTo]),
        once(holds(OfX)), \+ holds(OfY),
        (   Kind = 4, Body = (OfFrom, \+ OfTo)
        ;   Kind = 5, static_fact(1, Other),
            maplist(unary(Other), [X, Y, To], [NotX, IsY, IsTo]),
            once(holds(IsY)), \+ holds(NotX),
            Body = (OfFrom, IsTo)
        )
    ).

general_goal(Goal, General, Names) :-
    module_of(Goal, Module),
    module_of(General, Module),
    (   Goal = (\+ Fact) -> General = (\+ Pattern) ; Fact = Goal, Pattern = General ),
    Fact =.. [_|Objects],
    Pattern =.. [_|Variables],
    pairs_keys_values(Names, Objects, Variables).

static_fact(Arity, Name) :-
    predicate_kind(Name/Arity, static).

unary(Name, Argument, Literal) :-
    Literal =.. [Name, Argument].

%!  narrower_order(+Order, -Narrower) is nondet.
%
%   Order puts all goals of one kind before all of another. Narrower orders only those that share an object.

narrower_order(before(Earlier, Later), (before(Earlier, Later) :- true)) :-
    \+ shares_variable(Earlier, Later),
    term_variables(Earlier, Firsts),
    term_variables(Later, Seconds),
    member(Shared, Firsts),
    member(Shared, Seconds).
