% Wagons stand one behind another in three sidings. Only the last in a siding can be moved.
action(shunt(Wagon, From, To), [end(Wagon), behind(Wagon, From), end(To), Wagon \== To],
       [behind(Wagon, To), end(From)], [behind(Wagon, From), end(To)]).

generate_problem(marshal, Size, Init, Goal) :-
    findall(Wagon, ( between(1, Size, Number), atom_concat(w, Number, Wagon) ), Wagons),
    Sidings = [siding1, siding2, siding3],
    rows(Wagons, Sidings, Ends, Rows),
    findall(end(End), member(End, Ends), Free),
    append(Rows, Free, Init),
    random_permutation(Wagons, Shuffled),
    rows(Shuffled, Sidings, _, Goal).

rows([], Ends, Ends, []).
rows([Wagon|Wagons], Ends0, Ends, [behind(Wagon, End)|Facts]) :-
    random_member(End, Ends0),
    select(End, Ends0, Wagon, Ends1),
    rows(Wagons, Ends1, Ends, Facts).
