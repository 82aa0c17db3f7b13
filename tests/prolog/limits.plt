:- use_module('../../prolog/world/limits').

:- begin_tests(limits).

collect_for_ever :-
    findall(inner, true, _),
    collect_for_ever.

test(a_limit_may_strike_anywhere_in_a_findall, Found == Limits) :-
    numlist(1, 200, Limits),
    findall(Limit, ( member(Limit, Limits), \+ finishes_within(Limit, collect_for_ever) ), Found).

test(and_anywhere_in_a_limit_within_it, Found == Limits) :-
    numlist(1, 300, Limits),
    findall(Limit,
            ( member(Limit, Limits), \+ finishes_within(Limit, ( repeat, finishes_within(20, collect_for_ever) )) ),
            Found).

:- end_tests(limits).
