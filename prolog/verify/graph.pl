:- module(pyl_graph,
          [ policy_graph/5,             % +Book, +Goals, +Starts, +Limit, -Graph
            state_space/5               % +Book, +GoalLists, +Starts, +Limit, -Graph
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda').
:- use_module('../policy/codes').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').

/** <module> Graphs of states

A graph is graph(Codes, Rows). Its states are numbered from 0 in breadth-first
order, so the starts come first. Codes has each state's code, and Rows has
[Label, Successors] for each state that was expanded. Where the limit on states
stopped the search, Rows is the shorter list.

The world of the starts must have been entered, with enter_world/2.
*/

:- set_prolog_flag(optimise, true).

%!  policy_graph(+Book, +Goals, +Starts:ordset, +Limit, -Graph) is det.
%
%   Every state that the policy can reach, whichever open goal and binding its
%   firing rules take. A label is `solved`, `broken`, `stuck` or `moves`.

policy_graph(Book, Goals, Starts, Limit, Graph) :-
    policy_source(Source),
    explore(search(Book, Source, policy_moves(Goals), Limit), Starts, Graph).

policy_moves(Goals, Label, Effects) :-
    (   broken_constraint(_, _)
    ->  Label = broken, Effects = []
    ;   restart_goals(Goals), unmet_goals(0)
    ->  Label = solved, Effects = []
    ;   choices(Choices),
        maplist(choice_effects, Choices, Effects),
        (   Effects == [] -> Label = stuck ; Label = moves )
    ).

choice_effects(Action-_, effects(Action, Adds, Deletes)) :-
    once(effects(Action, Adds, Deletes)).

%!  state_space(+Book, +GoalLists, +Starts:ordset, +Limit, -Graph) is det.
%
%   Every state that legal actions reach without passing one that breaks a
%   constraint. A label lists the places, from 0, of the GoalLists met there.

state_space(Book, GoalLists, Starts, Limit, Graph) :-
    domain_source(Source),
    explore(search(Book, Source, legal_moves(GoalLists), Limit), Starts, Graph).

% Fails, which ends the search, in a state with too many actions to list.
legal_moves(GoalLists, Met, Effects) :-
    (   broken_constraint(_, _)
    ->  Met = [], Effects = []
    ;   findall(Place, ( nth0(Place, GoalLists, Goals), maplist(is_met, Goals) ), Met),
        TooMany = 20 000,
        findall(effects(Action, Adds, Deletes), limit(TooMany, effects(Action, Adds, Deletes)), Cases),
        \+ length(Cases, TooMany),
        sort(1, @<, Cases, Effects)
    ).

is_met(Goal) :-
    \+ \+ holds(Goal).

% Codes is also the queue. What has been found is found(Numbers, Count, Weight, EndOfQueue).
explore(Search, Starts, graph(Codes, Rows)) :-
    setup_call_cleanup(
        trie_new(Numbers),
        ( foldl(number_state, Starts, _, found(Numbers, 0, 0, Codes), Found),
          expand(Codes, Search, Found, Rows)
        ),
        trie_destroy(Numbers)).

expand(Queue, Search, Found0, Rows) :-
    Search = search(Book, Source, Moves, Limit),
    Found0 = found(_, _, Weight, End),
    (   nonvar(Queue),
        Weight =< Limit,
        Queue = [Code|Waiting],
        enter_state(Book, Code),
        within_limits(Source, call(Moves, Label, Effects))
    ->  number_successors(Effects, Book, Code, Successors, Found0, Found),
        Rows = [[Label, Successors]|More],
        expand(Waiting, Search, Found, More)
    ;   End = [], Rows = []
    ).

number_successors([], _, _, [], Found, Found).
number_successors([effects(_, Adds, Deletes)|Effects], Book, Code, [Number|Numbers], Found0, Found) :-
    code_after(Book, Code, Adds, Deletes, Next),
    number_state(Next, Number, Found0, Found1),
    number_successors(Effects, Book, Code, Numbers, Found1, Found).

% A very large state counts as several, so that the limit bounds memory too.
number_state(Code, Number, Found0, Found) :-
    Found0 = found(Numbers, Count0, Weight0, End0),
    (   trie_lookup(Numbers, Code, Number)
    ->  Found = Found0
    ;   Number = Count0,
        trie_insert(Numbers, Code, Number),
        Count is Count0 + 1,
        Weight is Weight0 + 1 + msb(Code \/ 1) // 2048,
        End0 = [Code|End],
        Found = found(Numbers, Count, Weight, End)
    ).
