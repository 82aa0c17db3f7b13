:- module(pyl_stacks,
          [ stacked_rules/3             % +Rules, -Replaced, -Stacks
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(ugraphs)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(numbers).
:- use_module(regression).

/** <module> Goal stacks: one fixed order for the subgoals of each action

A teacher meets an action's conditions now in one order and now in another, and each order gives its own rules, which
may undo each other's work. A goal stack has one rule for each subgoal, which waits for the subgoals before it. The
hardest goes first, as in ABSTRIPS: where one module calls another, it may undo that one's goal.

    achieve(painted(X), paint(X)) :- sanded(X), holding(brush).
    achieve(painted(X), Action)   :- sanded(X), achieve(holding(brush), Action).
    achieve(painted(X), Action)   :- achieve(sanded(X), Action).
*/

%!  stacked_rules(+Rules:list, -Replaced:list, -Stacks:list) is det.
%
%   Rules holds Key-Clause. Stacks holds Key-Left-Clause for each rule of the stack below the finishing rule Key, where
%   Left subgoals are still to be reached. They stand for the rules with the keys Replaced.

stacked_rules(Rules, Replaced, Stacks) :-
    convlist(achiever, Rules, Achievers),
    findall(From-To,
            ( member(Achiever, Achievers), subgoal(Rules, Achievers, Achiever, Subgoal), arg(2, Achiever, Head),
              maplist(module_of, [Head, Subgoal], [From, To])
            ),
            Edges),
    vertices_edges_to_ugraph([], Edges, Graph),
    findall(Own-(Key-Left-Rule),
            ( member(Achiever, Achievers), arg(1, Achiever, Key),
              stack(Achiever, Rules, Achievers-Graph, Own, Stack), nth1(Left, Stack, Rule)
            ),
            Found),
    pairs_keys_values(Found, Lists, Stacks),
    append(Lists, Repeated),
    sort(Repeated, Replaced).

achiever(Key-(rule(Head, Action, Conditions)-_), achiever(Key, Head, Action, Conditions, Deletes)) :-
    nonvar(Head), nonvar(Action),
    term_variables(Head-Action, Variables),
    once(( regress(Head, Action, _, Deletes), all_distinct(Variables) )).

% What the goal merely takes the place of is not worth pursuing.
subgoal(Rules, Achievers, achiever(_, Head, _, Conditions, Deletes), Subgoal) :-
    readings(Conditions, Readings),
    member(Subgoal, Conditions),
    \+ identical_member(Readings, Subgoal),
    \+ \+ ( member(Other, Achievers), copy_term(Other, achiever(_, Subgoal, _, _, _)) ),
    \+ ( identical_member(Deletes, Subgoal), bound_by(Subgoal, Head) ),
    \+ ( member(_-(rule(Goal, _, Route)-_), Rules), subsumes_term(Goal, Head), is_route(Route),
         replaced_fact(Head, Conditions, Deletes, Old), Old == Subgoal ).

is_route(Conditions) :-
    member(@(Word), Conditions),
    functor(Word, toward, _).

called_modules(Graph, Goal, Modules) :-
    module_of(Goal, Module),
    (   reachable(Module, Graph, Reached) -> Modules = Reached ; Modules = [Module] ).

stack(Achiever, Rules, Achievers-Graph, Replaced, Stack) :-
    Achiever = achiever(_, Head, _, Conditions, _),
    readings(Conditions, Readings),
    partition(may_be_pursued(Readings), Conditions, Changing, Fixed),
    findall_sharing(Conditions, Subgoal, subgoal(Rules, Achievers, Achiever, Subgoal), Wanted),
    findall(order(Easier, Waits, Place)-Keys,
            ( nth1(Place, Wanted, Subgoal),
              findall(Own-Key, ( member(Key-(Rule-_), Rules), pursues(Rule, Head, Conditions, Subgoal, Own) ), Found),
              pairs_keys_values(Found, Counts, Keys),
              (   min_list(Counts, Waits) -> true ; Waits = -1 ),
              called_modules(Graph, Subgoal, Modules), length(Modules, Count), Easier is -Count
            ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_keys_values(Sorted, Orders, Lists),
    append(Lists, Replaced),
    maplist(arg(3), Orders, Places),
    maplist(member_at(Wanted), Places, Subgoals),
    exclude(identical_member(Subgoals), Changing, Others),
    pairs_keys_values(Pairs, Conditions, _),
    findall(Rule,
            ( append(Earlier, [Subgoal|Later], Subgoals),
              exclude(brought_about(Achievers-Graph, Earlier, [Subgoal|Later]), Others, Given),
              append(Given, Earlier, Held),
              once(calling_rule(Head, context(Fixed, Held, [], Later), Subgoal, Pairs, Rule, _))
            ),
            Upward),
    reverse(Upward, Stack).

member_at(List, Place, Member) :-
    nth1(Place, List, Member).

may_be_pursued(Readings, Condition) :-
    changeable(Condition),
    \+ identical_member(Readings, Condition).

% The rule calls for Subgoal, and asks nothing that the action does not. It waits for so many other conditions.
pursues(rule(Goal, _, Listed), Head, Conditions, Subgoal, Waits) :-
    call_apart(Listed, Own, [@(achieve(Called, _))]),
    subsumes_term(Goal-Called, Head-Subgoal),
    exclude(only_narrows, Own, Asked),
    include(changeable, Asked, Changing),
    length(Changing, Waits),
    term_variables(Head-Conditions, Variables),
    \+ \+ ( Goal-Called = Head-Subgoal, maplist(found_in(Conditions), Asked), all_distinct(Variables) ).

only_narrows(Condition) :-
    ( Condition = (_ \== _) ; functor(Condition, _, 1), literal_kind(Condition, static) ),
    !.

% A condition that no rule pursues may come with one that is still to be reached.
brought_about(Modules, Earlier, Later, Condition) :-
    \+ ( member(Subgoal, Earlier), comes_with(Modules, Condition, Subgoal) ),
    once(( member(Subgoal, Later), comes_with(Modules, Condition, Subgoal) )).

comes_with(Achievers-Graph, Condition, Subgoal) :-
    called_modules(Graph, Subgoal, Modules),
    \+ \+ ( member(Achiever, Achievers), copy_term(Achiever, achiever(_, Goal, Action, _, _)),
            module_of(Goal, Module), memberchk(Module, Modules), regress(Condition, Action, _, _)
          ).
