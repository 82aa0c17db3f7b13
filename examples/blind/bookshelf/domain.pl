% Put the volumes of a set in order, on a shelf so tight that only neighbours can change places.

action(swap(Left, Right), [stands(Left, Here), beside(Here, There), stands(Right, There)],
       [stands(Left, There), stands(Right, Here)], [stands(Left, Here), stands(Right, There)]).

earlier(Book, Other) :- volume(Book, Number), volume(Other, Later), Number < Later.

in_order :- \+ ( beside(Here, There), stands(Left, Here), stands(Right, There), earlier(Right, Left) ).

generate_problem(tidy, Size, Init, [in_order]) :-
    Size >= 2,
    numlist(1, Size, Numbers),
    random_permutation(Numbers, Shuffled),
    findall(Fact, ( nth1(Place, Shuffled, Number), shelf_fact(Place, Number, Fact) ), Init).

shelf_fact(_, Number, volume(Book, Number)) :- atom_concat(book, Number, Book).
shelf_fact(Place, Number, stands(Book, Slot)) :- atom_concat(book, Number, Book), atom_concat(slot, Place, Slot).
shelf_fact(Place, _, beside(Previous, Slot)) :-
    Place > 1,
    Before is Place - 1,
    atom_concat(slot, Before, Previous),
    atom_concat(slot, Place, Slot).
