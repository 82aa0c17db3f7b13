:- module(pyl_guards,
          [ plain_expression/1,         % @Term
            modest/1,                   % +Number
            not_a_number/1,             % @Term
            small/1,                    % @Term
            storable/1,                 % @Term
            list_length/2,              % ?List, ?Length
            next_number/2,              % ?Number, ?Next
            in_range/3,                 % +Low, +High, ?Number
            sum_of/3,                   % ?First, ?Second, ?Sum
            number_named/2,             % ?Name, ?Number
            joined/3,                   % ?First, ?Second, ?Whole
            all_joined/2,               % +Parts, ?Whole
            all_joined/3,               % ?Parts, +Separator, ?Whole
            over_numbers/3,             % +Operation, +Numbers, ?Result
            nth_answer/2,               % :Goal, ?Number
            has_clauses/3,              % +Name, +Arity, +Count
            aggregated/3                % +Specification, :Goal, ?Result
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(errors, []).
:- autoload(library(aggregate), [aggregate_all/3]).

/** <module> Builtins with a bound on what they build

The limit on inferences cannot stop a single call that evaluates a huge number,
or that stores or prints a huge term, and atoms live outside the stacks.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate aggregated(?, 0, ?), nth_answer(0, ?).

max_name_length(200).
max_term_parts(2000).

%!  plain_expression(@Term) is semidet.
%
%   Term is arithmetic over numbers and variables, whose result cannot be much longer than it is.

plain_expression(Term) :-
    (   ( var(Term) ; number(Term) )
    ->  true
    ;   compound(Term),
        compound_name_arguments(Term, Name, Arguments),
        memberchk(Name, [ +, -, *, /, //, mod, rem, div, min, max, abs, sign, sqrt, gcd,
                          truncate, round, floor, ceiling, float, integer ]),
        maplist(plain_expression, Arguments)
    ).

%!  modest(+Number) is det.
%!  not_a_number(@Term) is det.
%
%   Raise the error for a number that is too large, and for what should have been a number.

modest(Number) :-
    (   float(Number), abs(Number) < 1.0e38 -> true
    ;   integer(Number), abs(Number) < 1 << 126 -> true
    ;   throw(error(too_large(number), _))
    ).

not_a_number(Term) :-
    (   var(Term) -> throw(error(instantiation_error, _)) ; throw(error(type_error(number, Term), _)) ).

%!  small(@Term) is det.
%!  storable(@Term) is det.
%
%   Raise an error unless Term can be stored and printed; for small/1 it must also be ground.
%   A term with shared parts may be exponentially larger written out than it is in memory.

small(Term) :-
    (   atomic(Term) -> true ; ground(Term) -> storable(Term) ; throw(error(instantiation_error, _)) ).

storable(Term) :-
    (   size_abstract_term(16, Term, Top), Top == Term -> true ; max_term_parts(Most), count_parts(Term, Most, _) ).

count_parts(Term, Left0, Left) :-
    (   Left0 =:= 0 -> throw(error(too_large(term), _))
    ;   Fewer is Left0 - 1,
        (   compound(Term)
        ->  compound_name_arguments(Term, _, Arguments),
            foldl(count_parts, Arguments, Fewer, Left)
        ;   Left = Fewer
        )
    ).

%!  list_length(?List, ?Length) is semidet.
%!  next_number(?Number, ?Next) is semidet.
%!  in_range(+Low, +High, ?Number) is nondet.
%!  sum_of(?First, ?Second, ?Sum) is semidet.
%!  number_named(?Name, ?Number) is semidet.
%
%   As length/2, succ/2, between/3, plus/3 and atom_number/2. The first three are common
%   names for facts, so on anything but lists and numbers they fail, as an absent fact does.

list_length(List, Length) :-
    (   is_list(List) -> true ; integer(Length), Length >= 0, \+ List \= [_|_] ),
    length(List, Length).

next_number(Number, Next) :-
    (   integer(Number) -> true ; var(Number), integer(Next) ),
    succ(Number, Next).

in_range(Low, High, Number) :-
    integer(Low),
    between(Low, High, Number).

sum_of(First, Second, Sum) :-
    plus(First, Second, Sum),
    maplist(modest, [First, Second, Sum]).

number_named(Name, Number) :-
    short([Name]),
    atom_number(Name, Number),
    modest(Number).

%!  joined(?First, ?Second, ?Whole) is nondet.
%!  all_joined(+Parts, ?Whole) is semidet.
%!  all_joined(?Parts, +Separator, ?Whole) is semidet.
%
%   As atom_concat/3 and atomic_list_concat/2,3.

joined(First, Second, Whole) :-
    short([First, Second]),
    short([Whole]),
    atom_concat(First, Second, Whole).

all_joined(Parts, Whole) :-
    all_joined(Parts, '', Whole).

all_joined(Parts, Separator, Whole) :-
    short([Whole]),
    (   is_list(Parts) -> foldl(separated(Separator), Parts, Pieces, []), short(Pieces) ; true ),
    atomic_list_concat(Parts, Separator, Whole).

separated(Separator, Part, [Part, Separator|Pieces], Pieces).

short(Names) :-
    foldl(add_length, Names, 0, Length),
    max_name_length(Most),
    (   Length =< Most -> true ; throw(error(too_large(name), _)) ).

add_length(Name, Length0, Length) :-
    (   atomic(Name) -> atom_length(Name, Own), Length is Length0 + Own ; Length = Length0 ).

%!  over_numbers(+Operation, +Numbers:list, ?Result) is semidet.
%!  aggregated(+Specification, :Goal, ?Result) is semidet.
%
%   As sum_list/2 and its like, and aggregate_all/3, which would evaluate any expression that they met.

over_numbers(Operation, Numbers, Result) :-
    maplist(evaluable, Numbers),
    call(Operation, Numbers, Result),
    modest(Result).

aggregated(Specification, Goal, Result) :-
    (   nonvar(Specification), evaluated_part(Specification, Part)
    ->  aggregate_all(Specification, ( Goal, evaluable(Part) ), Result),
        (   number(Result) -> modest(Result) ; true )
    ;   throw(error(domain_error(aggregate, Specification), _))
    ).

evaluated_part(count, 0).
evaluated_part(bag(_), 0).
evaluated_part(set(_), 0).
evaluated_part(sum(Part), Part).
evaluated_part(max(Part), Part).
evaluated_part(min(Part), Part).
evaluated_part(max(Part, _), Part).
evaluated_part(min(Part, _), Part).

evaluable(Term) :-
    (   plain_expression(Term) -> true ; not_a_number(Term) ).

%!  nth_answer(:Goal, ?Number) is nondet.
%
%   As call_nth/2, whose library takes longer to load than a small problem takes to solve.

nth_answer(Goal, Number) :-
    Count = count(0),
    call(Goal),
    arg(1, Count, Before),
    Now is Before + 1,
    nb_setarg(1, Count, Now),
    (   Now == Number -> ! ; Number = Now ).

%!  has_clauses(+Name, +Arity, +Count) is semidet.
%
%   The stored predicate has at least so many.

has_clauses(Name, Arity, Count) :-
    functor(Head, Name, Arity),
    nth_clause(pyl_store:Head, Count, _).

pyl_errors:cause(too_large(number)) -->
    ['numbers must be integers or floats of fewer than 38 digits'].
pyl_errors:cause(too_large(name)) -->
    { max_name_length(Most) },
    ['a name that is joined or split may have at most ~D characters'-[Most]].
pyl_errors:cause(too_large(term)) -->
    { max_term_parts(Most) },
    ['an argument of a fact, an action, a subgoal or toward/4 may have at most ~D parts'-[Most]].
