:- module(pyl_builtins,
          [ operator_goal/2,            % +Literal, -Goal
            arithmetic_inputs/2,        % +Literal, -Variables
            library_goal/2,             % +Literal, -Goal
            test_literal/1,             % +Literal
            system_literal/1            % +Literal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs), []).
:- use_module(chance, []).
:- use_module(guards).

/** <module> The Prolog that users' files may call

This list is the whole sandbox: nothing outside it is ever called. None of it
touches files, the process or the database, or catches an exception.
*/

%!  operator_goal(+Literal, -Goal) is semidet.
%
%   Literal is a comparison, unification or arithmetic, which Goal carries out.
%   Fails where the arithmetic could build huge numbers, and for an is/2 with
%   nothing to work out, which may be a fact such as is(sky, blue).

operator_goal(Literal, Goal) :-
    functor(Literal, Name, Arity),
    operator(Name, Arity, Kind),
    !,
    guarded(Kind, Literal, Goal).

operator(true, 0, plain).
operator(fail, 0, plain).
operator(false, 0, plain).
operator(!, 0, plain).
operator(=, 2, plain).
operator(is, 2, evaluation).
operator(Name, 2, plain) :- memberchk(Name, [==, \==, \=, @<, @>, @=<, @>=]).
operator(Name, 2, comparison) :- memberchk(Name, [<, >, =<, >=, =:=, =\=]).

guarded(plain, Goal, Goal).
guarded(comparison, Comparison, Goal) :-
    Comparison =.. [_|Sides],
    maplist(plain_expression, Sides),
    term_variables(Sides, Inputs),
    foldl(after_number_check, Inputs, Comparison, Goal).
guarded(evaluation, Result is Expression, (Goal, pyl_guards:modest(Result))) :-
    compound(Expression),
    plain_expression(Expression),
    term_variables(Expression, Inputs),
    foldl(after_number_check, Inputs, Result is Expression, Goal).

after_number_check(Input, Goal, (( number(Input) -> true ; pyl_guards:not_a_number(Input) ), Goal)).

%!  arithmetic_inputs(+Literal, -Variables:list) is semidet.
%
%   Literal is arithmetic, which raises an error unless these Variables are numbers.

arithmetic_inputs(Literal, Variables) :-
    compound(Literal),
    compound_name_arity(Literal, Name, 2),
    (   operator(Name, 2, comparison) -> Evaluated = Literal ; Literal = (_ is Evaluated), compound(Evaluated) ),
    term_variables(Evaluated, Variables).

%!  test_literal(+Literal) is semidet.
%
%   Literal binds nothing, so its variables must be bound before it runs.

test_literal(Literal) :-
    functor(Literal, Name, Arity),
    (   Name/Arity == (\+)/1
    ->  true
    ;   Arity == 2, Name \== (=), Name \== (is), once(operator(Name, Arity, _))
    ).

%!  library_goal(+Literal, -Goal) is semidet.
%
%   Literal is a harmless library predicate, which Goal calls.

library_goal(Literal, pyl_guards:Goal) :-
    bounded(Literal, Goal),
    !.
library_goal(Result is Number, ( number(Number), Result = Number )) :- !.
library_goal(Literal, Module:Literal) :-
    functor(Literal, Name, Arity),
    allowed(Module, Indicators),
    memberchk(Name/Arity, Indicators),
    !.

bounded(length(List, Length), list_length(List, Length)).
bounded(succ(Number, Next), next_number(Number, Next)).
bounded(between(Low, High, Number), in_range(Low, High, Number)).
bounded(plus(First, Second, Sum), sum_of(First, Second, Sum)).
bounded(atom_number(Name, Number), number_named(Name, Number)).
bounded(atom_concat(First, Second, Whole), joined(First, Second, Whole)).
bounded(atomic_list_concat(Parts, Whole), all_joined(Parts, Whole)).
bounded(atomic_list_concat(Parts, Separator, Whole), all_joined(Parts, Separator, Whole)).
bounded(sum_list(Numbers, Sum), over_numbers(sum_list, Numbers, Sum)).
bounded(max_list(Numbers, Max), over_numbers(max_list, Numbers, Max)).
bounded(min_list(Numbers, Min), over_numbers(min_list, Numbers, Min)).

allowed(system,
        [ var/1, nonvar/1, ground/1, atom/1, atomic/1, number/1, integer/1, float/1, compound/1, is_list/1,
          memberchk/2, sort/2, sort/4, msort/2, keysort/2, compare/3, atom_length/2, char_code/2, arg/3, dif/2
        ]).
allowed(pairs, [pairs_keys/2, pairs_values/2, pairs_keys_values/3]).
allowed(lists,
        [ append/2, append/3, member/2, select/3, select/4, selectchk/3, nth0/3, nth0/4, nth1/3, nth1/4,
          last/2, nextto/3, reverse/2, permutation/2, flatten/2, delete/3, subtract/3, intersection/3,
          union/3, subset/2, list_to_set/2, numlist/3, same_length/2, max_member/2, min_member/2
        ]).
allowed(pyl_chance, [random_member/2, random_between/3, random_permutation/2, shuffle_names/2]).

%!  system_literal(+Literal) is semidet.
%
%   Prolog itself has a predicate of this name, so a file that calls it
%   probably means that one.

system_literal(Literal) :-
    functor(Literal, Name, Arity),
    (   current_predicate(system:Name/Arity)
    ->  true
    ;   memberchk(Name, [process_create, delete_directory_and_contents, read_file_to_string])
    ).
