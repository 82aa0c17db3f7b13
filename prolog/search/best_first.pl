:- module(pyl_best_first,
          [ find_plan/4,                % +Problem, +Targets, +Options, -Result
            relaxed_unreachable/2       % +Problem, -Goals
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module('../policy/codes').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module(caches).
:- reexport(caches, [forget_searches/0]).
:- use_module(greedy).
:- use_module(heuristic).
:- use_module(shortening).
:- use_module(space).
:- reexport(space, [search_counts/2]).
:- use_module(task).

/** <module> Finding a plan

    ?- find_plan(problem([clear(a), on(a, b), onFloor(b)], []), all([clear(b)]), [], Result).
    Result = plan([moveFloor(a)-outcome(1, [onFloor(a), clear(b)], [on(a, b)])]).

These predicates may leave any state loaded.
*/

% One goal at a time is given up when a goal takes more states than this.
states_for_one_goal(3000).

%!  find_plan(+Problem, +Targets, +Options, -Result) is det.
%
%   Targets is all(Conditions), or `progress`: the goals that hold at the start
%   hold again, and at least one more does. Result is plan(Steps), `unreachable`,
%   which is proved, or `gave_up`. A step is Action-Outcome; with chance the plan
%   picks its outcomes, and pays more for unlikely ones. Options:
%
%     - states(Count): the most states to look at, 10,000 by default.
%     - seconds(Seconds): the most processor time, with no limit by default.
%     - guided(Boolean): follow the installed policy where that does as well.
%     - quality(Quality): `short` for a nearly cheapest plan, or by default `any`.

find_plan(Problem, Targets, Options, Result) :-
    findall(Found, with_codebook(Book, search(Book, Problem, Targets, Options, Found)), [Result]).

search(Book, problem(Init, Goals), Targets, Options, Result) :-
    limits(Options, Limits),
    enter_problem(Init, World),
    note_loaded(Book, Start),
    (   target(Targets, Goals, Target)
    ->  Target = target(All, Any),
        append([All, Any, Goals], Conditions),
        option(seconds(Seconds), Options, inf),
        (   world_graph(World, Conditions, Seconds, Graph) -> true ; Graph = none ),
        (   option(guided(true), Options) -> Guide = goals(Goals) ; Guide = none ),
        new_task(Book, Graph, Guide, Limits, Task),
        first_path(Task, Target, Start, Found),
        (   Found = found(Edges0, _)
        ->  option(quality(Quality), Options, any),
            improved(Quality, Task, Target, Start, Edges0, Edges),
            maplist(edge_step, Edges, Steps),
            Result = plan(Steps)
        ;   Result = Found
        )
    ;   Result = unreachable
    ).

limits(Options, limits(States, Deadline)) :-
    option(states(States), Options, 10 000),
    (   option(seconds(Seconds), Options) -> statistics(cputime, Now), Deadline is Now + Seconds ; Deadline = none ).

% Conditions that share a variable must hold together.
target(all(Conditions), _, target(All, [])) :-
    partition(linked(Conditions), Conditions, Linked, Alone),
    (   Linked == [] -> All = Alone ; conjunction(Linked, Together), All = [Together|Alone] ).
target(progress, Goals, target(Met, Unmet)) :-
    partition(met, Goals, Met, Unmet),
    Unmet \== [].

linked(Conditions, Condition) :-
    \+ ground(Condition),
    member(Other, Conditions),
    Other \== Condition,
    shares_variable(Condition, Other),
    !.

met(Condition) :-
    \+ \+ holds(Condition).

edge_step(edge(_, Action, _, Outcome), Action-Outcome).

% A short try at the whole, which is enough for most; then one goal at a time; then the whole in earnest.
first_path(Task0, Target, Start, Found) :-
    aimed(Task0, steps, Target, Task),
    (   Target = target(All, []), exclude(met, All, [_, _|_])
    ->  states_left(Task, Left),
        length(All, Count),
        Few is min(Left // 4, 30 * Count),
        allowed(Task, Few, Short),
        greedy_search(Short, Start, First),
        (   First \== gave_up
        ->  Found = First
        ;   Half is Left // 2, allowed(Task, Half, Serial), one_at_a_time(Serial, All, Start, Edges, Last)
        ->  Found = found(Edges, Last)
        ;   greedy_search(Task, Start, Found)
        )
    ;   greedy_search(Task, Start, Found)
    ).

one_at_a_time(Whole, Goals, Code, Edges, Last) :-
    visit(Whole, Code, Kind),
    (   Kind == target
    ->  Edges = [], Last = Code
    ;   task_estimate(Whole, _, _),
        target(progress, Goals, Target),
        aimed(Whole, steps, Target, Aimed),
        states_for_one_goal(States),
        allowed(Aimed, States, Task),
        greedy_search(Task, Code, found(First, Next)),
        append(First, Rest, Edges),
        one_at_a_time(Whole, Goals, Next, Rest, Last)
    ).

improved(any, _, _, _, Edges, Edges).
improved(short, Task0, Target, Start, Edges0, Edges) :-
    aimed(Task0, weight, Target, Task),
    without_needless(Task, Start, Edges0, Edges1),
    path_weight(Edges1, Bound),
    length(Edges1, Length),
    States is 100 + 30 * Length,
    allowed(Task, States, Brief),
    (   lighter_path(Brief, Start, Bound, Edges2) -> without_needless(Task, Start, Edges2, Edges) ; Edges = Edges1 ).

%!  relaxed_unreachable(+Problem, -Goals:list) is det.
%
%   Goals are those of Problem that the relaxation proves out of reach.

relaxed_unreachable(problem(Init, Goals), Unreachable) :-
    enter_problem(Init, World),
    (   world_graph(World, Goals, inf, Graph) -> out_of_reach(Graph, Goals, Unreachable) ; Unreachable = [] ).
