:- module(pyl_open_list,
          [ with_open_list/4,           % +Escape, +Start, -Open, :Goal
            push/5,                     % +Estimate, +Rank, +Entry, +Open0, -Open
            pop/3,                      % +Open0, -Entry, -Open
            lowest_estimate/2,          % +Open, -Estimate
            note_estimate/3             % +Estimate, +Open0, -Open
          ]).
:- use_module(library(apply)).
:- use_module(library(heaps)).

/** <module> The states that a greedy search has yet to take up

Three queues take turns, as in LAMA (Richter and Westphal, 2010). Each gives the lowest estimate first.

  - The preferred entries, which the policy or the relaxed plan suggests. After progress they take extra turns.
  - All entries, which makes the search complete.
  - A way to escape from a plateau. `novel` has the states with a fact that no earlier one of that
    estimate had. `near` has first those that differ least from the start, and suits a search for one goal.

An entry is next(Code, Path, Known), and no code is given out twice. The list is
open(Preferred, Escape, All, Pushed, Turn, BestEstimate, Memory), where a Turn below 0 is an extra one.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate with_open_list(+, +, -, 0).

extra_turns(30).

%!  with_open_list(+Escape, +Start, -Open, :Goal) is semidet.
%
%   Call Goal once, where Open holds just the code Start.

with_open_list(Escape, Start, Open, Goal) :-
    empty_heap(Empty),
    singleton_heap(All, 0, next(Start, [], none)),
    (   Escape == near -> Way = near(Start) ; Way = novel(Facts) ),
    Open = open(Empty, Empty, All, 0, 0, none, memory(Closed, Way)),
    setup_call_cleanup(maplist(trie_new, [Closed, Facts]), once(Goal), maplist(trie_destroy, [Closed, Facts])).

%!  lowest_estimate(+Open, -Estimate) is det.
%!  note_estimate(+Estimate, +Open0, -Open) is det.
%
%   The lowest that has been noted is `none` at first.

lowest_estimate(open(_, _, _, _, _, Best, _), Best).

note_estimate(Estimate, Open0, Open) :-
    Open0 = open(Preferred, Escape, All, Pushed, Turn0, Best, Memory),
    (   Best \== none, Estimate >= Best
    ->  Open = Open0
    ;   extra_turns(Extra),
        Turn is min(0, Turn0) - Extra,
        Open = open(Preferred, Escape, All, Pushed, Turn, Estimate, Memory)
    ).

%!  push(+Estimate, +Rank, +Entry, +Open0, -Open) is det.
%
%   Rank is `preferred` or `other`. Of equal estimates the preferred go first, and then the older.

push(Estimate, Rank, Entry, Open0, Open) :-
    Open0 = open(Preferred0, Escape0, All0, Pushed0, Turn, Best, Memory),
    Memory = memory(Closed, Way),
    Entry = next(Code, _, _),
    (   trie_lookup(Closed, Code, _)
    ->  Open = Open0
    ;   Pushed is Pushed0 + 1,
        (   Rank == preferred
        ->  Key is Estimate << 31 + Pushed, add_to_heap(Preferred0, Key, Entry, Preferred)
        ;   Key is Estimate << 31 + 1 << 30 + Pushed, Preferred = Preferred0
        ),
        add_to_heap(All0, Key, Entry, All),
        (   escape_key(Way, Estimate, Key, Entry, Own) -> add_to_heap(Escape0, Own, Entry, Escape) ; Escape = Escape0 ),
        Open = open(Preferred, Escape, All, Pushed, Turn, Best, Memory)
    ).

escape_key(near(Start), _, Key, next(Code, _, _), Changes-Key) :-
    Changes is (popcount(Code xor Start) + 1) // 2.
escape_key(novel(Facts), Estimate, Key, next(Code, _, none), Key) :-
    (   trie_lookup(Facts, Estimate, Before) -> true ; Before = 0 ),
    After is Before \/ Code,
    After =\= Before,
    trie_update(Facts, Estimate, After).

%!  pop(+Open0, -Entry, -Open) is semidet.

pop(open(Preferred0, Escape0, All0, Pushed, Turn0, Best, Memory), Entry, Open) :-
    Turn is Turn0 + 1,
    (   ( Turn0 < 0 ; Turn0 mod 3 =:= 0 ), get_from_heap(Preferred0, _, Found, Preferred)
    ->  Open1 = open(Preferred, Escape0, All0, Pushed, Turn, Best, Memory)
    ;   Turn0 mod 3 =:= 1, get_from_heap(Escape0, _, Found, Escape)
    ->  Open1 = open(Preferred0, Escape, All0, Pushed, Turn, Best, Memory)
    ;   get_from_heap(All0, _, Found, All),
        Open1 = open(Preferred0, Escape0, All, Pushed, Turn, Best, Memory)
    ),
    Found = next(Code, _, _),
    arg(1, Memory, Closed),
    (   trie_insert(Closed, Code) -> Entry = Found, Open = Open1 ; pop(Open1, Entry, Open) ).
