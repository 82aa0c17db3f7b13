:- module(pyl_mentions,
          [ compile_conditions/4,       % +Origin, +Listed, -Conditions, -Goal
            compile_rule_body/3,        % +Origin, +Body, -Goal
            check_lists/2,              % +Origin, +Lists
            expected_from_problems/2,   % ?Indicator, ?Origin
            forget_mentions/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(builtins).
:- use_module(compile).
:- use_module(conditions).
:- use_module(errors).
:- use_module(predicates).

/** <module> Compiling the conditions that a domain file mentions
*/

%!  expected_from_problems(?Indicator, ?Origin) is nondet.
%!  forget_mentions is det.
%
%   The predicate was first met in a condition, so only a problem's init can supply it.

:- dynamic expected_from_problems/2.

forget_mentions :-
    retractall(expected_from_problems(_, _)).

%!  compile_conditions(+Origin, +Listed:list, -Conditions:list, -Goal) is det.
%!  compile_rule_body(+Origin, +Body, -Goal) is det.
%
%   Conditions are those Listed, in the order in which Goal proves them.

compile_conditions(Clause, Listed, Conditions, Goal) :-
    tests_after_bindings(Listed, Conditions),
    maplist(compile_noting_strangers(compile_condition, Clause), Conditions, Goals),
    conjunction(Goals, Goal).

compile_rule_body(Clause, Body, Goal) :-
    compile_noting_strangers(compile_body, Clause, Body, Goal).

compile_noting_strangers(Compile, Clause, Body, Goal) :-
    findall(Literal, ( body_literal(Body, Literal), callable(Literal), \+ literal_kind(Literal, _) ), New),
    call(Compile, Clause, Body, Goal),
    check_arithmetic(Clause, Body),
    forall(( member(Literal, New), literal_kind(Literal, static), indicator(Literal, Indicator) ),
           assertz(expected_from_problems(Indicator, Clause))).

check_arithmetic(clause(Term, Place, Names), Body) :-
    (   body_literal(Body, Literal),
        arithmetic_inputs(Literal, Inputs),
        term_singletons(Term, Singletons),
        member(Input, Inputs),
        identical_member(Singletons, Input)
    ->  refuse(Place, never_bound(Input, Literal), Names)
    ;   true
    ).

%!  check_lists(+Origin, +Lists:list) is det.

check_lists(clause(Term, Place, Names), Lists) :-
    (   member(List, Lists), \+ is_list(List) -> refuse(Place, not_a_list(List, Term), Names) ; true ).

pyl_errors:cause(not_a_list(Part, Term)) -->
    quoted(Part), [' should be a list, in '], quoted(Term).
pyl_errors:cause(never_bound(Variable, Literal)) -->
    quoted(Variable), [' in '], quoted(Literal), [' is unbound: it occurs nowhere else in the clause'].
