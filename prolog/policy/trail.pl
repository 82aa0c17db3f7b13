:- module(pyl_trail,
          [ empty_trail/1,              % -Trail
            extend_trail/4,             % +Trail0, ?Added, ?Removed, -Trail
            fingerprint_after/4,        % +Before, +Added, +Removed, -After
            forget_trail/1              % +Trail
          ]).
:- use_module(library(lists)).

/** <module> Noticing that a state has come round again

A trail is trail(Changes, Index, Room). Changes holds change(Fingerprint, Added, Removed)
for each state so far, latest first: what the step from it added and removed.
A fingerprint sums a hash of each fact gained since the start, less those lost.

Index is a trie of the fingerprints. Most episodes are over before one would
pay, so at first it counts down the states for which a search of Changes will do.

Room counts down the new states after which Changes is dropped, to bound memory.
A loop longer than that is then noticed on its second lap.
*/

:- set_prolog_flag(optimise, true).

%!  empty_trail(-Trail) is det.

empty_trail(trail([], 64, Room)) :-
    room(Room).

room(5000).

%!  forget_trail(+Trail) is det.
%
%   Free its memory now, rather than at some later garbage collection.

forget_trail(trail(_, Index, _)) :-
    (   integer(Index) -> true ; trie_destroy(Index) ).

%!  extend_trail(+Trail0, ?Added, ?Removed, -Trail) is semidet.
%
%   Note the state that the last step led to, and fail where it was met before.
%   Added and Removed are to be bound by the step from it.

extend_trail(trail(Changes, Index0, Room0), Added, Removed, Trail) :-
    Trail = trail([change(Fingerprint, Added, Removed)|Kept], Index, Room),
    fingerprint(Changes, Fingerprint),
    (   new_fingerprint(Index0, Changes, Fingerprint)
    ->  (   Room0 > 0 -> Kept = Changes, Room is Room0 - 1 ; Kept = [], room(Room) )
    ;   \+ came_round(Changes, Fingerprint, [], []),
        Kept = Changes, room(Room)
    ),
    (   Index0 == 0
    ->  trie_new(Index),
        forall(member(change(Earlier, _, _), [change(Fingerprint, _, _)|Changes]), ignore(trie_insert(Index, Earlier)))
    ;   integer(Index0)
    ->  Index is Index0 - 1
    ;   Index = Index0
    ).

new_fingerprint(Index, Changes, Fingerprint) :-
    (   integer(Index) -> \+ memberchk(change(Fingerprint, _, _), Changes) ; trie_insert(Index, Fingerprint) ).

fingerprint([], 0).
fingerprint([change(Before, Added, Removed)|_], Fingerprint) :-
    fingerprint_after(Before, Added, Removed, Fingerprint).

%!  fingerprint_after(+Before, +Added:list, +Removed:list, -After) is det.

fingerprint_after(Before, Added, Removed, After) :-
    add_hashes(Added, 1, Before, Halfway),
    add_hashes(Removed, -1, Halfway, After).

% A hash has only 24 bits, so two are multiplied.
add_hashes([], _, Sum, Sum).
add_hashes([Fact|Facts], Sign, Sum0, Sum) :-
    term_hash(Fact, Hash),
    term_hash(again(Fact), Other),
    Next is Sum0 + Sign * Hash * Other,
    add_hashes(Facts, Sign, Next, Sum).

% Two states may share a fingerprint, so check that the steps between them cancel out.
came_round([change(Before, Added, Removed)|Changes], Fingerprint, Gained0, Lost0) :-
    append(Added, Gained0, Gained),
    append(Removed, Lost0, Lost),
    (   Before =:= Fingerprint, msort(Gained, Sorted), msort(Lost, Sorted)
    ->  true
    ;   came_round(Changes, Fingerprint, Gained, Lost)
    ).
