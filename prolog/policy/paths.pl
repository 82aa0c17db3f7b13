:- module(pyl_paths,
          [ toward/5,                   % +Reliance, +Link, +From, +To, -Next
            toward/6                    % +Reliance, +Link, +From, +To, -Next, -Cost
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(heaps), [add_to_heap/4, get_from_heap/4, singleton_heap/3]).
:- use_module('../world/caches').
:- use_module('../world/guards').

/** <module> Shortest and cheapest paths over a relation

Distances to a destination are found from it outward, only as far as some
question has needed, and kept. Reliance says for how long: kept(Name, Fluents)
lasts until one of those stored predicates changes, and the cache called `step`
for one step.

Link is link(Key, Here, There, Cost, Goal), where Goal finds the single hops
and Key is the relation as the policy names it.
*/

:- set_prolog_flag(optimise, true).

%!  toward(+Reliance, +Link, +From, +To, -Next) is nondet.
%
%   Next is the first place after From on a shortest path to To.

toward(Reliance, Link, From, To, Next) :-
    distance(Reliance, hops, Link, From, To, Distances, Distance),
    Nearer is Distance - 1,
    copy_term(Link, link(_, From, Next, _, Hop)),
    call(Hop),
    trie_lookup(Distances, Next, Nearer).

%!  toward(+Reliance, +Link, +From, +To, -Next, -Cost) is nondet.
%
%   The same for a cheapest path, and of those one with the fewest hops, so that free hops cannot go round.

toward(Reliance, Link, From, To, Next, Cost) :-
    distance(Reliance, costs, Link, From, To, Distances, Least-Hops),
    Cost = Least,
    Fewer is Hops - 1,
    copy_term(Link, link(_, From, Next, Price, Hop)),
    call(Hop),
    trie_lookup(Distances, Next, Rest-Fewer),
    Rest + Price =:= Least.

distance(kept(Name, Fluents), Measure, Link, From, To, Distances, Distance) :-
    (   ground(From-To) -> From \== To ; throw(error(instantiation_error, _)) ),
    cache(Name, Fluents, Cache),
    arg(1, Link, Key),
    Search = search(Measure, Key, To),
    (   trie_lookup(Cache, Search, Distances) -> true ; start_search(Cache, Search, Distances) ),
    (   trie_lookup(Distances, From, Known)
    ->  Distance = Known
    ;   storable(From),
        catch(search_on(Cache, Search, Link, From, Distances, Distance),
              Error,
              ( trie_delete(Cache, Search, _), throw(Error) ))
    ).

start_search(Cache, Search, Distances) :-
    Search = search(Measure, Key, To),
    storable(Key),
    storable(To),
    trie_new(Distances),
    (   Measure == hops
    ->  trie_insert(Distances, To, 0), Frontier = 0-[To]
    ;   singleton_heap(Frontier, 0.0-0, To-0)
    ),
    trie_put(Cache, frontier(Search), Frontier),
    trie_insert(Cache, Search, Distances).

% A link may ask for a path itself. While the frontier is taken, this search tells it only what is known.
search_on(Cache, Search, Link, From, Distances, Distance) :-
    trie_delete(Cache, frontier(Search), Frontier0),
    copy_term(Link, Fresh),
    (   arg(1, Search, hops)
    ->  Fresh = link(_, Here, There, _, Hop),
        findall(There, ( Here = From, call(Hop) ), Neighbours),
        breadth_first(Frontier0, Fresh, Neighbours, Distances, Frontier),
        trie_insert(Cache, frontier(Search), Frontier),
        findall(Near, ( member(Neighbour, Neighbours), trie_lookup(Distances, Neighbour, Near) ), Known),
        min_list(Known, Nearest),
        Distance is Nearest + 1
    ;   cheapest_first(Frontier0, Fresh, From, Distances, Frontier),
        trie_insert(Cache, frontier(Search), Frontier),
        trie_lookup(Distances, From, Distance)
    ).

% The last layer is often most of the work, and reaching a neighbour of the start saves it.
breadth_first(Reached-Places, Link, Neighbours, Distances, Frontier) :-
    (   ( Places == [] ; Neighbours == [] ; member(Neighbour, Neighbours), trie_lookup(Distances, Neighbour, _) )
    ->  Frontier = Reached-Places
    ;   Further is Reached + 1,
        Link = link(_, Here, There, _, Hop),
        findall(Here, ( member(There, Places), call(Hop), newly_reached(Distances, Here, Further) ), Next),
        breadth_first(Further-Next, Link, Neighbours, Distances, Frontier)
    ).

newly_reached(Distances, Place, Distance) :-
    \+ trie_lookup(Distances, Place, _),
    small(Place),
    trie_insert(Distances, Place, Distance).

% Dijkstra's algorithm. Priorities are floats, since the standard order of terms tells 2 from 2.0.
cheapest_first(Heap0, Link, From, Distances, Heap) :-
    (   \+ trie_lookup(Distances, From, _),
        get_from_heap(Heap0, _-Hops, Place-Cost, Heap1)
    ->  (   newly_reached(Distances, Place, Cost-Hops)
        ->  Link = link(_, Here, There, Price, Hop),
            findall(Here-Price, ( There = Place, call(Hop), \+ trie_lookup(Distances, Here, _) ), Hopped),
            More is Hops + 1,
            foldl(add_hop(Cost, More), Hopped, Heap1, Heap2)
        ;   Heap2 = Heap1
        ),
        cheapest_first(Heap2, Link, From, Distances, Heap)
    ;   Heap = Heap0
    ).

add_hop(Rest, Hops, Place-Price, Heap0, Heap) :-
    (   \+ number(Price) -> not_a_number(Price)
    ;   Price < 0 -> throw(error(domain_error(not_less_than_zero, Price), _))
    ;   Cost is Rest + Price, Priority is float(Cost), add_to_heap(Heap0, Priority-Hops, Place-Cost, Heap)
    ).
