:- module(pyl_greedy,
          [ greedy_search/3             % +Task, +Start, -Result
          ]).
:- use_module(library(apply)).
:- use_module(library(heaps)).
:- use_module(library(lists)).
:- use_module(space).
:- use_module(task).

/** <module> Greedy best-first search

A state is estimated only when it is taken up, and its edges wait under that
estimate. Three queues take turns, as in LAMA (Richter and Westphal, 2010):

  - preferred: the edges that the policy or the relaxed plan suggests. After progress it takes extra turns.
  - novel: the edges to a state with a fact that no earlier state of that estimate had, which lead off plateaus.
  - all edges, which makes the search complete.

The policy is followed from each state, with no estimates, until it meets the
target or fails. Where it fails, the state that it got to joins the queues.
An entry is next(Code, Path), with the edges of Path in reverse.
*/

:- set_prolog_flag(optimise, true).

extra_turns(1000).

%!  greedy_search(+Task, +Start, -Result) is det.
%
%   Result is found(Edges, LastCode), `unreachable` or `gave_up`.

greedy_search(Task, Start, Result) :-
    empty_heap(Empty),
    Memory = memory(Closed, Followed, Facts),
    Tries = [Closed, Followed, Facts],
    setup_call_cleanup(maplist(trie_new, Tries),
                       take(next(Start, []), Task, Memory, open(Empty, Empty, Empty, 0, 0, none), Found),
                       maplist(trie_destroy, Tries)),
    (   Found = next(Last, Path) -> reverse(Path, Edges), Result = found(Edges, Last) ; Result = Found ).

search(Task, Memory, Open0, Result) :-
    Memory = memory(Closed, _, _),
    (   pop(Open0, Closed, Entry, Open) -> take(Entry, Task, Memory, Open, Result) ; Result = unreachable ).

take(Entry, Task, Memory, Open0, Result) :-
    Entry = next(Code, Path),
    Memory = memory(Closed, Followed, _),
    trie_insert(Closed, Code),
    (   Path == [] -> visit(Task, Code, Own), ( Own == target -> Kind = target ; Kind = open ) ; visit(Task, Code, Kind) ),
    (   Kind == target
    ->  Result = Entry
    ;   \+ spend_state(Task)
    ->  Result = gave_up
    ;   Kind == open, task_estimate(Task, Estimate, Preferred)
    ->  state_edges(Task, Advised, Edges),
        note_estimate(Estimate, Open0, Open1),
        (   var(Advised) -> Suggested = Preferred ; Suggested = [Advised|Preferred] ),
        partition(preferred(Suggested), Edges, First, Others),
        foldl(push_edge(Task, Memory, Estimate, Entry, true), First, Open1, Open2),
        foldl(push_edge(Task, Memory, Estimate, Entry, false), Others, Open2, Open3),
        (   nonvar(Advised), trie_insert(Followed, Code)
        ->  include(preferred([Advised]), First, Outcomes),
            follow(Outcomes, Task, Followed, Entry, End)
        ;   End = stopped(Entry)
        ),
        (   End = reached(Result)
        ->  true
        ;   End = stopped(Last),
            push(Memory, Estimate, true, Last, Open3, Open),
            search(Task, Memory, Open, Result)
        )
    ;   search(Task, Memory, Open0, Result)
    ).

% Take the likeliest of the policy's Edges that leads somewhere new.
follow(Edges, Task, Followed, Entry, End) :-
    Entry = next(Code, Path),
    task_book(Task, Book),
    (   sort(1, @=<, Edges, Sorted),
        member(Edge, Sorted),
        edge_code(Book, Code, Edge, Next),
        trie_insert(Followed, Next),
        spend_state(Task),
        visit(Task, Next, Kind),
        Kind \== broken
    ->  Further = next(Next, [Edge|Path]),
        (   Kind == target
        ->  End = reached(Further)
        ;   advice(Task, Action), choice(Action, Choice)
        ->  choice_edges(Action, Choice, More),
            follow(More, Task, Followed, Further, End)
        ;   End = stopped(Further)
        )
    ;   End = stopped(Entry)
    ).

% The open list is open(Preferred, Novel, All, Pushed, Turn, BestEstimate). A Turn below 0 is an extra one.
note_estimate(Estimate, Open0, Open) :-
    Open0 = open(Preferred, Novel, All, Pushed, Turn0, Best),
    (   Best \== none, Estimate >= Best
    ->  Open = Open0
    ;   extra_turns(Extra),
        Turn is min(0, Turn0) - Extra,
        Open = open(Preferred, Novel, All, Pushed, Turn, Estimate)
    ).

push_edge(Task, Memory, Estimate, next(Code, Path), IsPreferred, Edge, Open0, Open) :-
    task_book(Task, Book),
    edge_code(Book, Code, Edge, Next),
    push(Memory, Estimate, IsPreferred, next(Next, [Edge|Path]), Open0, Open).

push(memory(Closed, _, Facts), Estimate, IsPreferred, Entry, Open0, Open) :-
    Entry = next(Code, _),
    (   trie_lookup(Closed, Code, _)
    ->  Open = Open0
    ;   Open0 = open(Preferred0, Novel0, All0, Pushed0, Turn, Best),
        Pushed is Pushed0 + 1,
        Key is Estimate << 30 + Pushed,
        add_to_heap(All0, Key, Entry, All),
        (   IsPreferred == true -> add_to_heap(Preferred0, Key, Entry, Preferred) ; Preferred = Preferred0 ),
        (   novel(Facts, Estimate, Code) -> add_to_heap(Novel0, Key, Entry, Novel) ; Novel = Novel0 ),
        Open = open(Preferred, Novel, All, Pushed, Turn, Best)
    ).

novel(Facts, Estimate, Code) :-
    (   trie_lookup(Facts, Estimate, Before) -> true ; Before = 0 ),
    After is Before \/ Code,
    After =\= Before,
    trie_update(Facts, Estimate, After).

pop(open(Preferred0, Novel0, All0, Pushed, Turn0, Best), Closed, Entry, Open) :-
    Turn is Turn0 + 1,
    (   ( Turn0 < 0 ; Turn0 mod 3 =:= 0 ), get_from_heap(Preferred0, _, Found, Preferred)
    ->  Open1 = open(Preferred, Novel0, All0, Pushed, Turn, Best)
    ;   Turn0 mod 3 =:= 1, get_from_heap(Novel0, _, Found, Novel)
    ->  Open1 = open(Preferred0, Novel, All0, Pushed, Turn, Best)
    ;   get_from_heap(All0, _, Found, All),
        Open1 = open(Preferred0, Novel0, All, Pushed, Turn, Best)
    ),
    Found = next(Code, _),
    (   trie_lookup(Closed, Code, _) -> pop(Open1, Closed, Entry, Open) ; Entry = Found, Open = Open1 ).
