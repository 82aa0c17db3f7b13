:- module(pyl_mutexes,
          [ pair_table/3,               % +Grounding, +Goals, -Table
            table_covers/1,             % +Table
            dead_masks/3,               % +Table, +Book, -Masks
            has_dead_pair/2             % +Masks, +Code
          ]).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(lists)).
:- use_module('../policy/codes').
:- use_module('../world/state').
:- use_module(relaxation).

/** <module> Pairs of facts that mark a dead end

A relaxed plan misses the dead ends where two steps each spoil the other. Pairs
of facts show many of them (h², used both ways: Alcázar and Torralba, 2015). A
pass forward from the start finds the pairs that may hold together. A pass back
from the goal finds those that may be on the way to it. A state with any other
pair is a dead end.

Facts are numbered from 0, and a set of them is an integer. A fact's row is the
set that it pairs with, itself included once it is reached.
*/

:- set_prolog_flag(optimise, true).

most_facts(1000).

%!  pair_table(+Grounding, +Goals:list, -Table) is semidet.
%
%   Table is for states that can follow the loaded one. Grounding must have an
%   operator for the whole of each outcome. Fails where it has too many facts.

pair_table(grounding(Quantities, _, Keys, Operators), Goals, table(Quantities, Numbers, Possible, Dead)) :-
    include(plain_fact(Quantities), Keys, Facts),
    length(Facts, Count),
    most_facts(Most),
    Count =< Most,
    findall(Fact-Number, nth0(Number, Facts, Fact), Pairs),
    list_to_assoc(Pairs, Numbers),
    findall(Step, ( member(Operator, Operators), strips_step(Numbers, Operator, Step) ), Listed),
    sort(Listed, Steps),
    current_fluents(Fluents),
    fact_set(Numbers, Fluents, Start),
    All is (1 << Count) - 1,
    rows(Count, All, All, Any),
    rows(Count, Start, Start, Possible),
    maplist(forward_rule, Steps, Forward),
    close_rows(Forward, Any, Possible),
    fact_set(Numbers, Goals, Wanted),
    (   together(Wanted, Possible, Final) -> true ; Final = 0 ),
    rows(Count, 0, 0, Alive),
    add_pairs(Final, Final, Possible, Alive, _),
    convlist(backward_rule(Possible), Steps, Backward),
    close_rows(Backward, Possible, Alive),
    dead_pairs(Facts, Possible, Alive, Dead).

strips_step(Numbers, op(act(_, _), Needs, Gives), step(Needed, Added, Deleted)) :-
    findall(Fact, member(fact(Fact), Needs), Preconditions),
    findall(Fact, member(fact(Fact), Gives), Adds),
    findall(Fact, member(absent(Fact), Gives), Deletes),
    maplist(fact_set(Numbers), [Preconditions, Adds, Deletes], [Needed, Added, Deleted]).

fact_set(Numbers, Facts, Set) :-
    foldl(add_fact_bit(Numbers), Facts, 0, Set).

add_fact_bit(Numbers, Fact, Set0, Set) :-
    (   get_assoc(Fact, Numbers, Number) -> Set is Set0 \/ 1 << Number ; Set = Set0 ).

set_member(Set, Number) :-
    Set =\= 0,
    (   Number is lsb(Set) ; Rest is Set /\ (Set - 1), set_member(Rest, Number) ).

% The facts of Set have Row. A last row holds the facts that have been reached.
rows(Count, Set, Row, Rows) :-
    findall(Own, ( between(1, Count, Place), Own is Row * getbit(Set, Place - 1) ), List, [Set]),
    compound_name_arguments(Rows, rows, List).

row(Rows, Number, Row) :-
    Place is Number + 1,
    arg(Place, Rows, Row).

% The facts of Set all pair with each other, and with those of Shared.
together(Set, Rows, Shared) :-
    functor(Rows, _, Last),
    arg(Last, Rows, Reached),
    shared(Set, Rows, Reached, Shared),
    Set /\ Shared =:= Set.

