% A mower goes from patch to patch of a square lawn, and cuts some of them.
action(go(From, To), [at(From), beside(From, To)], [at(To)], [at(From)]).
action(mow(Patch), [at(Patch)], [mown(Patch)], []).

patch(X, Y, Patch) :- atomic_list_concat([p, X, Y], '_', Patch).

generate_problem(mow, Size, [at(p_1_1)|Init], Goal) :-
    findall(beside(A, B),
            ( between(1, Size, X), between(1, 3, Y), member(DX-DY, [1-0, 0-1]), U is X + DX, V is Y + DY,
              U =< Size, V =< 3, patch(X, Y, One), patch(U, V, Other), member(A-B, [One-Other, Other-One])
            ),
            Init),
    findall(mown(Patch),
            ( between(1, Size, _), random_between(1, Size, X), random_between(1, 3, Y), patch(X, Y, Patch) ),
            Listed),
    list_to_set(Listed, Goal).
