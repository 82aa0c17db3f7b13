:- module(pyl_negations,
          [ remembering_goal/5,         % +Condition, +Earlier, +Action, +Plain, -Goal
            remembering_negations/1     % :Goal
          ]).
:- use_module(library(apply)).
:- use_module('../world/caches').
:- use_module('../world/conditions').
:- use_module(bodies).
:- use_module(reliance).

/** <module> Proving a costly negation once a step

In `clear(X), clear(Y), \+ (above(Y, Z), heavy(Z))` Prolog would search beneath
each Y again for every X. Within one step, the answer is kept instead.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate remembering_negations(0), remembered(+, 0).

most_answers(200 000).

%!  remembering_goal(+Condition, +Earlier, +Action, +Plain, -Goal) is semidet.
%
%   Condition, compiled as Plain, is a negation that takes a search, and that
%   different values of the variables in Earlier may lead to. Goal does the same.
%   The rule's Action may or may not have a value when it is called.

remembering_goal(Condition, Earlier, Action, Plain, Goal) :-
    nonvar(Condition),
    Condition = (\+ Negated),
    \+ looked_up(Negated),
    Negated \= goal(_),
    \+ bound_by(Negated, Earlier),
    \+ may_call_module(Negated),
    flag(pyl_negations, Number, Number + 1),
    term_variables(Negated, Variables),
    include(occurs_in(Earlier-Action), Variables, Given),
    foldl(and_atomic, Given, nb_current(pyl_remembering, true), Usable),
    Key =.. [negation, Number|Given],
    Goal = ( Usable -> pyl_negations:remembered(Key, Plain) ; Plain ).

and_atomic(Variable, Test, ( Test, atomic(Variable) )).

%!  remembering_negations(:Goal) is semidet.
%
%   Call Goal once, and keep its negations' answers in the cache called `step`.

remembering_negations(Goal) :-
    b_setval(pyl_remembering, true),
    once(Goal),
    b_setval(pyl_remembering, false).

:- public remembered/2.

remembered(Key, Negation) :-
    cache(step, [], Answers),
    (   trie_lookup(Answers, Key, Holds)
    ->  Holds == true
    ;   call(Negation)
    ->  keep(Answers, Key, true)
    ;   keep(Answers, Key, false), fail
    ).

keep(Answers, Key, Holds) :-
    trie_property(Answers, value_count(Count)),
    most_answers(Most),
    (   Count < Most -> trie_insert(Answers, Key, Holds) ; true ).
