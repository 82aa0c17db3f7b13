:- module(pyl_search_caches,
          [ enter_problem/2,            % +Init, -World
            world_graph/4,              % +World, +Conditions, +Seconds, -Graph
            world_pairs/3,              % +World, +Goals, -Table
            forget_searches/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/caches').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(candidates).
:- use_module(grounding).
:- use_module(mutexes).
:- use_module(relaxation).
:- use_module(relaxed_graph).

/** <module> What searches keep for each other

A world is a set of static facts. Searches in one world share its relaxed
graphs, as long as a graph has all the facts of their start.
*/

% Grounding may take about a third of a search's time. It is counted in inferences, to be the same on a busy machine.
grounding_inferences(Seconds, Limit) :-
    Limit is max(1, round(min(Seconds, 60) * 2 500 000)).

pair_inferences(10 000 000).
most_operators_kept(500 000).

% graph(World, Index, Record), and too_large(World, Limit) where grounding failed within Limit.
% pairs(World, Goals, Table), and no_pairs(World) where no table could be made.
:- dynamic domain/1, world/3, latest/1, graph/3, too_large/2, pairs/3, no_pairs/1.

%!  forget is nondet.
%
%   Other modules add a clause that drops what they keep for worlds.

:- multifile forget/0.

%!  forget_searches is det.

forget_searches :-
    forall(forget, true),
    forget_graphs,
    maplist(retractall, [domain(_), world(_, _, _), latest(_), too_large(_, _), no_pairs(_)]).

forget_graphs :-
    forall(retract(graph(_, Index, Record)), ( erase(Record), forget_index(Index) )),
    retractall(pairs(_, _, _)),
    flag(pyl_operators_kept, _, 0).

%!  enter_problem(+Init:list, -World:integer) is det.
%
%   Load Init. World numbers its static facts, in the installed domain.

enter_problem(Init, World) :-
    load_state(Init),
    forget_caches(_),
    once(clause(pyl_domain:domain_source(_), true, Installed)),
    (   domain(Installed) -> true ; forget_searches, assertz(domain(Installed)) ),
    exclude(fluent, Init, Listed),
    sort(Listed, Statics),
    term_hash(Statics, Hash),
    (   world(Hash, Statics, World)
    ->  true
    ;   flag(pyl_worlds, World, World + 1), assertz(world(Hash, Statics, World))
    ),
    (   latest(World) -> true ; retractall(latest(_)), order_preconditions, assertz(latest(World)) ).

fluent(Fact) :-
    literal_kind(Fact, fluent).

%!  world_graph(+World, +Conditions:list, +Seconds, -Graph) is semidet.
%
%   Graph is the relaxation for Conditions from the loaded state. Fails where
%   it is too large to make for a search of so many Seconds.

world_graph(World, Conditions, Seconds, Graph) :-
    grounding_inferences(Seconds, Limit),
    current_fluents(Fluents),
    (   graph(World, Index, Record), graph_covers(Index, Fluents, Conditions)
    ->  instance(Record, Graph)
    ;   too_large(World, Tried), Limit < 2 * Tried
    ->  fail
    ;   new_graph(World, Conditions, Limit, Graph)
    ->  true
    ;   assertz(too_large(World, Limit)),
        fail
    ).

new_graph(World, Conditions, Limit, Graph) :-
    finishes_within(Limit, ( ground_relaxation(needed, Conditions, Grounding), relaxed_graph(Grounding, Graph) )),
    Grounding = grounding(_, _, _, Operators),
    length(Operators, Size),
    most_operators_kept(Most),
    (   flag(pyl_operators_kept, Total, Total), Total + Size > Most -> forget_graphs ; true ),
    flag(pyl_operators_kept, Before, Before + Size),
    graph_index(Graph, Index),
    recordz(pyl_relaxed_graph, Graph, Record),
    assertz(graph(World, Index, Record)).

%!  world_pairs(+World, +Goals:list, -Table) is semidet.
%
%   Table has the dead pairs for Goals from the loaded state. Fails where the
%   problem is too large for that, or has conditional effects.

world_pairs(World, Goals, Table) :-
    include(ground, Goals, Ground),
    sort(Ground, Key),
    (   pairs(World, Key, Table), table_covers(Table)
    ->  true
    ;   no_pairs(World)
    ->  fail
    ;   \+ has_conditional_effects,
        pair_inferences(Limit),
        finishes_within(Limit, ( ground_relaxation(all, [], Grounding), pair_table(Grounding, Key, Table) ))
    ->  assertz(pairs(World, Key, Table))
    ;   assertz(no_pairs(World)),
        fail
    ).
