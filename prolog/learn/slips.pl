:- module(pyl_slips,
          [ sure_chain/2                % +Chain, -Sure
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/costs').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(invent).
:- use_module(keys).
:- use_module(links).
:- use_module(regression).
:- use_module(routes).

/** <module> Routes over a fluent whose new value is left to chance

A shortest path is a poor guide where a hop may end somewhere else. So the link lists each outcome with its action,
cost and probability, as the domain gives them, and the rule takes the surest way.

    achieve(at(To), Action) :- at(From), toward(at_odds, From, To, Action, _, _).
    at_odds(From, sail(Wind), 1, 0.8, To) :- ahead(From, Wind, To).
    at_odds(From, sail(_), 1, 0.2, To) :- downstream(From, To).
*/

%!  sure_chain(+Chain:list, -Sure:list) is semidet.
%
%   Sure is Chain down to its first goal that is such a value, with one rule for all the rest.

sure_chain(Chain, Sure) :-
    domain_has_chance,
    append(Above, [link(Goal, _, _, _)|_], Chain),
    may_slip(Goal),
    !,
    sure_rule(Goal, Rule),
    append(Above, [link(Goal, Rule, act([]), [0, -1])], Sure).

%!  may_slip(+Fact) is semidet.
%
%   Two outcomes of one action replace a value of Fact's predicate in different ways.

may_slip(Fact) :-
    literal_kind(Fact, fluent),
    general_literal(Fact, General),
    \+ \+ ( action_case(_, Preconditions, Outcomes),
            append(_, [First|Later], Outcomes),
            move(General, Preconditions, First, Old, New, _),
            member(Second, Later),
            move(General, Preconditions, Second, Same, Other, _),
            Same == Old, Other \== New
          ).

% The outcome replaces Old by New, where Conditions hold.
move(General, Preconditions, outcome(_, Adds, Removals), Old, New, Conditions) :-
    member(Add, Adds),
    effect_parts(Add, When, New),
    same_predicate(General, New),
    append(Preconditions, When, All),
    list_to_set(All, Listed),
    branch(Listed, Conditions),
    maplist(effect_fact, Removals, Deletes),
    replaced_fact(New, Conditions, Deletes, Old).

effect_fact(Effect, Fact) :-
    effect_parts(Effect, _, Fact).

sure_rule(Goal, rule(Head, Action, [Here, @(toward(Link, From, To, Action, _, _))])-[]) :-
    maplist(general_literal(Goal), [Head, Here]),
    maplist(keyed_place(Key), [Head, Here], [To, From]),
    functor(Goal, Name, _),
    append(Key, [_, _, _, _, _], Arguments),
    invented_literal([Name, odds], Arguments, Literal),
    functor(Literal, LinkName, _),
    Link =.. [LinkName|Key],
    findall(Clause, odds_clause(Goal, LinkName, Clause), [First|Clauses]),
    define([First|Clauses]).

odds_clause(Goal, LinkName, (Head :- Body)) :-
    action_case(Action, Preconditions, Outcomes),
    member(Outcome, Outcomes),
    move(Goal, Preconditions, Outcome, Old, New, Conditions),
    \+ may_lose(Action, Old),
    maplist(keyed_place(Key), [Old, New], [From, To]),
    hop_conditions(Old, New, Conditions, open, dropped, Needed),
    arg(1, Outcome, Odds),
    bound_by(Old-Needed, New-Action-Odds),
    (   ground(Odds) -> Probability is Odds, Sums = [] ; Sums = [Probability is Odds] ),
    price(Old, Action, Cost, Prices),
    append(Key, [From, Action, Cost, Probability, To], Arguments),
    Head =.. [LinkName|Arguments],
    tests_after_bindings(Needed, Ordered),
    append([Ordered, Sums, Prices], All),
    conjunction(All, Body).

% A cost may depend on the value that is replaced, so its clauses are copied with that value as an argument.
price(Old, Action, Cost, Conditions) :-
    (   domain_has_costs, literal_kind(cost(_, _), Kind), memberchk(Kind, [background, static])
    ->  price_literal(Old, Action, Cost, Price),
        Conditions = [once(Price)],
        general_literal(Old, Value),
        findall((Head :- Body),
                (   price_literal(Value, Priced, Amount, Head),
                    (   Kind == static, Body = cost(Priced, Amount)
                    ;   background_clause(cost(Priced, Amount), Written),
                        conjuncts(Written, Listed),
                        (   select(Value, Listed, Others) -> true ; Others = Listed ),
                        conjunction(Others, Body)
                    ;   Amount = 1, Body = true
                    )
                ),
                Clauses),
        define(Clauses)
    ;   Cost = 1, Conditions = []
    ).

price_literal(Value, Action, Cost, Literal) :-
    Value =.. [Name|Terms],
    append(Terms, [Action, Cost], Arguments),
    invented_literal([Name, price], Arguments, Literal).
