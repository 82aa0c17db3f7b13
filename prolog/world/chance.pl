:- module(pyl_chance,
          [ with_chance/2,              % +Mode, :Goal
            random_between/3,           % +Low, +High, -Number
            random_member/2,            % -Member, +List
            random_permutation/2,       % +List, -Permutation
            shuffle_names/2,            % +Names, -Shuffled
            alternatives_passed/1,      % -Product
            seeded_source/2,            % +Seed, -Source
            draw_fraction/2             % +Source, -Fraction
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).

/** <module> Choices for problem generators

A generator makes its choices with these predicates. Under seed(N) each takes
one answer at random; under `exhaustive` each gives every answer on
backtracking. So one generator offers both samples and all problems of a size.

    ?- with_chance(exhaustive, findall(X, random_member(X, [a, b]), Xs)).
    Xs = [a, b].
*/

:- meta_predicate with_chance(+, 0).

%!  with_chance(+Mode, :Goal) is nondet.
%
%   Call Goal with Mode, `exhaustive` or seed(Integer), in force.

with_chance(Mode, Goal) :-
    (   Mode = seed(Seed) -> seeded_source(Seed, Source) ; Source = Mode ),
    b_setval(pyl_chance, Source),
    b_setval(pyl_alternatives, 1.0),
    call(Goal),
    b_setval(pyl_chance, none).

%!  random_between(+Low, +High, -Number) is nondet.

random_between(Low, High, Number) :-
    chance_source(Source),
    (   Source == exhaustive
    ->  between(Low, High, Number)
    ;   Count is High - Low + 1,
        Count > 0,
        draw(Source, Draw),
        Number is Low + Draw * Count // 2147483647,
        b_getval(pyl_alternatives, Before),
        After is min(1.0e30, Before * Count),
        b_setval(pyl_alternatives, After)
    ).

chance_source(Source) :-
    (   nb_current(pyl_chance, Source), Source \== none, Source \== []
    ->  true
    ;   throw(error(permission_error(choose, at_random, outside_a_generator), _))
    ).

%!  seeded_source(+Seed, -Source) is det.
%!  draw_fraction(+Source, -Fraction:float) is det.
%
%   Source is a mutable stream of draws, and Fraction the next, between 0 and 1.

seeded_source(Seed, lehmer(Start)) :-
    Start is (Seed * Seed * 69069 + Seed * 1103515245 + 12345) mod 2147483646 + 1.

draw_fraction(Source, Fraction) :-
    draw(Source, Draw),
    Fraction is Draw / 2147483647.0.

% Lehmer's generator, so that a seed means the same in every build of Prolog.
draw(Source, Draw) :-
    arg(1, Source, Last),
    Draw is Last * 48271 mod 2147483647,
    nb_setarg(1, Source, Draw).

%!  random_member(-Member, +List) is nondet.

random_member(Member, List) :-
    length(List, Count),
    random_between(1, Count, Index),
    nth1(Index, List, Member).

%!  random_permutation(+List, -Permutation) is nondet.

random_permutation([], []).
random_permutation([First|Rest], [Chosen|More]) :-
    length([First|Rest], Count),
    random_between(1, Count, Index),
    nth1(Index, [First|Rest], Chosen, Others),
    random_permutation(Others, More).

%!  shuffle_names(+Names, -Shuffled) is det.
%
%   Shuffle objects whose names do not matter. An exhaustive run keeps their
%   order, since any other would only give the same problems renamed.

shuffle_names(Names, Shuffled) :-
    chance_source(Source),
    (   Source == exhaustive
    ->  Shuffled = Names
    ;   maplist(random_key(Source), Names, Keyed),
        keysort(Keyed, Sorted),
        pairs_values(Sorted, Shuffled)
    ).

random_key(Source, Name, Key-Name) :-
    draw(Source, Key).

%!  alternatives_passed(-Product:float) is det.
%
%   The product of the numbers of answers at each random choice so far. Its
%   mean over samples estimates the size of an exhaustive run (Knuth, 1975).

alternatives_passed(Product) :-
    b_getval(pyl_alternatives, Product).
