:- module(pyl_teacher,
          [ demonstrate/4,              % +Wanted, +Budget, -Result, -Effort
            unreachable_goals/2         % +Goals, -Unreachable
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(heaps)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> The teacher: a general search for one trace

Breadth-first search gives a shortest trace where the problem is tiny. Beyond
that the teacher uses width-based search (Lipovetzky and Geffner), which favours
states with a fact, or a pair of facts, not seen before. It needs nothing of a
domain but its successors. No trace passes through a state that breaks a constraint.
*/

:- set_prolog_flag(optimise, true).

%!  demonstrate(+Wanted, +Budget, -Result, -Effort) is det.
%
%   Search from the current state. Wanted is all(Goals); unsafe(Goals), the
%   same with the constraints ignored; or one_of(Goals, Met), which keeps the
%   goals Met where that is easy. Result is
%   plan(Actions), `impossible`, or `unknown` once Budget states have been
%   generated. Effort is effort(Expanded, Generated).

demonstrate(Wanted, Budget, Result, Effort) :-
    Effort = effort(0, 0),
    current_fluents(Start),
    attempts(Wanted, Effort, Attempts),
    first_result(Attempts, Start, Budget, Result).

% Each attempt is attempt(Strategy, Task, Divisor), where Divisor gives its share of the budget.
attempts(one_of(Goals, Met), Effort, Attempts) :-
    !,
    length(Goals, Count),
    Allowed is Count - 1,
    append(Goals, Met, Both),
    Careful = task(Both, Allowed, all, Effort),
    Any = task(Goals, Allowed, all, Effort),
    Attempts = [ attempt(width(1), Careful, 8), attempt(width(2), Careful, 16), attempt(width(1), Any, 4),
                 attempt(breadth, Any, 16), attempt(width(2), Any, 2), attempt(novel_first, Any, 4) ].
attempts(Wanted, Effort, [attempt(breadth, Task, 8), attempt(goal_by_goal, Task, 4), attempt(novel_first, Task, 1)]) :-
    Wanted =.. [Kind, Goals],
    Task = task(Goals, 0, Kind, Effort).

first_result([], _, _, unknown).
first_result([attempt(Strategy, Task, Divisor)|Attempts], Start, Budget, Result) :-
    Share is Budget // Divisor,
    search(Strategy, Task, Start, Share, Found, _),
    (   Found == unknown -> first_result(Attempts, Start, Budget, Result) ; Result = Found ).

% End is the last state of the plan found. The database is back at Start afterwards.
search(goal_by_goal, Task, Start, Budget, Result, _) :-
    !,
    Task = task(Goals, _, Kind, Effort),
    unmet(Goals, 0, Unmet),
    Fewer is Unmet - 1,
    (   Unmet == 0
    ->  Result = plan([])
    ;   member(Width, [1, 2]),
        search(width(Width), task(Goals, Fewer, Kind, Effort), Start, Budget, plan(First), Middle)
    ->  switch_fluents(Start, Middle),
        search(goal_by_goal, Task, Middle, Budget, Rest, _),
        switch_fluents(Middle, Start),
        (   Rest = plan(Later) -> append(First, Later, Actions), Result = plan(Actions) ; Result = unknown )
    ;   Result = unknown
    ).
search(Strategy, Task, Start, Budget, Result, End) :-
    Task = task(Goals, Allowed, _, effort(_, Generated)),
    unmet(Goals, 0, Unmet),
    Last is Generated + Budget,
    (   Unmet =< Allowed
    ->  Result = plan([]), End = Start
    ;   singleton_heap(Heap, 0, node(Start, 0, [])),
        setup_call_cleanup(
            ( trie_new(Seen), trie_new(Tuples) ),
            ( trie_insert(Seen, Start),
              novelty(Strategy, Tuples, Unmet, Start, Start, _),
              expand(Heap, Start, search(Strategy, Task, Seen, Tuples, Last), Found, FoundEnd, Loaded)
            ),
            ( trie_destroy(Seen), trie_destroy(Tuples) )),
        switch_fluents(Loaded, Start),
        Result = Found, End = FoundEnd
    ).

expand(Heap0, Current, Search, Result, End, Loaded) :-
    Search = search(Strategy, task(_, _, _, Effort), _, _, Last),
    (   Effort = effort(_, Generated), Generated >= Last
    ->  Result = unknown, Loaded = Current
    ;   get_from_heap(Heap0, _, Node, Heap1)
    ->  Node = node(State, _, _),
        switch_fluents(Current, State),
        count(1, Effort, _),
        legal_actions(Actions),
        successors(Actions, Node, Search, Heap1, Heap, Found),
        (   nonvar(Found)
        ->  Found = node(End, _, Reversed), reverse(Reversed, Plan), Result = plan(Plan), Loaded = State
        ;   expand(Heap, State, Search, Result, End, Loaded)
        )
    ;   Loaded = Current,
        (   Strategy = width(_) -> Result = unknown ; Result = impossible )
    ).

successors([], _, _, Heap, Heap, _).
successors([Action|Actions], Node, Search, Heap0, Heap, Found) :-
    Node = node(State, Depth, Reversed),
    Search = search(Strategy, Task, Seen, Tuples, _),
    Task = task(_, Allowed, _, Effort),
    count(2, Effort, Serial),
    successor(State, Action, Next),
    Deeper is Depth + 1,
    Child = node(Next, Deeper, [Action|Reversed]),
    (   trie_insert(Seen, Next),
        assess(Strategy, Task, State, Next, Unmet, Distance)
    ->  (   Unmet =< Allowed
        ->  Found = Child
        ;   ord_subtract(Next, State, New),
            novelty(Strategy, Tuples, Distance, New, Next, Novelty),
            priority(Strategy, Novelty, Distance, Serial, Priority)
        ->  add_to_heap(Heap0, Priority, Child, Heap1)
        ;   Heap1 = Heap0
        )
    ;   Heap1 = Heap0
    ),
    (   nonvar(Found) -> true ; successors(Actions, Node, Search, Heap1, Heap, Found) ).

count(Position, Effort, Count) :-
    arg(Position, Effort, Before),
    Count is Before + 1,
    nb_setarg(Position, Effort, Count).

assess(Strategy, task(Goals, _, Kind, _), State, Next, Unmet, Distance) :-
    switch_fluents(State, Next),
    (   Kind \== unsafe, broken_constraint(_, _)
    ->  Safe = false
    ;   unmet(Goals, 0, Unmet),
        (   Strategy == novel_first -> foldl(add_faults, Goals, Unmet, Distance) ; Distance = Unmet )
    ),
    switch_fluents(Next, State),
    var(Safe).

% A background goal that denies something is the further off, the more instances of that thing there are.
add_faults(Goal, Distance0, Distance) :-
    aggregate_all(count,
                  ( once(background_clause(Goal, Body)),
                    ( Body = (\+ Fault) ; Body = forall(Each, Wanted), Fault = (Each, \+ Wanted) ),
                    holds(Fault)
                  ),
                  Faults),
    Distance is Distance0 + Faults.

unmet([], Count, Count).
unmet([Goal|Goals], Count0, Count) :-
    (   \+ holds(Goal) -> Count1 is Count0 + 1 ; Count1 = Count0 ),
    unmet(Goals, Count1, Count).

priority(breadth, _, _, Serial, Serial).
priority(width(Width), Novelty, _, Serial, Serial) :- Novelty =< Width.
priority(novel_first, Novelty, Unmet, Serial, Priority) :- Priority is (Novelty << 20 + Unmet) << 30 + Serial.

% The size of the smallest tuple of facts that is new among states as far from the goal, or 3.
novelty(breadth, _, _, _, _, 1) :- !.
novelty(Strategy, Tuples, Unmet, New, State, Novelty) :-
    findall(1, ( member(Fact, New), trie_insert(Tuples, Unmet-Fact) ), Singles),
    findall(2,
            ( Strategy \== width(1), member(Fact, New), member(Other, State),
              (   Fact @< Other -> Pair = pair(Unmet, Fact, Other) ; Pair = pair(Unmet, Other, Fact) ),
              trie_insert(Tuples, Pair)
            ),
            Pairs),
    (   Singles \== [] -> Novelty = 1 ; Pairs \== [] -> Novelty = 2 ; Novelty = 3 ).

%!  unreachable_goals(+Goals, -Unreachable:list) is det.
%
%   The goals that stay false even if no action ever deleted anything, and only
%   its preconditions on facts counted. Where effects are computed this proves
%   nothing, so it finds none.

unreachable_goals(Goals, Unreachable) :-
    findall(Facts-Adds, ( action_case(_, Preconditions, Adds, _), include(state_fact, Preconditions, Facts) ), Relaxed),
    (   forall(member(Facts-Adds, Relaxed), ( bound_by(Facts, Adds), maplist(flat, Adds) ))
    ->  include(state_fact, Goals, Wanted),
        saturate(Relaxed, Wanted, Added, Unreachable),
        maplist(remove_fact, Added)
    ;   Unreachable = []
    ).

flat(Fact) :-
    \+ ( compound(Fact), arg(_, Fact, Argument), compound(Argument) ).

saturate(Relaxed, Goals, Added, Unreachable) :-
    exclude(holds, Goals, False),
    (   False \== [],
        findall(Fact,
                ( member(Binders-Adds, Relaxed), maplist(holds, Binders), member(Fact, Adds), add_fact(Fact) ),
                Added, More),
        Added \== More
    ->  saturate(Relaxed, False, More, Unreachable)
    ;   Added = [], Unreachable = False
    ).
