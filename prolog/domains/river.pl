% River: carry every parcel to the far bank, one at a time.
% The ford is quick, but the current may sweep a parcel away. The ferry is safe, but does not always come.
% State facts: at(Bank), lies(Parcel, Bank), holding(Parcel), free/0, lost(Parcel), parcel/1 and opposite/2.

action(lift(Parcel), [free, at(Bank), lies(Parcel, Bank)], [holding(Parcel)], [free, lies(Parcel, Bank)]).
action(drop(Parcel), [holding(Parcel), at(Bank)], [free, lies(Parcel, Bank)], [holding(Parcel)]).

action(wade(From, To), [at(From), opposite(From, To)],
       [ outcome(0.8, [at(To)], [at(From)]),
         outcome(0.2, [at(To), free, when([holding(Parcel)], lost(Parcel))],
                 [at(From), when([holding(Parcel)], holding(Parcel))])
       ]).

action(ferry(From, To), [at(From), opposite(From, To)], [outcome(0.5, [at(To)], [at(From)])]).

cost(ferry(_, _), 2).

opposite(near, far).
opposite(far, near).

% Size counts the parcels. Each starts on either bank, but the first is always still to be fetched.
generate_problem(deliver, Size, [free, at(Start)|Facts], Goal) :-
    random_member(Start, [near, far]),
    findall(Parcel, ( between(1, Size, Number), atom_concat(p, Number, Parcel) ), Parcels),
    maplist(placed, Parcels, Places),
    findall(parcel(Parcel), member(Parcel, Parcels), Facts, Places),
    findall(lies(Parcel, far), member(Parcel, Parcels), Goal).

placed(Parcel, lies(Parcel, Bank)) :-
    (   Parcel == p1 -> Bank = near ; random_member(Bank, [near, far]) ).

inconsistent_problem(_, _, ["the carrier is on neither bank"]) :-
    \+ at(near), \+ at(far).
inconsistent_problem(_, _, [holding(Parcel), "clashes with", free]) :-
    holding(Parcel), free.

picture_columns([Near, Lost, Far]) :-
    bank(near, Near),
    findall(Parcel, lost(Parcel), Lost),
    bank(far, Far).

picture_legend(["near bank", "lost in the river", "far bank"], "A parcel above me is the one that I carry.").

bank(Bank, Column) :-
    findall(Thing, ( lies(Thing, Bank) ; at(Bank), ( Thing = me ; holding(Thing) ) ), Column).

hidden_predicate(bank/2).
hidden_predicate(placed/2).
