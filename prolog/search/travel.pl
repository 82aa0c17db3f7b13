:- module(pyl_travel,
          [ travelling/2,               % +Task0, -Task
            is_travel/2                 % +Task, +Edge
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(relaxed_graph).

/** <module> Actions that only change where the agent is

A position is a fluent of which one fact holds. An action that replaces that
fact, and does nothing else, is travel. On a map, which is many places with few
links each, travel is most of a plan and tells a heuristic little. So there a
search walks without estimates, and estimates count only the other actions.
*/

fewest_places(20).
most_links_a_place(8).

%!  travelling(+Task0, -Task) is det.
%
%   Task knows the position, if the loaded state has one on a map.
%   Travel takes no steps in its graph until backtracking.

travelling(Task0, Task) :-
    get_dict(graph, Task0, Graph),
    (   Graph \== none, position(Position), links(Graph, Position, Links)
    ->  maplist(make_free, Links),
        put_dict(position, Task0, Position, Task)
    ;   Task = Task0
    ).

position(Indicator) :-
    action_case(_, _, [outcome(1, Adds, Deletes)]),
    replaces(Indicator, Adds, Deletes),
    predicate_kind(Indicator, fluent),
    indicator(Fact, Indicator),
    findall(Fact, holds(Fact), [_]).

replaces(Name/Arity, [New], [Old]) :-
    functor(New, Name, Arity),
    functor(Old, Name, Arity).

links(Graph, Position, Links) :-
    indicator(Fact, Position),
    findall(Fact, graph_fact(Graph, Fact), Places),
    length(Places, Count),
    fewest_places(Fewest),
    Count >= Fewest,
    maplist(consumers(Graph), Places, Lists),
    append(Lists, Operators),
    include(only_moves, Operators, Links),
    length(Links, Total),
    most_links_a_place(Most),
    Total =< Most * Count.

%!  is_travel(+Task, +Edge) is semidet.

is_travel(Task, edge(_, _, _, outcome(1, Adds, Deletes))) :-
    get_dict(position, Task, Position),
    replaces(Position, Adds, Deletes).
