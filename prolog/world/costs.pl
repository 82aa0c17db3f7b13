:- module(pyl_costs,
          [ note_costs/1,               % +Clauses
            domain_has_costs/0,
            action_cost/2               % +Action, -Cost
          ]).
:- use_module(library(lists)).
:- use_module(actions).
:- use_module(compile).
:- use_module(conditions).
:- use_module(errors).
:- use_module(predicates).
:- use_module(source).

/** <module> What actions cost

A domain prices its actions with cost/2 or reward/2. The same names may also
be ordinary facts, such as cost(bread, 3), which say nothing about any action.
*/

% priced(Price, Place): the clause at Place, whose head is Price, may be about an action.
:- dynamic priced/2, source/1.

price(cost(Action, Amount), Action, Amount).
price(reward(Action, Amount), Action, Amount).

%!  note_costs(+Clauses:list) is det.
%
%   Find the clauses that price actions, once the domain's actions are installed.

note_costs(Clauses) :-
    retractall(priced(_, _)),
    retractall(source(_)),
    Clauses = [clause(_, Source:_, _)|_],
    assertz(source(Source)),
    forall(( member(clause(Term, Place, _), Clauses), clause_parts(Term, Price, _), prices_action(Price, Clauses) ),
           note_price(Term, Price, Place)).

% A clause for anything at all is about actions, unless the domain's own conditions ask it about other things.
prices_action(Price, Clauses) :-
    price(Price, Action, _),
    \+ literal_kind(Price, fluent),
    (   var(Action) -> \+ asked_about(Price, Clauses) ; \+ \+ action_case(Action, _, _) ).

asked_about(Price, Clauses) :-
    member(clause(Term, _, _), Clauses),
    (   action_term(Term, _, Conditions, _) -> member(Body, Conditions) ; Term = (Head :- Body), \+ price(Head, _, _) ),
    body_literal(Body, Literal),
    indicator(Price, Indicator),
    indicator(Literal, Indicator).

note_price(Term, Price, Place) :-
    price(Price, _, Amount),
    (   nonvar(Amount), Term == Price -> check_price(Price, Place) ; true ),
    assertz(priced(Price, Place)).

%!  domain_has_costs is semidet.
%
%   The domain, or the loaded problem's facts, give some action a cost or a reward.

domain_has_costs :-
    (   priced(_, _)
    ->  true
    ;   price(Price, Action, _), stored(Price, _), literal_kind(Price, static), action_case(Action, _, _), holds(Price)
    ->  true
    ).

%!  action_cost(+Action, -Cost:number) is det.
%
%   Cost is what Action costs in the current state, less its reward, and 1 where
%   it has neither. It is negative only where a reward is positive.

action_cost(Action, Cost) :-
    (   amount(cost(Action, Spent))
    ->  (   amount(reward(Action, Earned)) -> Cost is Spent - Earned ; Cost = Spent )
    ;   amount(reward(Action, Earned))
    ->  Cost is 0 - Earned
    ;   Cost = 1
    ).

amount(Price) :-
    (   \+ \+ priced(Price, _) -> true ; literal_kind(Price, static) ),
    holds(Price),
    !,
    (   sound_price(Price) -> true ; ( priced(Price, Place) -> true ; source(Place) ), check_price(Price, Place) ).

sound_price(cost(_, Cost)) :- number(Cost), Cost >= 0.
sound_price(reward(_, Reward)) :- number(Reward).

check_price(Price, Place) :-
    (   sound_price(Price) -> true ; refuse(Place, bad_price(Price)) ).

pyl_errors:cause(bad_price(cost(Action, undefined(Value)))) -->
    !,
    ['the problem gives no value for '], quoted(Value), [', the cost of '], quoted(Action).
pyl_errors:cause(bad_price(Price)) -->
    quoted(Price),
    (   { arg(2, Price, Amount), number(Amount) }
    ->  [' is a negative cost; an action must cost 0 or more']
    ;   [' should end with a number']
    ).
