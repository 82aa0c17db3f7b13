:- module(pyl_best_first,
          [ find_plan/4,                % +Problem, +Targets, +Options, -Result
            relaxed_unreachable/2       % +Problem, -Goals
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module('../policy/codes').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module(caches).
:- reexport(caches, [forget_searches/0]).
:- use_module(greedy).
:- use_module(heuristic).
:- use_module(mutexes).
:- use_module(serial).
:- use_module(shortening).
:- use_module(space).
:- reexport(space, [search_counts/2]).
:- use_module(task).
:- use_module(travel).

/** <module> Finding a plan

    ?- find_plan(problem([clear(a), on(a, b), onFloor(b)], []), all([clear(b)]), [], Result).
    Result = plan([moveFloor(a)-outcome(1, [onFloor(a), clear(b)], [on(a, b)])]).

These predicates may leave any state loaded.
*/

%!  find_plan(+Problem, +Targets, +Options, -Result) is det.
%
%   Targets is all(Conditions), or `progress`: the goals that hold at the start
%   hold again, and at least one more does. Result is plan(Steps), `unreachable`,
%   which is proved, or `gave_up`. A step is Action-Outcome; with chance the plan
%   picks its outcomes, and pays more for unlikely ones. Options:
%
%     - states(Count): the most states to look at, 10,000 by default.
%     - seconds(Seconds): the most processor time, with no limit by default.
%     - inferences(Count): instead of seconds, a limit that is the same on every machine.
%     - guided(Boolean): follow the installed policy where that does as well.
%     - safe(Boolean): enter no state where a pair of facts shows that the problem's goals are lost.
%     - relax(Boolean): false counts unmet conditions, in place of making a relaxation.
%     - quality(Quality): `short` for a nearly cheapest plan, or by default `any`.

find_plan(Problem, Targets, Options, Result) :-
    findall(Found, within_memory(with_codebook(Book, search(Book, Problem, Targets, Options, Found))), Results),
    (   Results = [Only] -> Result = Only ; Result = gave_up ).

search(Book, problem(Init, Goals), Targets, Options, Result) :-
    limits(Options, Limits),
    enter_problem(Init, World),
    note_loaded(Book, Start),
    (   \+ broken_constraint(_, _), target(Targets, Goals, Target)
    ->  Target = target(All, Any),
        append([All, Any, Goals], Conditions),
        option(seconds(Seconds), Options, inf),
        (   \+ option(relax(false), Options), world_graph(World, Conditions, Seconds, Graph) -> true ; Graph = none ),
        (   option(guided(true), Options) -> Guide = goals(Goals) ; Guide = none ),
        new_task(Book, Graph, Guide, Limits, Plain),
        (   option(safe(true), Options) -> wary(Plain, World, Goals, Task) ; Task = Plain ),
        findall(Found, first_path(Task, World, Target, Start, Found), [First]),
        option(quality(Quality), Options, any),
        result(First, Quality, Task, Target, Start, Result)
    ;   Result = unreachable
    ).

result(found(First, Dead), Quality, Task0, Target, Start, plan(Steps)) :-
    !,
    put_dict(dead, Task0, Dead, Task),
    improved(Quality, Task, Target, Start, First, Edges),
    maplist(edge_step, Edges, Steps).
result(Failure, _, _, _, _, Failure).

limits(Options, limits(States, Deadline)) :-
    option(states(States), Options, 10 000),
    (   member(Clock-Option, [cputime-seconds(Allowed), inferences-inferences(Allowed)]), option(Option, Options)
    ->  statistics(Clock, Now), End is Now + Allowed, Deadline = Clock-End
    ;   Deadline = none
    ).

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

% Task also avoids the dead pairs for Goals from the loaded state, if they can be found.
wary(Task0, World, Goals, Task) :-
    (   \+ get_dict(graph, Task0, none), spend(Task0, 0), world_pairs(World, Goals, Table)
    ->  _{book: Book, dead: Known} :< Task0,
        dead_masks(Table, Book, Masks),
        ord_union(Known, Masks, Dead),
        put_dict(dead, Task0, Dead, Task)
    ;   Task = Task0
    ).

first_path(Task0, World, Target, Start, Result) :-
    travelling(Task0, Task1),
    aimed(Task1, steps, Target, Task),
    (   Target = target(Goals, [])
    ->  attempts([impatient, dead_pairs, in_turn], Task, World, Goals, Start, Result)
    ;   attempts([], Task, World, [], Start, Result)
    ).

% Most problems yield to a search that soon gives up when it gets no nearer. Only
% the others pay for more, and last comes a search with all that is left.
attempts([], Task, _, _, Start, Result) :-
    greedy_search(Task, novel, Start, Found),
    with_dead_pairs(Found, Task, Result).
attempts([Attempt|Attempts], Task0, World, Goals, Start, Result) :-
    visit(Task0, Start, _),
    attempt(Attempt, Task0, World, Goals, Start, Task, Found),
    (   Found == gave_up
    ->  attempts(Attempts, Task, World, Goals, Start, Result)
    ;   with_dead_pairs(Found, Task, Result)
    ).

attempt(impatient, Task, _, Goals, Start, Task, Found) :-
    length(Goals, Count),
    % On a map the estimate keeps falling long after things have been moved into each other's way.
    (   get_dict(position, Task, none) -> Share = 0.6 ; Share = 0.05 ),
    part_of(Task, Share, inf, Part),
    Patience is 200 + 4 * Count,
    put_dict(patience, Part, Patience, Impatient),
    greedy_search(Impatient, novel, Start, Found).
attempt(dead_pairs, Task0, World, Goals, Start, Task, Found) :-
    wary(Task0, World, Goals, Task),
    (   get_dict(dead, Task0, Dead), get_dict(dead, Task, Dead)
    ->  Found = gave_up
    ;   attempt(impatient, Task, World, Goals, Start, _, Found)
    ).
attempt(in_turn, Task, _, Goals, Start, Task, Found) :-
    part_of(Task, 0.5, inf, Half),
    (   Goals = [_, _|_], one_at_a_time(Half, Goals, Start, Edges) -> Found = found(Edges, _) ; Found = gave_up ).

with_dead_pairs(Found, Task, Result) :-
    (   Found = found(Edges, _) -> get_dict(dead, Task, Dead), Result = found(Edges, Dead) ; Result = Found ).

improved(any, _, _, _, Edges, Edges).
improved(short, Task0, Target, Start, Edges0, Edges) :-
    aimed(Task0, weight, Target, Task),
    without_needless(Task, Start, Edges0, Edges1),
    length(Edges1, Length),
    part_of(Task, 1, 100 + 30 * Length, Brief),
    (   lighter_path(Brief, Start, Edges1, Edges2) -> without_needless(Task, Start, Edges2, Edges) ; Edges = Edges1 ).

%!  relaxed_unreachable(+Problem, -Goals:list) is det.
%
%   Goals are those of Problem that the relaxation proves out of reach.

relaxed_unreachable(problem(Init, Goals), Unreachable) :-
    enter_problem(Init, World),
    (   world_graph(World, Goals, inf, Graph)
    ->  distances(Graph, Goals, Distances),
        pairs_keys_values(Pairs, Distances, Goals),
        findall(Goal, member(never-Goal, Pairs), Unreachable)
    ;   Unreachable = []
    ).
