% Blocks world: towers of blocks on a floor with room for all.
% State facts: block/1, on/2, onFloor/1 and clear/1.

action(move(X, Y), [clear(X), clear(Y), X \== Y, on(X, Z)], [on(X, Y), clear(Z)], [on(X, Z), clear(Y)]).
action(move(X, Y), [clear(X), clear(Y), X \== Y, onFloor(X)], [on(X, Y)], [onFloor(X), clear(Y)]).
action(moveFloor(X), [clear(X), on(X, Y)], [onFloor(X), clear(Y)], [on(X, Y)]).

% Background knowledge

above(X, Y) :- on(X, Y).
above(X, Y) :- var(Y), on(X, Z), above(Z, Y).
above(X, Y) :- nonvar(Y), on(Z, Y), above(X, Z).

highest(X) :-
    findall(Bottom, onFloor(Bottom), Bottoms),
    top_level(Bottoms, Tops),
    member(X, Tops).

stack :- \+ ( onFloor(X), onFloor(Y), X \== Y ).

unstack :- \+ on(_, _).

% Climb all towers together. The last one left needs no more comparing.
top_level([X|Xs], Tops) :-
    next_level([X|Xs], Next),
    (   Next == [] -> Tops = [X|Xs]
    ;   Next = [Last] -> Tops = [Top], top_of(Last, Top)
    ;   top_level(Next, Tops)
    ).

next_level([], []).
next_level([X|Xs], Next) :-
    (   on(Y, X) -> Next = [Y|More] ; Next = More ),
    next_level(Xs, More).

hidden_predicate(top_of/2).

top_of(X, Top) :-
    (   on(Y, X) -> top_of(Y, Top) ; Top = X ).

% Named goals

generate_problem(stack, Size, Init, [stack]) :- start(Size, _, Init).
generate_problem(unstack, Size, Init, [unstack]) :- start(Size, _, Init).
generate_problem(clearA, Size, Init, [clear(A)]) :- start(Size, [A|_], Init).
generate_problem(onAB, Size, Init, [on(A, B)]) :- start(Size, [A, B|_], Init).
generate_problem(clearAB, Size, Init, [clear(A), clear(B)]) :- start(Size, [A, B|_], Init).
generate_problem(highestA, Size, Init, [highest(A)]) :- start(Size, [A|_], Init).
generate_problem(towers, Size, Init, Goal) :-
    start(Size, Blocks, Init),
    cut_into_towers(Blocks, Towers),
    findall(Fact, ( member(Tower, Towers), support(Tower, Fact) ), Goal).

start(Size, Shuffled, Init) :-
    numlist(1, Size, Numbers),
    maplist(block_name, Numbers, Blocks),
    foldl(insert_block, Blocks, [], Towers),
    shuffle_names(Blocks, Shuffled),
    findall(block(Block), member(Block, Blocks), Init, Positions),
    findall(Fact, ( member(Tower, Towers), ( support(Tower, Fact) ; Tower = [Top|_], Fact = clear(Top) ) ),
            Positions).

block_name(Number, Name) :-
    (   Number =< 26 -> Code is 96 + Number, char_code(Name, Code) ; atom_concat(b, Number, Name) ).

% A tower lists its blocks from the top. Inserting blocks one by one reaches each arrangement once.
insert_block(Block, Towers0, Towers) :-
    length(Towers0, Count),
    random_between(0, Count, Choice),
    (   Choice =:= 0
    ->  Towers = [[Block]|Towers0]
    ;   nth1(Choice, Towers0, Tower0, Others),
        length(Tower0, Height),
        random_between(0, Height, Depth),
        nth0(Depth, Tower, Block, Tower0),
        Towers = [Tower|Others]
    ).

cut_into_towers([Block], [[Block]]).
cut_into_towers([Block, Next|Blocks], Towers) :-
    cut_into_towers([Next|Blocks], [Tower|Others]),
    random_member(Towers, [[[Block], Tower|Others], [[Block|Tower]|Others]]).

support(Tower, on(X, Y)) :- nextto(X, Y, Tower).
support(Tower, onFloor(X)) :- last(Tower, X).

% Consistency

inconsistent_problem(Init, _, [Fact, "names", X, "but", block(X), "is missing"]) :-
    member(Fact, Init), about(Fact, X), \+ block(X).
inconsistent_problem(_, Goal, ["the goal", Fact, "names", X, "which is not a block"]) :-
    member(Fact, Goal), about(Fact, X), \+ block(X).
inconsistent_problem(_, _, [block(X), "is neither on the floor nor on a block"]) :-
    block(X), \+ onFloor(X), \+ on(X, _).
inconsistent_problem(_, _, [on(X, Y), "clashes with", clear(Y)]) :-
    on(X, Y), clear(Y).
inconsistent_problem(Init, Goal, [First, "clashes with", Second]) :-
    member(Facts, [Init, Goal]),
    findall(Place-Fact, ( member(Fact, Facts), takes(Fact, Place) ), Taken),
    keysort(Taken, Sorted),
    nextto(Place-First, Place-Second, Sorted).
inconsistent_problem(_, _, ["nothing is on", X, "but", clear(X), "is missing"]) :-
    block(X), \+ on(_, X), \+ clear(X).
inconsistent_problem(_, _, [on(X, Y), "is part of a cycle, which never reaches the floor"]) :-
    findall(Block, ( onFloor(Bottom), above(Block, Bottom) ), Grounded),
    findall(Block, on(Block, _), Raised),
    \+ same_length(Grounded, Raised),
    on(X, Y), \+ memberchk(X, Grounded).

about(on(X, _), X).
about(on(_, Y), Y).
about(onFloor(X), X).
about(clear(X), X).
about(highest(X), X).

takes(on(X, _), underside(X)).
takes(onFloor(X), underside(X)).
takes(on(_, Y), top(Y)).
takes(clear(Y), top(Y)).

% Picture: each column from the bottom up.

picture_columns(Columns) :-
    findall([Bottom|Rest], ( onFloor(Bottom), findall(Block, above(Block, Bottom), Rest) ), Unsorted),
    msort(Unsorted, Columns).
