:- module(pyl_scramble, [scramble/1]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(random)).
:- use_module(library(terms)).
:- use_module('../prolog/world/builtins').
:- use_module('../prolog/world/domain').
:- use_module('../prolog/world/source').

/** <module> A Prolog domain or problem under other names, and in another order

The goals that a generator offers keep their names, so that they can be asked for.
*/

%!  scramble(+Seed) is det.
%
%   Copy standard input to standard output. A name gets the same replacement in every file with this Seed.

scramble(Seed) :-
    set_random(seed(Seed)),
    read_string(user_input, _, Text),
    read_clauses(Text, "input", Clauses),
    findall(Term, member(clause(Term, _, _), Clauses), Terms),
    maplist(shuffled_clause, Terms, Shuffled),
    map_list_to_pairs(place(Seed), Shuffled, Placed),
    keysort(Placed, Sorted),
    forall(member(_-Term, Sorted), ( renamed_clause(Seed, Term, Renamed), portray_clause(Renamed) )).

% The cases of an action, and the clauses of a predicate, keep their order among themselves.
place(Seed, Term, Place) :-
    (   clause_parts(Term, Head, _)
    ->  ( action_shape(Head) -> arg(1, Head, Named) ; Named = Head ),
        functor(Named, Name, _),
        variant_sha1(place(Seed, Name), Place)
    ;   Place = ''
    ).

action_shape(action(_, _, _, _)).
action_shape(action(_, _, _)).

shuffled_clause(Term, Shuffled) :-
    (   clause_parts(Term, generate_problem(Name, Size, Init, Goals), Body)
    ->  Shuffled = ( generate_problem(Name, Size, Facts, Wanted) :-
                         Body, shuffle_names(Init, Facts), shuffle_names(Goals, Wanted) )
    ;   ( action_shape(Term) ; Term = init(_) ; Term = goal(_) )
    ->  mapargs(shuffled_list, Term, Shuffled)
    ;   Shuffled = Term
    ).

shuffled_list(Part, Shuffled) :-
    (   is_list(Part) -> random_permutation(Part, Shuffled) ; Shuffled = Part ).

renamed_clause(Seed, Term, Renamed) :-
    (   Term = (generate_problem(Name, Size, Init, Goals) :- Body)
    ->  renamed(Seed, Body, NewBody),
        Renamed = (generate_problem(Name, Size, Init, Goals) :- NewBody)
    ;   Term = (:- Directive), functor(Directive, Kind, _), memberchk(Kind, [use_module, encoding])
    ->  Renamed = Term
    ;   renamed(Seed, Term, Renamed)
    ).

renamed(Seed, Term, Renamed) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(renamed(Seed), [Name|Arguments], [NewName|NewArguments]),
        compound_name_arguments(Renamed, NewName, NewArguments)
    ;   atom(Term), \+ has_a_meaning(Term)
    ->  variant_sha1(Seed-Term, Digest),
        sub_atom(Digest, 0, 10, _, Short),
        atom_concat(n, Short, Renamed)
    ;   Renamed = Term
    ).

% Prolog or the domain format gives the name a meaning. A closure hides its arity, so any arity counts.
has_a_meaning(Name) :-
    (   memberchk(Name, [ action, constraint, outcome, when, cost, reward, init, goal, once, not, forall, findall,
                          bagof, setof, aggregate_all, count, sum, bag, set, maplist, include, exclude, convlist, foldl,
                          inf, true, fail, false ])
    ;   \+ ( sub_atom(Name, 0, 1, _, First), char_type(First, alpha) )
    ;   current_op(_, _, Name)
    ;   between(1, 4, Arity),
        functor(Literal, Name, Arity),
        ( hook_head(Literal) ; library_goal(Literal, _) ; current_arithmetic_function(Literal) )
    ),
    !.
