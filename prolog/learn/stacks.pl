:- module(pyl_stacks,
          [ stacked_rules/4             % +Rules, +Taught, -Replaced, -Stacks
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(ugraphs)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(matching).
:- use_module(numbers).
:- use_module(orders).
:- use_module(regression).

/** <module> Goal stacks: one fixed order for the subgoals of each action

A teacher meets an action's conditions now in one order and now in another, and each order gives its own rules, which
may undo each other's work. A goal stack has one rule for each subgoal, which waits for the subgoals before it.

    achieve(painted(X), paint(X)) :- sanded(X), holding(brush).
    achieve(painted(X), Action)   :- sanded(X), achieve(holding(brush), Action).
    achieve(painted(X), Action)   :- achieve(sanded(X), Action).

A subgoal that would block the way to another goes after it. Otherwise the hardest goes first, as in ABSTRIPS: the one
whose module calls most others.

An achiever is achiever(Key, Head, Action, Conditions, Deletes), for a rule whose action reaches its goal.
*/

%!  stacked_rules(+Rules:list, +Taught:list, -Replaced:list, -Stacks:list) is det.
%
%   Rules holds Key-Clause. Stacks holds Key-Left-Clause for each rule of the stack below the achiever Key, where Left
%   subgoals are still to be reached. They stand for the rules with the keys Replaced. A module pursues the kinds of
%   subgoal that it does in one of the rules Taught, and those that an achiever reaches.

stacked_rules(Rules, Taught, Replaced, Stacks) :-
    convlist(achiever, Rules, Achievers),
    findall(From-To,
            ( call_between(Taught, Achievers, Head, Subgoal), maplist(module_of, [Head, Subgoal], [From, To]) ),
            Edges),
    vertices_edges_to_ugraph([], Edges, Graph),
    findall(Key-Left-Rule,
            ( member(Achiever, Achievers), arg(1, Achiever, Key),
              findall_sharing(Achiever, Subgoal, subgoal(Taught, Graph, Achiever, Subgoal), Subgoals),
              in_order(Achiever, Subgoals, Taught, Graph, Ordered),
              stack(Achiever, Ordered, Achievers-Graph, Stack),
              nth1(Left, Stack, Rule)
            ),
            Stacks),
    findall(Key,
            ( member(Key-(Rule-_), Rules),
              once(( member(Achiever, Achievers), subgoal(Taught, Graph, Achiever, Subgoal), pursues(Rule, Achiever, Subgoal, _) ))
            ),
            Replaced).

achiever(Key-(rule(Head, Action, Conditions)-_), achiever(Key, Head, Action, Conditions, Deletes)) :-
    reaches(Action, Head, Deletes).

call_between(Taught, _, Head, Subgoal) :-
    member(rule(Head, _, Conditions)-_, Taught),
    call_apart(Conditions, _, [@(achieve(Subgoal, _))]),
    maplist(nonvar, [Head, Subgoal]).
call_between(_, Achievers, Head, Subgoal) :-
    member(Achiever, Achievers),
    Achiever = achiever(_, Head, _, Conditions, _),
    member(Subgoal, Conditions),
    \+ gives_way(Achiever, Subgoal),
    \+ \+ ( member(Other, Achievers), copy_term(Other, achiever(_, Subgoal, _, _, _)) ).

% The value that the goal replaces is usually a job for a route.
subgoal(Taught, Graph, Achiever, Subgoal) :-
    Achiever = achiever(_, Head, _, Conditions, Deletes),
    module_of(Head, Module),
    neighbours(Module, Graph, Called),
    readings(Conditions, Readings),
    member(Subgoal, Conditions),
    module_of(Subgoal, Own),
    memberchk(Own, Called),
    \+ identical_member(Readings, Subgoal),
    (   replaced_fact(Head, Conditions, Deletes, Old), Old == Subgoal
    ->  once(( member(Rule-_, Taught), pursues(Rule, Achiever, Subgoal, _) ))
    ;   true
    ).

% What the goal merely takes the place of tells which action suits.
gives_way(achiever(_, Head, _, _, Deletes), Condition) :-
    identical_member(Deletes, Condition),
    bound_by(Condition, Head).

% Among equals, the teacher's order stands.
in_order(Achiever, Subgoals, Rules, Graph, Ordered) :-
    map_list_to_pairs(place(Achiever, Subgoals, Rules, Graph), Subgoals, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Ordered).

place(Achiever, Subgoals, Rules, Graph, Subgoal, place(Blocked, Easier, Waits)) :-
    aggregate_all(count, ( member(Other, Subgoals), blocks(Subgoal, Other), \+ blocks(Other, Subgoal) ), Blocked),
    called_modules(Graph, Subgoal, Modules),
    length(Modules, Count),
    Easier is -Count,
    (   aggregate_all(min(Own), ( member(Rule-_, Rules), pursues(Rule, Achiever, Subgoal, Own) ), Least)
    ->  Waits = Least
    ;   Waits = -1
    ).

blocks(Subgoal, Other) :-
    \+ \+ ( regress(Other, _, Needs, _), member(Need, Needs), is_fluent(Need), Need \= Subgoal,
            excludes(Subgoal, Need)
          ).

called_modules(Graph, Goal, Modules) :-
    module_of(Goal, Module),
    (   reachable(Module, Graph, Reached) -> Modules = Reached ; Modules = [Module] ).

% The rule calls for Subgoal, and asks nothing that the action does not. It waits for so many other conditions.
pursues(rule(Goal, _, Listed), achiever(_, Head, _, Conditions, _), Subgoal, Waits) :-
    call_apart(Listed, Own, [@(achieve(Called, _))]),
    subsumes_term(Goal-Called, Head-Subgoal),
    exclude(only_narrows, Own, Asked),
    include(changeable, Asked, Changing),
    length(Changing, Waits),
    \+ \+ ( Goal-Called = Head-Subgoal, follows_from(Conditions, Head, Asked) ).

only_narrows(Condition) :-
    ( Condition = (_ \== _) ; functor(Condition, _, 1), literal_kind(Condition, static) ),
    !.

stack(Achiever, Subgoals, Modules, Stack) :-
    Achiever = achiever(_, Head, _, Conditions, _),
    partition(changeable, Conditions, Changing, Fixed),
    exclude(identical_member(Subgoals), Changing, Unpursued),
    partition(gives_way(Achiever), Unpursued, Cases, Others),
    pairs_keys_values(Pairs, Conditions, _),
    findall(Rule,
            ( append(Earlier, [Subgoal|Later], Subgoals),
              exclude(comes_later(Modules, Earlier, [Subgoal|Later]), Others, Given),
              append([Cases, Given, Earlier], Held),
              once(calling_rule(Head, context(Fixed, Held, [], Later), Subgoal, Pairs, Rule, _))
            ),
            Upward),
    reverse(Upward, Stack).

% A condition that no rule pursues may come with one that is still to be reached.
comes_later(Modules, Earlier, Later, Condition) :-
    \+ ( member(Subgoal, Earlier), comes_with(Modules, Condition, Subgoal) ),
    once(( member(Subgoal, Later), comes_with(Modules, Condition, Subgoal) )).

comes_with(Achievers-Graph, Condition, Subgoal) :-
    called_modules(Graph, Subgoal, Modules),
    \+ \+ ( member(Achiever, Achievers), copy_term(Achiever, achiever(_, Goal, Action, _, _)),
            module_of(Goal, Module), memberchk(Module, Modules), regress(Condition, Action, _, _)
          ).
