:- module(pyl_graph,
          [ policy_graph/6,             % +Book, +Goals, +Starts, +Limit, :Visit, -Codes
            state_space/6               % +Book, +GoalLists, +Starts, +Limit, :Visit, -Codes
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda').
:- use_module('../policy/codes').
:- use_module('../policy/episode').
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../world/actions', [case_outcomes/2]).
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module(ties).

/** <module> Graphs of states

A graph's states are numbered from 0 in breadth-first order, so the starts come
first. Codes has each state's code. The graph itself is not kept: each state
that is expanded goes to call(Visit, Label, Moves). A move is [Cost, Successors],
with [Probability, Number] for each outcome. Where the limit on states stopped
the search, the last ones in Codes were not visited.

The world of the starts must have been entered, with enter_world/2, inside watching_lookups/2.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate policy_graph(+, +, +, +, 2, -), state_space(+, +, +, +, 2, -).

%!  policy_graph(+Book, +Goals, +Starts:ordset, +Limit, :Visit, -Codes) is det.
%
%   Every state that the policy can reach, whichever way each tie falls. A label
%   is `solved`, `broken`, `stuck` or moves(Tree, Choices, Open). Choices has
%   Action-News for each move, with the facts that each outcome makes true. Tree
%   is the tie tree of the moves' places, from 0. Open lists the open goals, if
%   they keep the order in which they opened.

policy_graph(Book, Goals, Starts, Limit, Visit, Codes) :-
    policy_source(Source),
    explore(search(Book, Source, policy_moves(Goals), Visit, Limit), Starts, Codes).

policy_moves(Goals, Label, Steps) :-
    (   broken_constraint(_, _)
    ->  Label = broken, Steps = []
    ;   restart_goals(Goals), unmet_goals(0)
    ->  Label = solved, Steps = []
    ;   tie_tree(Action-Outcomes,
                 ( first_rule_only(decision(Action, Fired), Fired), case_outcomes(Action, Outcomes) ),
                 Tree)
    ->  numbered_answers(Tree, Numbered, Choices),
        maplist(priced, Choices, Steps),
        maplist(new_facts, Choices, News),
        findall(Goal, ( Goals = [_, _|_], \+ order_follows_state, open_goal(Goal) ), Open),
        Label = moves(Numbered, News, Open)
    ;   Label = stuck, Steps = []
    ).

numbered_answers(Tree, Numbered, Answers) :-
    phrase(places(Tree, Numbered), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    foldl(numbered_answer, Groups, Answers, 0, _).

places(answer(Answer), answer(Place)) --> [Answer-Place].
places(tie(Options), tie(Numbered)) --> foldl(option_places, Options, Numbered).

option_places(Item-Tree, Item-Numbered) --> places(Tree, Numbered).

numbered_answer(Answer-Places, Answer, Place, Next) :-
    maplist(=(Place), Places),
    Next is Place + 1.

priced(Action-Outcomes, Cost-Outcomes) :-
    action_cost(Action, Cost).

new_facts(Action-Outcomes, Action-News) :-
    maplist(new_in_outcome, Outcomes, News).

new_in_outcome(outcome(_, Adds, _), New) :-
    exclude(holds, Adds, Absent),
    list_to_set(Absent, New).

%!  state_space(+Book, +GoalLists, +Starts:ordset, +Limit, :Visit, -Codes) is det.
%
%   Every state that legal actions reach without passing one that breaks a
%   constraint or meets all GoalLists. A label lists the places, from 0, of those met there.

state_space(Book, GoalLists, Starts, Limit, Visit, Codes) :-
    domain_source(Source),
    explore(search(Book, Source, legal_moves(GoalLists), Visit, Limit), Starts, Codes).

% Fails, which ends the search, in a state with too many actions to list.
legal_moves(GoalLists, Met, Steps) :-
    (   broken_constraint(_, _)
    ->  Met = [], Steps = []
    ;   findall(Place, ( nth0(Place, GoalLists, Goals), maplist(is_met, Goals) ), Met),
        TooMany = 20 000,
        findall(Action-Outcomes, ( \+ same_length(Met, GoalLists), limit(TooMany, outcomes(Action, Outcomes)) ), Cases),
        \+ length(Cases, TooMany),
        sort(Cases, Distinct),
        group_pairs_by_key(Distinct, Actions),
        foldl(action_steps, Actions, Steps, [])
    ).

is_met(Goal) :-
    \+ \+ holds(Goal).

% Only an action's first case counts, but any of that case's bindings may be the first.
action_steps(Action-Cases, Steps, More) :-
    action_cost(Action, Cost),
    (   Cases = [Only]
    ->  Steps = [Cost-Only|More]
    ;   tie_tree(Outcomes, case_outcomes(Action, Outcomes), Tree),
        findall(Cost-Outcomes, tree_answer(Tree, Outcomes), Steps, More)
    ).

% Codes is also the queue. What has been found is found(Numbers, Count, Weight, EndOfQueue).
explore(Search, Starts, Codes) :-
    setup_call_cleanup(
        trie_new(Numbers),
        ( foldl(number_state, Starts, _, found(Numbers, 0, 0, Codes), Found),
          expand(Codes, Search, Found)
        ),
        trie_destroy(Numbers)).

expand(Queue, Search, Found0) :-
    Search = search(Book, Source, Describe, Visit, Limit),
    Found0 = found(_, _, Weight, End),
    (   nonvar(Queue),
        Weight =< Limit,
        Queue = [Code|Waiting],
        enter_state(Book, Code),
        within_limits(Source, call(Describe, Label, Steps))
    ->  foldl(number_move(Book, Code), Steps, Moves, Found0, Found),
        \+ \+ call(Visit, Label, Moves),
        expand(Waiting, Search, Found)
    ;   End = []
    ).

number_move(Book, Code, Cost-Outcomes, [Cost, Successors], Found0, Found) :-
    foldl(number_outcome(Book, Code), Outcomes, Successors, Found0, Found).

number_outcome(Book, Code, outcome(Probability, Adds, Deletes), [Probability, Number], Found0, Found) :-
    code_after(Book, Code, Adds, Deletes, Next),
    number_state(Next, Number, Found0, Found).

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
