:- module(pyl_shortening,
          [ without_needless/4,         % +Task, +Start, +Edges0, -Edges
            lighter_path/4              % +Task, +Start, +Edges0, -Edges
          ]).
:- use_module(library(apply)).
:- use_module(library(heaps)).
:- use_module(library(lists)).
:- use_module(space).
:- use_module(task).

/** <module> Making a plan cheaper
*/

:- set_prolog_flag(optimise, true).

%!  without_needless(+Task, +Start, +Edges0:list, -Edges:list) is det.
%
%   Leave out each action in turn, with the later ones that it alone made legal,
%   and keep the change where the target is still met (Nakhost and Müller, 2010).

without_needless(_, _, [], []).
without_needless(Task, Code, [Edge|Rest], Edges) :-
    (   \+ spend(Task, 1)
    ->  Edges = [Edge|Rest]
    ;   visit(Task, Code, _),
        replay(Rest, Task, Code, Fewer),
        path_weight(Fewer, Weight),
        path_weight([Edge|Rest], Before),
        Weight // 1000 < Before // 1000
    ->  without_needless(Task, Code, Fewer, Edges)
    ;   edge_code(Task, Code, Edge, Next),
        Edges = [Edge|More],
        without_needless(Task, Next, Rest, More)
    ).

path_weight(Edges, Weight) :-
    maplist(arg(1), Edges, Weights),
    sum_list(Weights, Weight).

% The state of Code is loaded.
replay([edge(Old, Action, Number, _)|Edges], Task, Code, Kept) :-
    (   choice(Action, Choice),
        (   Old mod 1000 =:= 0 -> Advised = Action ; Advised = [] ),
        choice_edges(Advised, Choice, Outcomes),
        nth1(Number, Outcomes, Edge)
    ->  edge_code(Task, Code, Edge, Next),
        visit(Task, Next, Kind),
        Kept = [Edge|More],
        (   Kind == target -> More = [] ; Kind == open, replay(Edges, Task, Next, More) )
    ;   replay(Edges, Task, Code, Kept)
    ).

%!  lighter_path(+Task, +Start, +Edges0:list, -Edges:list) is semidet.
%
%   A* finds Edges that weigh less than Edges0, within the task's budget. The
%   estimate may be too high, so the path is nearly always, not always, the lightest.
%
%   An entry is next(Code, Weight, Path, Preferred). It waits under a guess, with
%   Preferred unbound, until it is first taken up and estimated.

lighter_path(Task, Start, Edges0, Edges) :-
    path_weight(Edges0, Bound),
    singleton_heap(Heap, key(0, 0, 0), next(Start, 0, [], _)),
    setup_call_cleanup(trie_new(Lightest), once(a_star(Heap, 0, Task, Lightest, Bound, Path)), trie_destroy(Lightest)),
    reverse(Path, Edges).

a_star(Heap0, Pushed0, Task, Lightest, Bound, Found) :-
    get_from_heap(Heap0, key(Guess, _, _), Entry, Heap1),
    Entry = next(Code, Weight, Path, Preferred),
    (   trie_lookup(Lightest, Code, Least), Least < Weight -> Kind = known ; visit(Task, Code, Kind) ),
    (   Kind == target
    ->  Found = Path
    ;   (   Kind \== open
        ->  Heap-Pushed = Heap1-Pushed0
        ;   nonvar(Preferred)
        ->  expand(Entry, Guess, Task, Lightest, Bound, Heap1-Pushed0, Heap-Pushed)
        ;   spend(Task, 1),
            (   task_estimate(Task, Estimate, Preferred), Total is Weight + Estimate, Total < Bound
            ->  (   Total =< Guess
                ->  expand(Entry, Total, Task, Lightest, Bound, Heap1-Pushed0, Heap-Pushed)
                ;   push(Total, Entry, Heap1-Pushed0, Heap-Pushed)
                )
            ;   Heap-Pushed = Heap1-Pushed0
            )
        ),
        a_star(Heap, Pushed, Task, Lightest, Bound, Found)
    ).

expand(Entry, Total, Task, Lightest, Bound, Open0, Open) :-
    ignore(advice(Task, Advised)),
    state_edges(Advised, Edges),
    foldl(push_edge(Entry, Total, Task, Lightest, Bound), Edges, Open0, Open).

% A preferred edge is guessed to lower the estimate by its weight, and another to leave it as it is.
push_edge(next(Code, Weight0, Path, Preferred), Total, Task, Lightest, Bound, Edge, Open0, Open) :-
    arg(1, Edge, Own),
    Weight is Weight0 + Own,
    edge_code(Task, Code, Edge, Next),
    (   Weight < Bound, \+ ( trie_lookup(Lightest, Next, Least), Least =< Weight )
    ->  trie_update(Lightest, Next, Weight),
        (   preferred(Preferred, Edge) -> Guess is max(Weight, Total + Own mod 1000) ; Guess is Total + Own ),
        push(Guess, next(Next, Weight, [Edge|Path], _), Open0, Open)
    ;   Open = Open0
    ).

% Of equal totals, the one that has come furthest goes first.
push(Total, Entry, Heap0-Pushed0, Heap-Pushed) :-
    arg(2, Entry, Weight),
    Behind is -Weight,
    Pushed is Pushed0 + 1,
    add_to_heap(Heap0, key(Total, Behind, Pushed), Entry, Heap).
