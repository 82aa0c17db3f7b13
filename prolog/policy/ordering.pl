:- module(pyl_ordering,
          [ install_order/4,            % +Origin, ?Earlier, ?Later, +Body
            forget_orders/0,
            goal_order/2,               % -Earlier, -Later
            order_follows_state/0
          ]).
:- use_module(library(apply)).
:- use_module('../world/conditions').
:- use_module(agenda).
:- use_module(bodies).
:- use_module(modules, []).
:- use_module(reliance).

/** <module> Compiling a policy's before/2 clauses
*/

%!  goal_order(-Earlier, -Later) is nondet.
%!  order_follows_state is semidet.
%
%   The before/2 clauses put one numbered goal directly before another, and
%   whether their answer can change during an episode.

:- dynamic goal_order/2, order_follows_state/0.

%!  install_order(+Origin, ?Earlier, ?Later, +Body) is det.
%!  forget_orders is det.

install_order(Clause, Earlier, Later, Body) :-
    maplist(check_goal(Clause), [Earlier, Later]),
    goal_lookup(Earlier, EarlierNumber, FindEarlier),
    goal_lookup(Later, LaterNumber, FindLater),
    conjuncts(Body, Conditions),
    leading_facts(Conditions, Facts, Others),
    maplist(conjunction, [Facts, Others], Parts),
    maplist(compile_policy_body(Clause), Parts, [Lead, Rest]),
    assertz((goal_order(EarlierNumber, LaterNumber) :-
                 FindEarlier, Lead, FindLater, EarlierNumber \== LaterNumber,
                 pyl_modules:start_chain(none), \+ \+ Rest)),
    (   follows_state(Body) -> assertz(order_follows_state) ; true ).

forget_orders :-
    retractall(goal_order(_, _)),
    retractall(order_follows_state).
