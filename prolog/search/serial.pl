:- module(pyl_serial,
          [ one_at_a_time/4             % +Task, +Goals, +Start, -Edges
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(greedy).
:- use_module(heuristic).
:- use_module(relaxed_graph).
:- use_module(task).

/** <module> Reaching goals one at a time

The nearest goal comes first, and is kept from then on. A goal has to wait if it
takes a long search, or if the relaxation says that the others could then not be
reached without undoing it (Lipovetzky and Geffner, 2012).
*/

% A goal's search gets more states each time that all the goals have had to wait.
state_allowances([150, 600, 3000]).

%!  one_at_a_time(+Task, +Goals:list, +Start, -Edges:list) is semidet.

one_at_a_time(Task, Goals, Start, Edges) :-
    stages(Goals, [], [], Task, Start, Edges).

% Waiting are those of Goals that have had to wait before, the longest ago first.
stages([], _, _, _, _, []) :- !.
stages(Goals, Done, Waiting0, Task, Code, Edges) :-
    visit(Task, Code, _),
    get_dict(graph, Task, Graph),
    nearest_first(Graph, Goals, Sorted),
    subtract(Sorted, Waiting0, Fresh),
    append(Fresh, Waiting0, Order),
    state_allowances(Allowances),
    next_stage(Allowances, Order, at(Task, Code, Done, Goals), none, stage(Goal, First, Next)),
    once(append(Passed, [Goal|_], Order)),
    subtract(Waiting0, [Goal|Passed], Earlier),
    append(Earlier, Passed, Waiting),
    selectchk(Goal, Goals, Others),
    append(First, Rest, Edges),
    stages(Others, [Goal|Done], Waiting, Task, Next, Rest).

nearest_first(none, Goals, Goals) :- !.
nearest_first(Graph, Goals, Sorted) :-
    distances(Graph, Goals, Distances),
    pairs_keys_values(Pairs, Distances, Goals),
    keysort(Pairs, Ranked),
    pairs_values(Ranked, Sorted).

% Fallback is the first stage found that later goals must undo, which is better than none.
next_stage([], _, _, Fallback, Fallback).
next_stage([States|Allowances], Goals, At, Fallback0, Stage) :-
    try_goals(Goals, States, At, Fallback0, Result),
    (   Result = unsettled(Hard, Fallback) -> next_stage(Allowances, Hard, At, Fallback, Stage) ; Stage = Result ).

% Result is a stage that can be kept, or unsettled(Hard, Fallback), where the searches for Hard gave up.
try_goals([], _, _, Fallback, unsettled([], Fallback)).
try_goals([Goal|Goals], States, At, Fallback0, Result) :-
    At = at(Whole, Code, Done, Open),
    aimed(Whole, steps, target([Goal|Done], []), Aimed),
    part_of(Aimed, 1, States, Task),
    greedy_search(Task, near, Code, Found),
    (   Found = found(Edges, Next)
    ->  visit(Task, Next, _),
        (   within_reach(Task, [Goal|Done], Open)
        ->  Result = stage(Goal, Edges, Next)
        ;   (   Fallback0 == none, within_reach(Task, [], Open)
            ->  Fallback = stage(Goal, Edges, Next)
            ;   Fallback = Fallback0
            ),
            try_goals(Goals, States, At, Fallback, Result)
        )
    ;   spend(Whole, 0),
        try_goals(Goals, States, At, Fallback0, Later),
        (   Found == gave_up, Later = unsettled(Hard, Fallback)
        ->  Result = unsettled([Goal|Hard], Fallback)
        ;   Result = Later
        )
    ).

% A relaxed plan achieves Goals with no action that uses up a fact of Kept.
within_reach(Task0, Kept, Goals) :-
    get_dict(graph, Task0, Graph),
    \+ \+ ( ( Graph == none -> true ; maplist(protect(Graph), Kept) ),
            aimed(Task0, steps, target(Goals, []), Task),
            task_estimate(Task, _, _)
          ).

protect(Graph, Goal) :-
    (   ground(Goal), consumers(Graph, Goal, Operators) -> maplist(disable, Operators) ; true ).
