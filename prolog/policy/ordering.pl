:- module(pyl_ordering,
          [ install_order/5,            % +Number, +Origin, ?Earlier, ?Later, +Body
            forget_orders/0,
            goal_order/2,               % -Earlier, -Later
            goal_orders/2,              % -Pairs, -Stages
            order_follows_state/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module('../world/conditions').
:- use_module(agenda).
:- use_module(bodies).
:- use_module(modules, []).
:- use_module(reliance).

/** <module> Compiling a policy's before/2 clauses
*/

%!  order_follows_state is semidet.
%
%   The answers of the before/2 clauses can change during an episode.

% order(Clause, Earlier, Later): the clause puts one numbered goal directly before another.
% stage(Clause, Side, Goal): it puts all the goals on its `earlier` side before all on its `later` side.
:- dynamic order/3, stage/3, order_follows_state/0.

% Up to this many pairs are listed one by one.
most_pairs(10 000).

%!  goal_order(-Earlier, -Later) is nondet.
%
%   The before/2 clauses put one numbered goal directly before another.

goal_order(Earlier, Later) :-
    order(_, Earlier, Later).

%!  goal_orders(-Pairs:list, -Stages:list) is det.
%
%   The same order as order_goals/2 takes it, which stays small where thousands of goals come before thousands.

goal_orders(Pairs, Stages) :-
    findall(Clause-Stage, large_stage(Clause, Stage), Large),
    pairs_values(Large, Stages),
    findall(Earlier-Later,
            ( clause(order(Clause, _, _), _), \+ memberchk(Clause-_, Large), order(Clause, Earlier, Later) ),
            Pairs).

% A goal on both sides must not come before itself, unless another is on both too: they are then in a cycle anyway.
large_stage(Clause, Stage) :-
    clause(stage(Clause, earlier, _), _),
    maplist(side(Clause), [earlier, later], [Earlier, Later], [EarlierCount, LaterCount]),
    most_pairs(Most),
    EarlierCount * LaterCount > Most,
    ord_intersection(Earlier, Later, Both),
    (   Both = [_]
    ->  ord_subtract(Earlier, Both, Others), ord_subtract(Later, Both, Rest),
        member(Stage, [Others-Later, Both-Rest])
    ;   Stage = Earlier-Later
    ).

side(Clause, Side, Goals, Count) :-
    findall(Goal, stage(Clause, Side, Goal), Found),
    sort(Found, Goals),
    length(Goals, Count).

%!  install_order(+Number, +Origin, ?Earlier, ?Later, +Body) is det.
%!  forget_orders is det.

install_order(Number, Clause, Earlier, Later, Body) :-
    maplist(check_goal(Clause), [Earlier, Later]),
    goal_lookup(Earlier, EarlierNumber, FindEarlier),
    goal_lookup(Later, LaterNumber, FindLater),
    conjuncts(Body, Conditions),
    leading_facts(Conditions, Facts, Others),
    maplist(conjunction, [Facts, Others], Parts),
    maplist(compile_policy_body(Clause), Parts, [Lead, Rest]),
    assertz((order(Number, EarlierNumber, LaterNumber) :-
                 FindEarlier, Lead, FindLater, EarlierNumber \== LaterNumber,
                 pyl_modules:start_chain(none), \+ \+ Rest)),
    (   independent(Conditions, Earlier, Later, OfEarlier, OfLater)
    ->  install_side(Clause, stage(Number, earlier, EarlierNumber), FindEarlier, OfEarlier),
        install_side(Clause, stage(Number, later, LaterNumber), FindLater, OfLater)
    ;   true
    ),
    (   follows_state(Body) -> assertz(order_follows_state) ; true ).

% That the two goals differ goes without saying, since no goal comes directly before itself.
independent(Conditions0, Earlier, Later, OfEarlier, OfLater) :-
    exclude(only_tells_apart(Earlier, Later), Conditions0, Conditions),
    linked_conditions(Conditions, Earlier, [], Linked),
    partition(identical_member(Linked), Conditions, OfEarlier, OfLater),
    \+ shares_variable(Earlier-OfEarlier, Later-OfLater),
    \+ has_cut(Conditions).

only_tells_apart(Earlier, Later, Condition) :-
    nonvar(Condition),
    Condition = (One \== Other),
    maplist(var, [One, Other]),
    maplist(nonvar, [Earlier, Later]),
    Earlier =.. [Name, First],
    Later =.. [Name, Second],
    ( First-Second == One-Other ; First-Second == Other-One ).

install_side(Clause, Head, Find, Conditions) :-
    conjunction(Conditions, Body),
    compile_policy_body(Clause, Body, Holds),
    assertz((Head :- Find, pyl_modules:start_chain(none), \+ \+ Holds)).

forget_orders :-
    retractall(order(_, _, _)),
    retractall(stage(_, _, _)),
    retractall(order_follows_state).
