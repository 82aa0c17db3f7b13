% Catch the fish that each diner has ordered. Nobody can choose what bites, and a fish on a plate stays there.

action(bait, [bare_hook], [baited], [bare_hook]).
action(cast, [baited],
       [ outcome(0.3, [landed(perch)], [baited]),
         outcome(0.2, [landed(trout)], [baited]),
         outcome(0.1, [landed(pike)], [baited]),
         outcome(0.1, [tangled], [baited]),
         outcome(0.1, [bare_hook], [baited])
       ]).
action(untangle, [tangled], [bare_hook], [tangled]).
action(throw_back(Fish), [landed(Fish)], [bare_hook], [landed(Fish)]).
action(serve(Fish, Diner), [landed(Fish), hungry(Diner)], [plate(Diner, Fish), bare_hook],
       [landed(Fish), hungry(Diner)]).

generate_problem(supper, Size, [bare_hook|Hungry], Orders) :-
    findall(hungry(Diner), ( between(1, Size, Number), atom_concat(diner, Number, Diner) ), Hungry),
    maplist(order, Hungry, Orders).

order(hungry(Diner), plate(Diner, Fish)) :- random_member(Fish, [perch, trout, pike]).
