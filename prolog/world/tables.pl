:- module(pyl_tables,
          [ table_predicates/3,         % +Clauses, :Stored, :Sources
            add_rule/2,                 % +Head, +Body
            forget_tables/1             % ?Head
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(caches).
:- use_module(conditions).
:- use_module(errors).
:- use_module(guards).
:- use_module(predicates).
:- use_module(source).

/** <module> Predicates under `:- table`

Each call's answers are kept, and a recursive call gets those found so far. The
first call is then tried again, in rounds, until a round finds nothing new
(linear tabling: Zhou, Sato and Shen, 2008). Unlike Prolog's own tabling, this
allows recursion through "for all", as PDDL's derived predicates do.

Tabled predicates that call each other form a group, with one cache. In it,
call(Goal) gives the call's table: a trie whose keys are answer(Answer), nth(N),
`count`, and `round`, the last round to try it, negated while that is under way.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate table_predicates(+, 2, 2).

% tabled(Head, Rules): the stored predicate Head keeps its clauses in Rules.
:- dynamic tabled/2.

%!  table_predicates(+Clauses:list, :Stored, :Sources) is det.
%
%   Set up the predicates that a file's Clauses table, before their rules are added.
%   call(Stored, Head, Goal) gives the stored predicate of one that has rules, and
%   call(Sources, Head, Fluents) the stored fluents that its answers rest on.

table_predicates(Clauses, Stored, Sources) :-
    tabled_predicates(Clauses, Tabled),
    (   Tabled == [] -> Calls = [] ; findall(Call, rule_call(Clauses, Call), Calls) ),
    findall(Indicator-Reached, ( member(Indicator-_, Tabled), reached([Indicator], Calls, [], Reached) ), Reach),
    forall(( member(Indicator-Reached, Reach), indicator(Head, Indicator), call(Stored, Head, Goal) ),
           ( check_cycles(Indicator, Reached, Calls),
             once(( member(Leader-Back, Reach), memberchk(Leader, Reached), memberchk(Indicator, Back) )),
             call(Sources, Head, Fluents),
             table_predicate(Leader, Fluents, Goal)
           )).

table_predicate(Leader/Arity, Fluents, pyl_store:Head) :-
    prefixed('t:', Head, Rules),
    functor(Head, Name, _),
    sub_atom(Name, 0, 2, _, Prefix),
    atomic_list_concat([Prefix, Leader, /, Arity], Group),
    assertz(tabled(pyl_store:Head, Rules)),
    add_clause(pyl_store:Head, pyl_tables:answer(Group, Fluents, Rules)).

%!  add_rule(+Head, +Body) is det.
%
%   As add_clause/2, for a predicate that may be tabled.

add_rule(Head, Body) :-
    (   tabled(Head, Rules) -> add_clause(Rules, Body) ; add_clause(Head, Body) ).

%!  forget_tables(?Head) is det.

forget_tables(Head) :-
    forall(retract(tabled(Head, Rules)), retractall(Rules)).

rule_call(Clauses, call(Caller, Called, Sign, Clause)) :-
    member(Clause, Clauses),
    Clause = clause((Head :- Body), _, _),
    signed_literal(Body, 1, Literal, Sign),
    callable(Literal),
    indicator(Head, Caller),
    indicator(Literal, Called).

% Sign is 1 where more answers to Literal can only give Body more, -1 where only fewer, and 0 otherwise.
signed_literal(Body, Outer, Literal, Sign) :-
    (   nonvar(Body), signed_parts(Body, Parts)
    ->  member(Part-Own, Parts),
        Inner is Outer * Own,
        signed_literal(Part, Inner, Literal, Sign)
    ;   body_literal(Body, Literal),
        (   Literal == Body -> Sign = Outer ; Sign = 0 )
    ).

signed_parts((First, Second), [First-1, Second-1]).
signed_parts((First ; Second), [First-1, Second-1]).
signed_parts((If -> Then), [If-0, Then-1]).
signed_parts(\+ Inner, [Inner-(-1)]).
signed_parts(forall(Each, Holds), [Each-(-1), Holds-1]).

reached([], _, Seen, Seen).
reached([Indicator|Indicators], Calls, Seen, Reached) :-
    (   memberchk(Indicator, Seen)
    ->  reached(Indicators, Calls, Seen, Reached)
    ;   findall(Called, member(call(Indicator, Called, _, _), Calls), ToDo, Indicators),
        reached(ToDo, Calls, [Indicator|Seen], Reached)
    ).

check_cycles(Indicator, Reached, Calls) :-
    (   member(call(Caller, Called, Sign, clause(_, Place, _)), Calls),
        Sign =\= 1,
        memberchk(Caller, Reached),
        reached([Called], Calls, [], Back),
        memberchk(Indicator, Back)
    ->  refuse(Place, cycle_through_negation(Indicator, Called))
    ;   true
    ).

:- public answer/3.

% From outside the group answers come sorted, so that their order does not depend on which calls came before.
answer(Group, Fluents, Goal) :-
    (   nb_current(pyl_round, Round), Round = round(Group, _, _, _, _)
    ->  try_table(Round, Goal, Table),
        answer_from(1, Table, Goal)
    ;   cache(Group, Fluents, Cache),
        findall(Goal, ( complete_table(Group, Cache, Goal, Table), trie_gen(Table, answer(Goal), _) ), Found),
        sort(Found, Answers),
        member(Goal, Answers)
    ).

% A round is round(Group, Cache, Number, Grew, Circular).
complete_table(Group, Cache, Goal, Table) :-
    flag(pyl_rounds, Last, Last + 1),
    Number is Last + 1,
    Round = round(Group, Cache, Number, false, false),
    b_setval(pyl_round, Round),
    try_table(Round, Goal, Tried),
    (   Round = round(_, _, _, true, true)
    ->  complete_table(Group, Cache, Goal, Table)
    ;   Table = Tried,
        (   trie_lookup(Table, round, Number) -> trie_insert(Cache, complete(Number), true) ; true )
    ).

try_table(Round, Goal, Table) :-
    Round = round(_, Cache, Number, _, _),
    (   trie_lookup(Cache, call(Goal), Table) -> true ; new_table(Cache, Goal, Table) ),
    trie_lookup(Table, round, Last),
    (   Last =:= -Number
    ->  nb_setarg(5, Round, true)
    ;   ( Last =:= Number ; trie_lookup(Cache, complete(Last), _) )
    ->  true
    ;   UnderWay is -Number,
        trie_update(Table, round, UnderWay),
        forall(( ground(Goal) -> once(Goal) ; call(Goal) ), add_answer(Round, Table, Goal)),
        trie_update(Table, round, Number)
    ).

new_table(Cache, Goal, Table) :-
    storable(Goal),
    trie_new(Table),
    trie_insert(Table, round, 0),
    trie_insert(Table, count, 0),
    trie_insert(Cache, call(Goal), Table).

add_answer(Round, Table, Answer) :-
    (   trie_lookup(Table, answer(Answer), _)
    ->  true
    ;   storable(Answer),
        trie_lookup(Table, count, Before),
        Count is Before + 1,
        trie_update(Table, nth(Count), Answer),
        trie_update(Table, count, Count),
        trie_insert(Table, answer(Answer), true),
        nb_setarg(4, Round, true)
    ).

% Answers that are added meanwhile are given too, so that left recursion needs only one round to find them all.
answer_from(Index, Table, Goal) :-
    trie_lookup(Table, nth(Index), Answer),
    (   Goal = Answer ; Next is Index + 1, answer_from(Next, Table, Goal) ).

pyl_errors:cause(cycle_through_negation(Tabled, Called)) -->
    ['~q depends on itself through the negation of ~q, or a test or count of it, so it has no one meaning'-
     [Tabled, Called]].
