% Every step takes a measure of water. The wells lie a step off the track, so a traveller has to turn aside in time.
action(walk(From, To), [at(From), track(From, To), water(Water), Water >= 1, Less is Water - 1],
       [at(To), water(Less)], [at(From), water(Water)]).
action(draw(Place), [at(Place), well(Place), water(Water), Water < 12, More is Water + 1],
       [water(More)], [water(Water)]).
action(survey(Place), [at(Place)], [surveyed(Place)], []).

generate_problem(explore, Size, [at(camp1), water(2)|Map], Goal) :-
    Last is 2 * Size,
    findall(Fact, ( between(1, Last, Number), map_fact(Number, Last, Fact) ), Map),
    findall(surveyed(Camp), ( between(1, 2, _), random_between(1, Last, Number), atom_concat(camp, Number, Camp) ), All),
    sort(All, Goal).

map_fact(Number, Last, Fact) :-
    atom_concat(camp, Number, Camp),
    (   Number < Last, Next is Number + 1, atom_concat(camp, Next, Other), Facts = []
    ;   Number mod 2 =:= 1, atom_concat(oasis, Number, Other), Facts = [well(Other)]
    ),
    member(Fact, [track(Camp, Other), track(Other, Camp)|Facts]).
