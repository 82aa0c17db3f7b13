% Load every block onto one pallet. Blocks are loaded from the floor, and then stay put.
% Some are heavy, and some fragile.
% State facts: on/2, onFloor/1, clear/1, loaded/1, heavy/1 and fragile/1. The pallet counts as loaded.

action(load(X, Y), [clear(X), \+ loaded(X), onFloor(X), clear(Y), loaded(Y)],
       [on(X, Y), loaded(X)], [onFloor(X), clear(Y)]).
action(moveFloor(X), [clear(X), \+ loaded(X), on(X, Y)], [onFloor(X), clear(Y)], [on(X, Y)]).

above(X, Y) :- on(X, Y).
above(X, Y) :- on(X, Z), above(Z, Y).

constraint(no_crushing, [heavy(X), above(X, Y)], [\+ fragile(Y)]).

generate_problem(loadAll, Size, [loaded(pallet), clear(pallet), onFloor(pallet)|Init], Goal) :-
    findall(Block, ( between(1, Size, Number), atom_concat(b, Number, Block) ), Blocks),
    foldl(place, Blocks, [], Towers),
    findall(Fact, ( member(Tower, Towers), tower_fact(Tower, Fact) ), Init),
    shuffle_names(Blocks, Shuffled),
    findall(loaded(Block), member(Block, Shuffled), Goal).

% A tower lists Block-Kind from the top. A heavy block is never put above a fragile one.
place(Block, Towers0, [[Block-Kind|Tower]|Others]) :-
    random_member(Kind, [heavy, fragile, plain]),
    findall(Base-Rest, ( select(Base, [[]|Towers0], Left), bears(Base, Kind), delete(Left, [], Rest) ), Places),
    random_member(Tower-Others, Places).

bears(Tower, Kind) :- \+ ( Kind == heavy, memberchk(_-fragile, Tower) ).

tower_fact([Top-_|_], clear(Top)).
tower_fact(Tower, on(X, Y)) :- nextto(X-_, Y-_, Tower).
tower_fact(Tower, onFloor(X)) :- last(Tower, X-_).
tower_fact(Tower, heavy(X)) :- member(X-heavy, Tower).
tower_fact(Tower, fragile(X)) :- member(X-fragile, Tower).

picture_columns(Columns) :-
    findall([Bottom|Rest], ( onFloor(Bottom), pile(Bottom, Rest) ), Columns).

pile(Below, [Block|Rest]) :- on(Block, Below), pile(Block, Rest).
pile(Top, []) :- clear(Top).
