:- module(pyl_clauses,
          [ read_policy/3,              % +Text, +Source, -Clauses
            policy_source/1,            % -Source
            policy_text/1,              % -Text
            policy_clause/2,            % ?Number, ?Origin
            policy_word/1,              % ?Literal
            policy_defines/2,           % ?Head, -Stored
            policy_declares/1,          % ?Indicator
            policy_tables/1             % ?Indicator
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module('../world/tables').

/** <module> The installed policy, as its file gives it

Clauses are numbered from 1 in file order, directives aside. The policy's own
predicates are stored under the prefix 'p:'.
*/

%!  policy_source(-Source) is det.
%!  policy_text(-Text) is det.
%!  policy_clause(?Number, ?Origin) is nondet.
%
%   Origin is clause(Term, Place, Names).

%!  policy_defines(?Head, -Stored) is nondet.
%!  policy_declares(?Indicator) is nondet.
%!  policy_tables(?Indicator) is nondet.
%
%   The policy has clauses for Head, which Stored calls; declares the predicate `dynamic`; or tables it.

:- dynamic policy_source/1, policy_text/1, policy_clause/2, policy_defines/2, policy_declares/1, policy_tables/1.

%!  policy_word(?Literal) is nondet.
%
%   The policy language keeps these names. A domain's predicate of the same
%   name and arity is written fact(Literal). But toward/5 and toward/6 give way to a file's own.

policy_word(achieve(_, _)).
policy_word(achievable(_)).
policy_word(before(_, _)).
policy_word(goal(_)).
policy_word(toward(_, _, _, _)).
policy_word(toward(_, _, _, _, _)) :- is_free(toward/5).
policy_word(toward(_, _, _, _, _, _)) :- is_free(toward/6).
policy_word(fact(_)).
policy_word(true).

is_free(Indicator) :-
    indicator(Literal, Indicator),
    \+ policy_defines(Literal, _), \+ policy_declares(Indicator), \+ domain_predicate(Indicator).

%!  read_policy(+Text, +Source, -Clauses:list) is det.
%
%   Replace the policy's clauses by those of Text, which Clauses lists with its directives.
%   Its own predicates are left empty.

read_policy(Text, Source, Read) :-
    forall(retract(policy_defines(_, Stored)), ( forget_tables(Stored), retractall(Stored) )),
    maplist(retractall, [policy_source(_), policy_text(_), policy_clause(_, _), policy_declares(_), policy_tables(_)]),
    assertz(policy_source(Source)),
    assertz(policy_text(Text)),
    read_clauses(Text, Source, Read),
    declared_predicates(Read, Declared),
    forall(member(Indicator, Declared), assertz(policy_declares(Indicator))),
    tabled_predicates(Read, Tables),
    forall(member(Indicator-_, Tables), assertz(policy_tables(Indicator))),
    include(is_clause, Read, Clauses),
    forall(nth1(Number, Clauses, Clause), define(Number, Clause)).

is_clause(clause(Term, _, _)) :-
    clause_parts(Term, _, _).

define(Number, Clause) :-
    assertz(policy_clause(Number, Clause)),
    Clause = clause(Term, Place, Names),
    clause_parts(Term, Head, _),
    check_head(Clause, Head),
    indicator(Head, Indicator),
    (   ( Head = achieve(_, _) ; policy_defines(Head, _) )
    ->  true
    ;   Head \= before(_, _),
        ( policy_word(Head), \+ memberchk(Indicator, [toward/5, toward/6]) ; literal_kind(Head, fluent) )
    ->  refuse(Place, not_definable(Head), Names)
    ;   indicator(General, Indicator),
        prefixed('p:', General, Stored),
        assertz(policy_defines(General, Stored))
    ).

pyl_errors:cause(not_definable(Head)) -->
    ['a policy cannot define '], quoted(Head), [': it is a state fact or a word of the policy language'].
