:- module(pyl_greedy,
          [ greedy_search/4             % +Task, +Escape, +Start, -Result
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(open_list).
:- use_module(space).
:- use_module(task).
:- use_module(travel).

/** <module> Greedy best-first search

A state is estimated only when it is taken up, and its edges wait under that
estimate. A state that travel leads to keeps the estimate of the one before.

The policy is followed from each state, with no estimates, until it meets the
target or fails. Where it fails, the state that it got to joins the open list,
ahead of the other successors.

An entry is next(Code, Path, Known). Path has its edges in reverse, and Known is
Estimate-Preferred after travel, else `none`.
*/

:- set_prolog_flag(optimise, true).

% With no estimate to make, a step of travel takes this share of a state's time.
travel_share(0.0625).

%!  greedy_search(+Task, +Escape, +Start, -Result) is det.
%
%   Result is found(Edges, LastCode), `unreachable` or `gave_up`. Escape is `novel` or `near`, as for with_open_list/4.

greedy_search(Task, Escape, Start, Result) :-
    setup_call_cleanup(trie_new(Followed),
                       with_open_list(Escape, Start, Open, search(Task, none, Task, Followed, Open, Found)),
                       trie_destroy(Followed)),
    (   Found = next(Last, Path, _) -> reverse(Path, Edges), Result = found(Edges, Last) ; Result = Found ).

% Task is the part of Whole that was allowed when the lowest estimate fell to Best.
search(Whole, Best0, Task0, Followed, Open0, Result) :-
    (   pop(Open0, Entry, Open1)
    ->  lowest_estimate(Open1, Best),
        (   Best == Best0 -> Task = Task0 ; renew_patience(Whole, Task) ),
        take_up(Entry, Task, Followed, Open1, Next),
        (   Next = go_on(Open) -> search(Whole, Best, Task, Followed, Open, Result) ; Next = stop(Result) )
    ;   Result = unreachable
    ).

take_up(Entry, Task, Followed, Open, Next) :-
    Entry = next(Code, _, Known),
    visit(Task, Code, Kind),
    (   Known == none -> Share = 1 ; travel_share(Share) ),
    (   Kind == target -> Next = stop(Entry)
    ;   Kind == broken -> Next = go_on(Open)
    ;   \+ spend(Task, Share) -> Next = stop(gave_up)
    ;   ( Known = Estimate-Preferred ; task_estimate(Task, Estimate, Preferred) )
    ->  expand(Entry, Estimate-Preferred, Task, Followed, Open, Next)
    ;   Next = go_on(Open)
    ).

expand(Entry, Estimate-Preferred, Task, Followed, Open0, Next) :-
    Entry = next(Code, _, _),
    (   advice(Task, Advised) -> Suggested = [action(Advised)|Preferred] ; Suggested = Preferred ),
    (   nonvar(Advised), trie_insert(Followed, Code)
    ->  follow(Advised, Task, Followed, Entry, End), visit(Task, Code, _)
    ;   End = stopped(Entry)
    ),
    (   End = reached(Last)
    ->  Next = stop(Last)
    ;   End = stopped(Last),
        state_edges(Advised, Edges),
        partition(is_travel(Task), Edges, Walks, Acts),
        partition(preferred(Suggested), Acts, First, Others),
        note_estimate(Estimate, Open0, Open1),
        foldl(push_edge(Task, Entry, Estimate, preferred, none), First, Open1, Open2),
        foldl(push_edge(Task, Entry, Estimate, preferred, Estimate-Preferred), Walks, Open2, Open3),
        foldl(push_edge(Task, Entry, Estimate, other, none), Others, Open3, Open4),
        Sooner is Estimate - 1,
        push(Sooner, preferred, Last, Open4, Open),
        Next = go_on(Open)
    ).

push_edge(Task, next(Code, Path, _), Estimate, Rank, Known, Edge, Open0, Open) :-
    edge_code(Task, Code, Edge, Next),
    push(Estimate, Rank, next(Next, [Edge|Path], Known), Open0, Open).

% Take the likeliest outcome of the policy's Action that leads somewhere new.
follow(Action, Task, Followed, Entry, End) :-
    Entry = next(Code, Path, _),
    (   choice(Action, Choice),
        choice_edges(Action, Choice, Edges),
        sort(1, @=<, Edges, Sorted),
        member(Edge, Sorted),
        edge_code(Task, Code, Edge, Next),
        trie_insert(Followed, Next),
        spend(Task, 1),
        visit(Task, Next, Kind),
        Kind \== broken
    ->  Further = next(Next, [Edge|Path], none),
        (   Kind == target
        ->  End = reached(Further)
        ;   advice(Task, Following)
        ->  follow(Following, Task, Followed, Further, End)
        ;   End = stopped(Further)
        )
    ;   End = stopped(Entry)
    ).
