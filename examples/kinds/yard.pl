% Crates stand in a few bays, and there is no other room. A crane holds one at a time.
action(lift(X, Y), [idle, top(X), on(X, Y)], [held(X), top(Y)], [idle, top(X), on(X, Y)]).
action(lower(X, Y), [held(X), top(Y)], [idle, top(X), on(X, Y)], [held(X), top(Y)]).

piles([], Tops, Tops, []).
piles([Crate|Crates], Tops0, Tops, [on(Crate, Top)|Facts]) :-
    random_member(Top, Tops0), select(Top, Tops0, Crate, Tops1), piles(Crates, Tops1, Tops, Facts).

generate_problem(restack, Size, [idle|Init], Goal) :-
    findall(Crate, ( between(1, Size, N), atom_concat(c, N, Crate) ), Crates),
    Bays = [bay1, bay2, bay3, bay4],
    piles(Crates, Bays, Tops, Facts),
    findall(top(Top), member(Top, Tops), Free),
    append(Facts, Free, Init),
    random_permutation(Crates, Shuffled),
    piles(Shuffled, Bays, _, Goal).
