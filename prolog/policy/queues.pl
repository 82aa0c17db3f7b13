:- module(pyl_queues,
          [ forget_ranks/0,
            rank_facts/1,               % +Added
            new_queue/2,                % +Number, -Queue
            try_queue/5                 % +Number, +Events, +Queue0, -Queue, -Result
          ]).
:- use_module(library(apply)).
:- use_module(library(heaps), [add_to_heap/4, empty_heap/1, get_from_heap/4]).
:- use_module(library(lists)).
:- use_module('../world/predicates').
:- use_module(agenda).
:- use_module(triggers).

/** <module> Skipping the facts or goals for which a rule is known to fail

In `clear(X), on(X, _)` the clear blocks that are on the floor pile up ahead of
the others. A rule's queue holds only those of its first facts, or goals, for
which a sketch may hold, by their rank: the order in which the rule meets them.
*/

% ranked(Fact, Ranks): the trie Ranks has the rank of each fact of this predicate.
:- dynamic ranked/2.

%!  forget_ranks is det.
%!  rank_facts(+Added:list) is det.
%
%   Facts that were just added come before all others, the latest first.

forget_ranks :-
    forall(retract(ranked(_, Ranks)), trie_destroy(Ranks)).

rank_facts(Added) :-
    forall(( member(Fact, Added), ranked(Fact, Ranks) ),
           ( flag(pyl_ranks, Count, Count + 1), Rank is -Count - 1, trie_update(Ranks, Fact, Rank) )).

rank(opened(Goal), Rank) :-
    opening_rank(Goal, Rank).
rank(added(Fact), Rank) :-
    once(ranked(Fact, Ranks)),
    trie_lookup(Ranks, Fact, Rank).

%!  new_queue(+Number, -Queue) is semidet.
%
%   Fails for a rule that starts with neither a goal nor a changing fact.

new_queue(Number, Queue) :-
    once(clause(fires(Number, _, First, _, _), _)),
    First \== none,
    (   First = added(Fact), \+ ranked(Fact, _) -> rank_predicate(Fact) ; true ),
    empty_heap(Queue).

rank_predicate(Example) :-
    indicator(Example, Indicator),
    indicator(Fact, Indicator),
    once(stored(Fact, Lookup)),
    findall(Fact, Lookup, Facts),
    trie_new(Ranks),
    forall(nth0(Rank, Facts, Each), trie_insert(Ranks, Each, Rank)),
    assertz(ranked(Fact, Ranks)).

%!  try_queue(+Number, +Events:list, +Queue0, -Queue, -Result) is det.
%
%   Result is the rule's first firing, as Action-Fired or `none`, given the Events since its last try.

try_queue(Number, Events, Queue0, Queue, Result) :-
    findall(Rank-First, ( member(Event, Events), matches(Number, Event, First), rank(First, Rank) ), Found),
    sort(Found, Entries),
    foldl(enqueue, Entries, Queue0, Full),
    first_in_queue(Full, Number, none, Rest, Alive, Result),
    foldl(enqueue, Alive, Rest, Queue).

enqueue(Rank-First, Queue0, Queue) :-
    add_to_heap(Queue0, Rank, First, Queue).

% An entry is dropped where it repeats the last, has a new rank by now, or matches no sketch.
first_in_queue(Queue0, Number, Last, Rest, Alive, Result) :-
    (   get_from_heap(Queue0, Rank, First, Queue)
    ->  (   Rank \== Last, rank(First, Rank), \+ \+ matches(Number, First, First)
        ->  Alive = [Rank-First|More],
            first_firing(Number, _, First, Tried),
            (   Tried == none
            ->  first_in_queue(Queue, Number, Rank, Rest, More, Result)
            ;   Result = Tried, Rest = Queue, More = []
            )
        ;   first_in_queue(Queue, Number, Last, Rest, Alive, Result)
        )
    ;   Rest = Queue0, Alive = [], Result = none
    ).