shared(Set, Rows, Shared0, Shared) :-
    (   Set =:= 0
    ->  Shared = Shared0
    ;   Place is lsb(Set) + 1,
        arg(Place, Rows, Row),
        Fewer is Shared0 /\ Row,
        Rest is Set /\ (Set - 1),
        shared(Rest, Rows, Fewer, Shared)
    ).

% rule(Needs, Keeps, Gives): with Needs together, Gives pair with each other and with whatever of Keeps was there.
forward_rule(step(Needed, Added, Deleted), rule(Needed, Keeps, Added)) :-
    Keeps is \Deleted.

backward_rule(Possible, step(Needed, Added, Deleted), rule(After, Fitting, Before)) :-
    together(Needed, Possible, Fitting),
    After is Added \/ (Needed /\ \Deleted),
    Before is Needed \/ (Deleted /\ Fitting).

close_rows(Rules, Allowed, Rows) :-
    foldl(apply_rule(Allowed, Rows), Rules, same, Change),
    (   Change == same -> true ; reverse(Rules, Reversed), close_rows(Reversed, Allowed, Rows) ).

apply_rule(Allowed, Rows, rule(Needs, Keeps, Gives), Change0, Change) :-
    (   together(Needs, Rows, Shared)
    ->  Partners is Shared /\ Keeps \/ Gives,
        add_pairs(Gives, Partners, Allowed, Rows, Own),
        (   Own == same -> Change = Change0 ; Change = Own )
    ;   Change = Change0
    ).

add_pairs(Set, Partners, Allowed, Rows, Change) :-
    findall(grown, ( set_member(Set, Number), extend_row(Number, Partners, Allowed, Rows) ), Grown),
    (   Grown = [Change|_] -> true ; Change = same ).

extend_row(Number, Partners, Allowed, Rows) :-
    row(Rows, Number, Old),
    row(Allowed, Number, Limit),
    New is Partners /\ Limit /\ \Old,
    New =\= 0,
    Bit is 1 << Number,
    functor(Rows, _, Last),
    Reached is Last - 1,
    widen(Rows, Reached, Bit),
    widen(Rows, Number, New),
    forall(set_member(New, Other), widen(Rows, Other, Bit)).

widen(Rows, Number, More) :-
    Place is Number + 1,
    arg(Place, Rows, Old),
    New is Old \/ More,
    nb_setarg(Place, Rows, New).

% Fact-Others for each fact that is a dead end beside any of Others. A fact that is one by itself needs no others.
dead_pairs(Facts, Possible, Alive, Dead) :-
    compound_name_arguments(Named, facts, Facts),
    findall(Fact-Others,
            ( nth0(Number, Facts, Fact),
              row(Possible, Number, Row),
              row(Alive, Number, Live),
              Fatal is (Row /\ \Live) >> Number << Number,
              Fatal =\= 0,
              (   Live =:= 0
              ->  Others = [Fact]
              ;   findall(Other, ( set_member(Fatal, Partner), row(Named, Partner, Other) ), Others)
              )
            ),
            Dead).

%!  table_covers(+Table) is semidet.
%
%   Table holds for the loaded state, and so for all that can follow it.

table_covers(table(Quantities, Numbers, Possible, _)) :-
    current_fluents(Fluents),
    forall(( member(Fact, Fluents), plain_fact(Quantities, Fact) ), get_assoc(Fact, Numbers, _)),
    fact_set(Numbers, Fluents, State),
    together(State, Possible, _).

%!  dead_masks(+Table, +Book, -Masks:ordset) is det.
%!  has_dead_pair(+Masks:list, +Code) is semidet.
%
%   The state with this Code in Book is a dead end.

dead_masks(table(_, _, _, Dead), Book, Masks) :-
    maplist(dead_mask(Book), Dead, Listed),
    sort(Listed, Masks).

dead_mask(Book, Fact-Others, Bit-Mask) :-
    code_after(Book, 0, [Fact], [], Code),
    Bit is lsb(Code),
    code_after(Book, 0, Others, [], Mask).

has_dead_pair([Bit-Mask|Masks], Code) :-
    (   getbit(Code, Bit) =:= 1, Code /\ Mask =\= 0 -> true ; has_dead_pair(Masks, Code) ).
