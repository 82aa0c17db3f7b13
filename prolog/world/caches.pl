:- module(pyl_caches,
          [ cache/3,                    % +Name, +Sources, -Trie
            trie_put/3,                 % +Trie, +Key, +Value
            up_to_date/2,               % +Name, +Sources
            mark_up_to_date/2,          % +Name, +Sources
            forget_caches/1             % ?Name
          ]).

/** <module> Results that are kept until the facts behind them change

Prolog notes when each dynamic predicate last changed, so a cache costs a step
nothing, and is right however the state was changed.
*/

:- dynamic kept/3.

%!  cache(+Name, +Sources:list, -Trie) is det.
%
%   Trie is the cache called Name. It is a new and empty one where any of the
%   stored predicates in Sources has changed since the last call.

cache(Name, Sources, Trie) :-
    generations(Sources, Stamp),
    (   kept(Name, Stamp, Kept)
    ->  Trie = Kept
    ;   forget_caches(Name),
        trie_new(Trie),
        % SWI-Prolog 9.0 crashes on walking a trie that deletions have emptied.
        trie_insert(Trie, '$never_empty', true),
        assertz(kept(Name, Stamp, Trie))
    ).

%!  trie_put(+Trie, +Key, +Value) is det.
%
%   As trie_update/3, which in SWI-Prolog 9.0 loses count of the atoms in a compound that replaces another.

trie_put(Trie, Key, Value) :-
    (   trie_delete(Trie, Key, _) -> true ; true ),
    trie_insert(Trie, Key, Value).

%!  up_to_date(+Name, +Sources:list) is semidet.
%!  mark_up_to_date(+Name, +Sources:list) is det.
%
%   The same for results that are kept in the database: none of Sources has changed since Name was marked.

up_to_date(Name, Sources) :-
    generations(Sources, Stamp),
    kept(Name, Stamp, _),
    !.

mark_up_to_date(Name, Sources) :-
    generations(Sources, Stamp),
    retractall(kept(Name, _, _)),
    assertz(kept(Name, Stamp, none)).

generations([], []).
generations([Source|Sources], [Generation|Generations]) :-
    predicate_property(Source, last_modified_generation(Generation)),
    generations(Sources, Generations).

%!  forget_caches(?Name) is det.

forget_caches(Name) :-
    (   kept(Name, _, Trie), retract(kept(Name, _, Trie)), free(Trie), fail ; true ).

% Garbage collection would free them too late. But the end of a snapshot brings the old cache back.
free(Trie) :-
    (   ( Trie == none ; current_transaction(_) )
    ->  true
    ;   forall(( trie_gen(Trie, _, Inner), is_trie(Inner) ), trie_destroy(Inner)),
        trie_destroy(Trie)
    ).
