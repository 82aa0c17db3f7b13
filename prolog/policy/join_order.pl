:- module(pyl_join_order,
          [ planned_join/5              % +Sizes, +Literals, +Known, +Wanted, -Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/conditions').

/** <module> Ordering the literals of a sketch, as a database orders a query

The literal with the fewest answers in the current state goes first, and parts
that share no open variable are proved apart, so that they never multiply.
*/

%!  planned_join(+Sizes, +Literals:list, +Known, +Wanted, -Goal) is det.
%
%   Once the variables of Known have values, Goal finds those of Wanted for which
%   Literals hold. Sizes is a trie that keeps the estimates from one call to the next.

planned_join(_, [], _, _, true) :- !.
planned_join(Sizes, Literals, Known, Wanted, Goal) :-
    map_list_to_pairs(answers(Sizes, Known), Literals, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, [First|Others]),
    linked_conditions(Others, First, Known, Linked),
    exclude(identical_member(Linked), Others, Apart),
    arg(1, First, Lookup),
    (   First = present(_, _) -> Step = Lookup ; Step = (\+ Lookup) ),
    planned_join(Sizes, Linked, Lookup-Known, Wanted, Then),
    planned_join(Sizes, Apart, Known, Wanted, Rest),
    (   \+ finds([First|Linked], Known, Wanted) -> Goal = ( Step, Then -> Rest )
    ;   ( Apart == [] ; finds(Apart, Known, Wanted) ) -> Goal = ( Step, Then, Rest )
    ;   Goal = ( \+ \+ ( Step, Then ), Rest, Step, Then )
    ).

finds(Literals, Known, Wanted) :-
    term_variables(Wanted, Variables),
    exclude(occurs_in(Known), Variables, Open),
    shares_variable(Literals, Open).

% A negation that has to wait sorts after every number.
answers(Sizes, Known, Literal, Answers) :-
    (   Literal = present(Lookup, _)
    ->  (   bound_by(Known, Lookup) -> Answers = 0 ; estimate(Sizes, Known, Lookup, Answers) )
    ;   Literal = absent(_, _, Needs), bound_by(Known, Needs)
    ->  Answers = 0
    ;   Answers = waiting
    ).

% Try the lookup with the values of a few facts. One with no answers today may have some tomorrow.
estimate(Sizes, Known, Lookup, Answers) :-
    term_variables(Lookup, Variables),
    include(occurs_in(Known), Variables, Given),
    (   trie_lookup(Sizes, Given-Lookup, Answers)
    ->  true
    ;   first_answers(60, Given, Lookup, Values),
        findall(Count,
                ( member(Place, [1, 7, 60]), nth1(Place, Values, Given),
                  first_answers(2000, found, Lookup, Found), length(Found, Count)
                ),
                Counts),
        max_list([1|Counts], Answers),
        trie_insert(Sizes, Given-Lookup, Answers)
    ).

first_answers(Most, Template, Goal, Answers) :-
    once(findnsols(Most, Template, Goal, Answers)).
