:- module(pyl_agenda,
          [ set_goals/1,                % +Goals
            order_goals/2,              % +Pairs, +Stages
            update_goals/2,             % +Added, +Removed
            start_journal/0,
            newly_opened/1,             % -Goals
            opening_rank/2,             % +Goal, -Rank
            current_goals/1,            % -Goals
            unmet_goals/1,              % -Count
            undone_goals/1,             % -Count
            problem_goal/2,             % ?Goal, ?Number
            open_goal/1,                % ?Goal
            goal_lookup/3,              % ?Goal, ?Number, -Lookup
            open_goal_lookup/2          % ?Goal, -Lookup
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/predicates').

/** <module> Which goals are open

A goal is open when it is false and every goal before it, transitively, holds.
A step changes few goals, so the agenda is updated rather than recomputed.

Each goal has a mutable record goal(Goal, Open, False, Blockers, Later). Open is
the stored fact that marks it open, or `none` for a lone goal. False is 0 or 1,
Blockers counts the goals directly before it that are false or blocked, and Later
numbers those directly after it. After the goals come the records of barriers,
which always hold and only pass an order on.
*/

:- set_prolog_flag(optimise, true).

% lone(Goal): the lookups for Goal's predicate read the agenda, as they do for a lone goal.
% journal(Ranks), opened(Goal): see start_journal/0.
:- dynamic lookups/4, lone/1, journal/1, opened/1.

% lookups(Goal, Number, Listed, Open): each goal predicate has its own two stored
% predicates, so that Prolog indexes goals on their arguments.
lookups_for(Goal, Number, Listed, Open) :-
    (   lookups(Goal, Number, Listed, Open)
    ->  true
    ;   functor(Goal, Name, Arity),
        functor(General, Name, Arity),
        General =.. [_|Arguments],
        append(Arguments, [AnyNumber], Longer),
        Numbered =.. [Name|Longer],
        prefixed('goal:', Numbered, AnyListed),
        prefixed('open:', General, AnyOpen),
        assertz(lookups(General, AnyNumber, AnyListed, AnyOpen)),
        lookups_for(Goal, Number, Listed, Open)
    ).

%!  goal_lookup(?Goal, ?Number, -Lookup) is det.
%!  open_goal_lookup(?Goal, -Lookup) is det.
%
%   Lookup is the fastest call that does what problem_goal/2 or open_goal/1 does.

goal_lookup(Goal, Number, Lookup) :-
    (   callable(Goal) -> lookups_for(Goal, Number, Lookup, _) ; Lookup = pyl_agenda:problem_goal(Goal, Number) ).

open_goal_lookup(Goal, Lookup) :-
    (   callable(Goal) -> lookups_for(Goal, _, _, Lookup) ; Lookup = pyl_agenda:open_goal(Goal) ).

%!  problem_goal(?Goal, ?Number) is nondet.

problem_goal(Goal, Number) :-
    nb_current(pyl_agenda, agenda(Records, _, _, _, _)),
    arg(Number, Records, goal(Goal, Open, _, _, _)),
    Open \== barrier.

%!  open_goal(?Goal) is nondet.

open_goal(Goal) :-
    nb_getval(pyl_agenda, agenda(Records, _, _, _, _)),
    arg(_, Records, goal(Goal, _, 1, 0, _)).

%!  current_goals(-Goals:list) is det.

current_goals(Goals) :-
    findall(Goal, problem_goal(Goal, _), Goals).

%!  unmet_goals(-Count) is det.
%!  undone_goals(-Count) is det.
%
%   How many goals are false now, and how many of those have held.

unmet_goals(Count) :-
    nb_getval(pyl_agenda, agenda(_, _, _, Count, _)).

undone_goals(Count) :-
    nb_getval(pyl_agenda, agenda(Records, _, _, _, Undone)),
    aggregate_all(count, ( Undone > 0, arg(Number, Records, goal(_, _, 1, _, _)), getbit(Undone, Number) =:= 1 ),
                  Count).

%!  set_goals(+Goals:list) is det.
%
%   Start an agenda for Goals in the current state. With more than one, order_goals/2 has to follow.

set_goals([Goal]) :-
    ground(Goal),
    !,
    (   lone(Goal) -> true ; forget_goals, look_up_in_agenda(Goal) ),
    condition_goal(Goal, Test),
    (   \+ Test -> False = 1 ; False = 0 ),
    nb_setval(pyl_agenda, agenda(goals(goal(Goal, none, False, 0, [])), none, [1-Test], False, 0)).
set_goals(Goals) :-
    forget_goals,
    trie_new(Watched),
    nb_setval(pyl_order, acyclic),
    goal_records(Goals, 1, Watched, List, Polled, 0, Unmet),
    compound_name_arguments(Records, goals, List),
    nb_setval(pyl_agenda, agenda(Records, Watched, Polled, Unmet, 0)).

% Storing a lone goal would cost a tenth of a short episode. Its lookups read the agenda instead, problem after problem.
look_up_in_agenda(Goal) :-
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    lookups_for(General, 1, Listed, Open),
    add_clause(Listed, pyl_agenda:problem_goal(General, 1)),
    add_clause(Open, pyl_agenda:open_goal(General)),
    assertz(lone(General)).

forget_goals :-
    retractall(lone(_)),
    stop_journal,
    (   nb_current(pyl_agenda, agenda(_, Watched, _, _, _)) -> nb_setval(pyl_agenda, none) ; Watched = none ),
    (   Watched == none -> true ; trie_destroy(Watched) ),
    (   lookups(_, _, Listed, Open), retractall(Listed), retractall(Open), fail ; true ).

% A goal that is a fact or its negation is watched. Any other is polled after each step.
goal_records([], _, _, [], [], Unmet, Unmet).
goal_records([Goal|Goals], Number, Watched, [goal(Goal, Open, False, 0, [])|Records], Polled, Unmet0, Unmet) :-
    lookups_for(Goal, Number, Listed, Open),
    assertz(Listed),
    condition_goal(Goal, Test),
    (   \+ Test -> False = 1 ; False = 0 ),
    (   (   Goal = (\+ Fact) -> FalseWhenAdded = 1 ; Fact = Goal, FalseWhenAdded = 0 ),
        ground(Fact), state_fact(Fact), \+ trie_lookup(Watched, Fact, _)
    ->  trie_insert(Watched, Fact, Number-FalseWhenAdded),
        Polled = More
    ;   Polled = [Number-Test|More]
    ),
    Next is Number + 1,
    Counted is Unmet0 + False,
    goal_records(Goals, Next, Watched, Records, More, Counted, Unmet).

%!  order_goals(+Pairs:list, +Stages:list) is det.
%
%   Order a new agenda, and open its goals. Pairs holds Earlier-Later, as goal numbers.
%   Stages holds the same for lists of them, where every one of Earlier is before every one of Later.

order_goals(Direct, Stages) :-
    nb_getval(pyl_agenda, Agenda),
    foldl(add_barrier(Agenda), Stages, Pairs, Direct),
    arg(1, Agenda, Records),
    sort(Pairs, Sorted),
    link_goals(Sorted, Records),
    (   Sorted \== [], has_cycle(Records) -> nb_setval(pyl_order, cyclic) ; true ),
    open_unblocked(Records).

open_unblocked(Records) :-
    (   arg(_, Records, goal(_, _, 1, _, Later)), count_blockers(Later, Records), fail ; true ),
    (   arg(_, Records, goal(_, Open, 1, 0, _)), Open \== none, mark_open(1, Open), fail ; true ).

% As block/3, before any goal is marked open.
count_blockers([], _).
count_blockers([Number|Numbers], Records) :-
    arg(Number, Records, Record),
    Record = goal(_, _, False, Before, Later),
    Blockers is Before + 1,
    nb_setarg(4, Record, Blockers),
    (   Before + False =:= 0 -> count_blockers(Later, Records) ; true ),
    count_blockers(Numbers, Records).

add_barrier(Agenda, Earlier-Later, Pairs, Rest) :-
    arg(1, Agenda, Records0),
    Records0 =.. [goals|Goals],
    append(Goals, [goal(_, barrier, 0, 0, [])], Longer),
    Records =.. [goals|Longer],
    nb_setarg(1, Agenda, Records),
    length(Longer, Barrier),
    findall(Goal-Barrier, member(Goal, Earlier), Pairs, Onward),
    findall(Barrier-Goal, member(Goal, Later), Onward, Rest).

has_cycle(Records) :-
    functor(Records, _, Count),
    functor(Marks, marks, Count),
    numlist(1, Count, Numbers),
    \+ descend(Numbers, Records, Marks).

% A mark is visited(Left), and Left is bound once the search has left that goal.
descend([], _, _).
descend([Number|Numbers], Records, Marks) :-
    arg(Number, Marks, Mark),
    (   var(Mark)
    ->  Mark = visited(Left),
        arg(Number, Records, goal(_, _, _, _, Later)),
        descend(Later, Records, Marks),
        Left = true
    ;   Mark == visited(true)
    ),
    descend(Numbers, Records, Marks).

link_goals([], _).
link_goals([Earlier-First|Pairs], Records) :-
    same_key(Pairs, Earlier, Later, Rest),
    arg(Earlier, Records, Record),
    nb_setarg(5, Record, [First|Later]),
    link_goals(Rest, Records).

same_key([Key-Value|Pairs], Key, [Value|Values], Rest) :-
    !,
    same_key(Pairs, Key, Values, Rest).
same_key(Rest, _, [], Rest).

%!  update_goals(+Added, +Removed) is det.
%
%   Bring the agenda up to date after a step that changed these facts.

update_goals(Added, Removed) :-
    nb_getval(pyl_agenda, Agenda),
    Agenda = agenda(_, Watched, Polled, _, _),
    (   Watched == none
    ->  poll(Polled, Agenda)
    ;   notice(Removed, 1, Watched, Agenda),
        notice(Added, 0, Watched, Agenda),
        poll(Polled, Agenda),
        (   nb_getval(pyl_order, cyclic) -> recount_blockers(Agenda) ; true )
    ).

% Goals in a cycle would go on blocking each other after they all hold.
recount_blockers(agenda(Records, _, _, _, _)) :-
    forall(( arg(_, Records, Record), Record = goal(_, Open, False, Blockers, _), Blockers > 0 ),
           ( nb_setarg(4, Record, 0), ( False == 1 -> mark_open(1, Open) ; true ) )),
    forall(arg(_, Records, goal(_, _, 1, _, Later)), block(Later, 1, Records)).

notice([], _, _, _).
notice([Fact|Facts], WasRemoved, Watched, Agenda) :-
    (   trie_lookup(Watched, Fact, Number-FalseWhenAdded)
    ->  False is WasRemoved xor FalseWhenAdded,
        set_false(Agenda, Number, False)
    ;   true
    ),
    notice(Facts, WasRemoved, Watched, Agenda).

poll([], _).
poll([Number-Test|Polled], Agenda) :-
    (   \+ Test -> set_false(Agenda, Number, 1) ; set_false(Agenda, Number, 0) ),
    poll(Polled, Agenda).

set_false(Agenda, Number, False) :-
    Agenda = agenda(Records, _, _, Unmet0, Undone0),
    arg(Number, Records, Record),
    Record = goal(_, Open, WasFalse, Blockers, Later),
    (   WasFalse == False
    ->  true
    ;   nb_setarg(3, Record, False),
        Change is False - WasFalse,
        Unmet is Unmet0 + Change,
        nb_setarg(4, Agenda, Unmet),
        (   False == 1 -> Undone is Undone0 \/ (1 << Number), nb_setarg(5, Agenda, Undone) ; true ),
        (   Blockers == 0, Open \== none -> mark_open(Change, Open), block(Later, Change, Records) ; true )
    ).

mark_open(1, Open) :-
    assertz(Open),
    (   journal(Ranks) -> once(lookups(Goal, _, _, Open)), rank(Ranks, Goal), assertz(opened(Goal)) ; true ).
mark_open(-1, Open) :-
    ignore(retract(Open)).

block([], _, _).
block([Number|Numbers], Change, Records) :-
    arg(Number, Records, Record),
    Record = goal(_, Open, False, Blockers0, Later),
    Blockers is Blockers0 + Change,
    nb_setarg(4, Record, Blockers),
    (   Blockers0 + Blockers > 1
    ->  true
    ;   False == 1
    ->  Opposite is -Change,
        mark_open(Opposite, Open)
    ;   block(Later, Change, Records)
    ),
    block(Numbers, Change, Records).

%!  start_journal is det.
%!  newly_opened(-Goals:list) is det.
%!  opening_rank(+Goal, -Rank) is semidet.
%
%   Keep track of the goals that open, until the next agenda. Goals have opened since the last
%   call. A rule meets the open goals of one predicate in the order of their Rank.

start_journal :-
    stop_journal,
    trie_new(Ranks),
    forall(( lookups(Goal, _, _, Open), call(Open) ), rank(Ranks, Goal)),
    assertz(journal(Ranks)).

stop_journal :-
    (   retract(journal(Ranks)) -> trie_destroy(Ranks), retractall(opened(_)) ; true ).

rank(Ranks, Goal) :-
    flag(pyl_ranks, Rank, Rank + 1),
    trie_update(Ranks, Goal, Rank).

newly_opened(Goals) :-
    (   opened(_) -> findall(Goal, retract(opened(Goal)), Goals) ; Goals = [] ).

opening_rank(Goal, Rank) :-
    journal(Ranks),
    trie_lookup(Ranks, Goal, Rank).
